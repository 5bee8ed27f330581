#include "components/heron/checkpoint.hpp"

#include <fmt/format.h>

#include <sluice/commit_group.hpp>

#include "libraries/support/errors.hpp"

namespace sluice::heron {
namespace {

namespace fs = std::filesystem;

/// Throws InputError unless the run can go on from `saved`.
void require_continuable(const NamedReport& saved, const Report& fresh, Rows rows) {
  merge({saved, {"this run", fresh}});
  const Report& report = saved.report;
  const bool is_start =
      report.covered.empty() ||
      (report.covered.size() == 1 && report.covered[0].first == rows.first && report.covered[0].count <= rows.count);
  if (!is_start || report.shard_count != fresh.shard_count)
    throw InputError(fmt::format("{} covers other rows than this run begins with", saved.name));
}

std::uint64_t rows_in(const Report& report) { return report.covered.empty() ? 0 : report.covered[0].count; }

}  // namespace

Checkpoint::Checkpoint(const fs::path& report) {
  if (is_stream(report)) return;
  report_ = own_ = report;
  own_.replace_filename(report.stem().string() + ".checkpoint" + report.extension().string());
}

std::optional<NamedReport> Checkpoint::find_furthest(const Report& fresh, Rows rows) const {
  if (own_.empty()) throw InputError("a report that goes to a stream cannot be resumed");
  std::vector<fs::path> candidates{own_, report_};
  for (int number = 1; fs::exists(partial_path(report_, number)); ++number)
    candidates.push_back(partial_path(report_, number));
  std::optional<NamedReport> furthest;
  std::string objection;
  for (const fs::path& path : candidates) {
    if (!fs::exists(path)) continue;
    try {
      NamedReport saved = read_report(path);
      require_continuable(saved, fresh, rows);
      if (!furthest || rows_in(saved.report) > rows_in(furthest->report)) furthest = std::move(saved);
    } catch (const InputError& error) {
      if (objection.empty()) objection = error.what();
    }
  }
  if (!furthest && !objection.empty()) throw InputError("cannot resume: " + objection);
  return furthest;
}

std::optional<fs::path> Checkpoint::set_earlier_aside() const {
  if (own_.empty() || !fs::exists(own_)) return {};
  fs::path aside = free_partial_path(report_);
  fs::rename(own_, aside);
  return aside;
}

void Checkpoint::save(const Report& report) const {
  if (own_.empty()) return;
  CommitGroup synced;
  synced.gather([&] { write_file(own_, to_json(report)); });
  synced.commit();
}

void Checkpoint::remove() const {
  std::error_code absent;
  fs::remove(own_, absent);
}

}  // namespace sluice::heron
