// Joining the reports of a campaign's shards, from `heron_report` or from `ulp_report`.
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
  std::uint64_t samples = 0;   ///< The areas or results that were checked
  /// How many of them had each shape and each verdict, by the names in the JSON. A ulp report's classes are its shapes.
  std::map<std::string, std::uint64_t> shapes{}, verdicts{};
  std::vector<Rows> missing{};  ///< The planned rows that no report covers
  bool passed = false;          ///< Nothing is missing, something was checked, and no verdict is wrong
  std::string conclusion{};     ///< The verdicts in one line
  std::vector<std::string> warnings{};
};

/// Throws InputError, and writes nothing, if a report is damaged, or two overlap or belong to different campaigns.
SLUICE_API MergedReport merge(const std::vector<std::filesystem::path>& reports, const MergeOptions& options = {});

}  // namespace sluice
