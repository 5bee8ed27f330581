// Joining the Heron reports of a campaign's shards.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <sluice/error.hpp>
#include <sluice/rows.hpp>
#include <string>
#include <vector>

namespace sluice {

/// The files to write, if any. Neither may be one of the reports.
struct MergeOptions {
  std::optional<std::filesystem::path> json{}, html{};
};

struct MergedReport {
  std::string json{}, html{};  ///< The whole report, as the files have it
  std::uint64_t samples = 0;   ///< The areas that were checked
  /// How many of them had each shape and each verdict, by the names in the JSON.
  std::map<std::string, std::uint64_t> shapes{}, verdicts{};
  std::vector<Rows> missing{};  ///< The planned rows that no report covers
  bool passed = false;          ///< Nothing is missing, something was checked, and every verdict is ok
  std::string conclusion{};     ///< The verdicts in one line
  std::vector<std::string> warnings{};
};

/// Throws InputError, and writes nothing, if a report is damaged, or two overlap or belong to different campaigns.
SLUICE_API MergedReport merge(const std::vector<std::filesystem::path>& reports, const MergeOptions& options = {});

}  // namespace sluice
