#include <fmt/format.h>

#include "components/heron/parts.hpp"
#include "components/heron/report.hpp"

namespace sluice::heron {
namespace {

class ReportWriter : public HostComponent {
  Input<std::uint32_t> findings{this, "findings"};
  Parameter<OutputPath> path{this, "path", {.written = "heron.json"}, "The report, as JSON"};
  Parameter<OutputPath> html{this, "html", OutputPath{}, "The same, as a page"};
  Parameter<bool> strict{this, "strict", false, "Exit with status 3 on any verdict but ok"};

  Report report_;
  Campaign at_start_, current_;
  std::uint64_t rows_seen_ = 0;
  std::optional<ReportFiles> files_;

  void start() override {
    const RunInfo& run = run_info();
    report_.campaign = at_start_ = current_ = campaign_of(run, component_name());
    report_.planned = run.all_rows;
    report_.shard_count = run.shard.count;
    report_.shards = {run.shard.index};
    files_.emplace(path->path(), html->empty() ? ReportFiles::Path() : html->path());
  }

  void run() override {
    const std::span words(findings.data(), findings.count());
    const std::uint64_t first = report_.campaign.sources.empty() ? rows_seen_ : frame_info().first_index;
    follow_changes(first);
    report_.add_findings(words, first, current_);
    rows_seen_ += words[HEADER_ROWS];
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

    const Rows own = run_info().shard_rows;
    if (rows_seen_ < own.count) {
      Report shard = report_;
      shard.planned = own;
      shard.shard_count = 1;
      warn(fmt::format("the report is incomplete: {}", shard.describe_missing()));
    }
    if (*strict && !report_.describe_faults().empty()) throw CheckFailure(report_.describe_faults());
    conclude(fmt::format("{}; see {}", report_.describe_verdicts(), (html->empty() ? path : html)->path().string()));
  }
};

}  // namespace

void add_report(Registry& registry) {
  registry.add<ReportWriter>("heron_report", "Writes what a heron_check found: tallies, errors and the worst cases");
}

}  // namespace sluice::heron
