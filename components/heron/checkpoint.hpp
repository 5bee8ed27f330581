// The report that a campaign saves while it runs, and finding what an earlier run has done.
#pragma once

#include "components/heron/report.hpp"

namespace sluice::heron {

class Checkpoint {
 public:
  /// `report` is where the finished report goes. A stream has no checkpoint.
  explicit Checkpoint(const std::filesystem::path& report);

  /// Of this checkpoint, the report and its partial ones: that which has the most of `rows`, from their start, for the
  /// same campaign as `fresh`. Nothing if there is no such file. Throws InputError if there are only other campaigns'.
  std::optional<NamedReport> find_furthest(const Report& fresh, Rows rows) const;
  /// Gives one that an earlier run has left a partial name, and returns that.
  std::optional<std::filesystem::path> set_earlier_aside() const;

  void save(const Report& report) const;
  void remove() const;

 private:
  std::filesystem::path report_, own_;
};

}  // namespace sluice::heron
