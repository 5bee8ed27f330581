// The report that a campaign saves while it runs, and finding what an earlier run has done.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "components/campaigns/coverage.hpp"

namespace sluice::campaigns {

class Checkpoint {
 public:
  /// Gives a report's coverage, or throws InputError if the file is no report of the run's kind.
  using Reader = std::function<Coverage(const std::filesystem::path&)>;

  /// `report` is where the finished report goes. A stream has no checkpoint.
  explicit Checkpoint(const std::filesystem::path& report);

  /// Of this checkpoint, the report and its partial ones: that which has the most of `rows`, from their start, for the
  /// same campaign as `fresh`. Nothing if there is no such file. Throws InputError if there are only other campaigns'.
  std::optional<std::filesystem::path> find_furthest(const Coverage& fresh, Rows rows, const Reader& read) const;
  /// Gives one that an earlier run has left a partial name, and returns that.
  std::optional<std::filesystem::path> set_earlier_aside() const;

  void save(const std::string& json) const;
  void remove() const;

 private:
  std::filesystem::path report_, own_;
};

}  // namespace sluice::campaigns
