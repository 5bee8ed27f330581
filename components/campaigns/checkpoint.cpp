#include "components/campaigns/checkpoint.hpp"

#include <fmt/format.h>

#include <sluice/commit_group.hpp>
#include <sluice/error.hpp>
#include <sluice/files.hpp>

namespace sluice::campaigns {
namespace {

namespace fs = std::filesystem;

/// Throws InputError unless the run can go on from `saved`.
void require_continuable(const NamedCoverage& saved, const Coverage& fresh, Rows rows) {
  join({saved, {"this run", fresh}});
  const Coverage& report = saved.coverage;
  const bool is_start =
      report.covered.empty() ||
      (report.covered.size() == 1 && report.covered[0].first == rows.first && report.covered[0].count <= rows.count);
  if (!is_start || report.shard_count != fresh.shard_count)
    throw InputError(fmt::format("{} covers other rows than this run begins with", saved.name));
}

}  // namespace

Checkpoint::Checkpoint(const fs::path& report) {
  if (is_stream(report)) return;
  report_ = own_ = report;
  own_.replace_filename(report.stem().string() + ".checkpoint" + report.extension().string());
}

std::optional<fs::path> Checkpoint::find_furthest(const Coverage& fresh, Rows rows, const Reader& read) const {
  if (own_.empty()) throw InputError("a report that goes to a stream cannot be resumed");
  std::vector<fs::path> candidates{own_, report_};
  for (int number = 1; fs::exists(partial_path(report_, number)); ++number)
    candidates.push_back(partial_path(report_, number));
  std::optional<fs::path> furthest;
  std::uint64_t most_rows = 0;
  std::string objection;
  for (const fs::path& path : candidates) {
    if (!fs::exists(path)) continue;
    try {
      const NamedCoverage saved{path, read(path)};
      require_continuable(saved, fresh, rows);
      if (furthest && saved.coverage.covered_count() <= most_rows) continue;
      furthest = path;
      most_rows = saved.coverage.covered_count();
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

void Checkpoint::save(const std::string& json) const {
  if (own_.empty()) return;
  CommitGroup synced;
  synced.gather([&] { write_file(own_, json); });
  synced.commit();
}

void Checkpoint::remove() const {
  std::error_code absent;
  fs::remove(own_, absent);
}

}  // namespace sluice::campaigns
