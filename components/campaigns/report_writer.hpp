// The component that writes a campaign's report, saves it on the way, and goes on from what an earlier run has left.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <sluice/component.hpp>

#include "components/campaigns/cases.h"
#include "components/campaigns/checkpoint.hpp"
#include "components/campaigns/report.hpp"

namespace sluice::campaigns {

template <AnyReport Report>
class ReportWriter : public HostComponent {
 protected:
  explicit ReportWriter(const char* usual_path) : path{this, "path", {.written = usual_path}, "The report, as JSON"} {}

  /// What has to be equal for two reports to merge, and for one to be resumed.
  virtual Campaign identify(const RunInfo& run) const { return campaign_of(run, component_name()); }

 private:
  using Clock = std::chrono::steady_clock;

  Input<std::uint32_t> findings{this, "findings"};
  Parameter<OutputPath> path;
  Parameter<OutputPath> html{this, "html", OutputPath{}, "The same, as a page"};
  Parameter<bool> strict{this, "strict", false, "Exit with status 3 on any wrong verdict"};
  Parameter<double> save_every{this, "save_every", 60, "Seconds between checkpoints", {.min = 0}};

  Report report_;
  Campaign at_start_, current_;
  std::uint64_t rows_seen_ = 0;
  std::optional<ReportFiles> files_;
  bool is_resumed_ = false;
  Clock::time_point saved_at_;

  void configure() override {
    keep_finished_work();
    declare_resumable([this](const RunInfo& run) { return resume(run); });
  }

  void describe(Report& report, const RunInfo& run) const {
    report.campaign = identify(run);
    report.planned = run.all_rows;
    report.shard_count = run.shard.count;
    report.shards = {run.shard.index};
  }

  static Report read(const std::filesystem::path& file) {
    return parse_report<Report>(file, read_report_text(file)).report;
  }

  std::uint64_t resume(const RunInfo& run) {
    describe(report_, run);
    const auto saved = Checkpoint(path->path()).find_furthest(report_, run.shard_rows, read);
    if (!saved) {
      warn(fmt::format("there is nothing beside {} to resume from, so the run starts at its first row",
                       path->path().string()));
      return 0;
    }
    is_resumed_ = true;
    report_ = read(*saved);
    rows_seen_ = report_.covered_count();
    conclude(fmt::format("resumed after {} rows, from {}", rows_seen_, saved->string()));
    return rows_seen_;
  }

  void start() override {
    const Campaign resumed = report_.campaign;
    describe(report_, run_info());
    if (is_resumed_ && resumed.settings != report_.campaign.settings)
      throw InputError("a resumed campaign's parameters cannot change");
    at_start_ = current_ = report_.campaign;
    if (const auto aside = is_resumed_ ? std::nullopt : Checkpoint(path->path()).set_earlier_aside())
      warn(fmt::format("an earlier run's checkpoint is now {}; --resume would have gone on from it", aside->string()));
    saved_at_ = Clock::now();
    files_.emplace(path->path(), html->empty() ? ReportFiles::Path() : html->path());
  }

  void run() override {
    const std::span words(findings.data(), findings.count());
    const std::uint64_t first = report_.campaign.sources.empty() ? rows_seen_ : frame_info().first_index;
    follow_changes(first);
    report_.add_findings(words, first, current_);
    rows_seen_ += words[HEADER_ROWS];
    if (report_.campaign.sources.empty()) report_.planned = {0, rows_seen_};
    if (std::chrono::duration<double>(Clock::now() - saved_at_).count() < save_every) return;
    Checkpoint(path->path()).save(to_json(report_));
    saved_at_ = Clock::now();
  }

  /// A parameter that changes during the run is recorded with its first sample. No one command then runs the whole.
  void follow_changes(std::uint64_t first) {
    const std::vector<ChangedParameter> changes = changed_parameters();
    if (changes.empty()) return;
    Campaign next = at_start_.after(changes);
    for (const auto& [key, value] : next.settings) {
      if (value == current_.settings.at(key)) continue;
      report_.campaign.settings[fmt::format("{} from sample {}", key, first)] = value;
      report_.campaign.command.clear();
    }
    current_ = std::move(next);
  }

  void finish() override {
    if (report_.campaign.sources.empty()) report_.planned = {0, rows_seen_};
    files_->commit(report_);
    Checkpoint(path->path()).remove();

    const Rows own = run_info().shard_rows;
    if (rows_seen_ < own.count) {
      Coverage shard = static_cast<const Coverage&>(report_);
      shard.planned = own;
      shard.shard_count = 1;
      warn(fmt::format("the report is incomplete: {}", shard.describe_missing()));
    }
    if (*strict && !report_.describe_faults().empty()) throw CheckFailure(report_.describe_faults());
    conclude(fmt::format("{}; see {}", report_.describe_verdicts(), (html->empty() ? path : html)->path().string()));
  }
};

}  // namespace sluice::campaigns
