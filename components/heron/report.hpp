// What a Heron campaign found, as a plain value.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <sluice/files.hpp>
#include <sluice/run_info.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "components/heron/findings.h"
#include "libraries/numbers/encoding.hpp"

namespace sluice::heron {

/// Of the JSON. New keys leave it as it is; a key that goes or changes its meaning raises it.
inline constexpr std::uint64_t report_version = 1;

inline constexpr std::array<const char*, SHAPES> shape_names{"proper", "flat", "impossible", "not_finite"};
inline constexpr std::array<const char*, VERDICTS> verdict_names{"ok",         "inaccurate", "false_zero", "false_nan",
                                                                 "false_area", "missed_nan", "overflow"};
inline constexpr std::array<const char*, 5> value_names{"a", "b", "c", "area", "reference"};

/// What is being checked, and how to run any part of it.
struct Campaign {
  /// By "component.key": all that the findings depend on, but for the choice of rows. Files stand as digests.
  std::map<std::string, std::string> settings;
  /// The start of a shell command that runs it. Empty if there is none, as for a system built in C++.
  std::string command;
  /// Each source of rows, with what to add to a sample's index to get that source's own.
  std::map<std::string, std::int64_t> sources;

  /// The campaign that the rows belong to once these changes hold.
  Campaign after(const std::vector<ChangedParameter>& changes) const;
  /// False for a report of release 1 on components with dots in their names, which it left out of `settings`.
  bool records_a_source() const;
  /// The shell command that runs just these rows and writes into `folder`, or nothing.
  std::string command_for(Rows rows, const std::string& folder) const;
};

/// The campaign of the report component `name`.
Campaign campaign_of(const RunInfo& run, const std::string& name);

struct Case {
  std::uint64_t index = 0;
  std::uint32_t triangle = 0;  ///< Within its row, where rows hold arrays
  int shape = 0;
  std::uint64_t ulps = 0;
  std::array<numbers::Bits, value_names.size()> values{};
  std::string replay;
};

struct MapCell {
  std::uint64_t count = 0;
  std::uint64_t wrong = 0;
  int highest_bin = 0;
};

struct Report {
  Campaign campaign;
  Rows planned;               ///< By all shards together
  std::vector<Rows> covered;  ///< In order, and not touching
  std::uint64_t shard_count = 1;
  std::set<std::uint64_t> shards;  ///< Those that went into this report

  std::optional<ScalarType> format;  ///< Unknown until the first frame, like the next two
  std::uint64_t max_ulps = 0;
  std::uint32_t triangles_a_row = 1;
  std::array<std::uint64_t, SHAPES> shapes{};
  std::array<std::uint64_t, VERDICTS> verdicts{};
  std::array<std::uint64_t, ERROR_BINS> histogram{};  ///< Of proper triangles whose area is not NaN
  std::array<MapCell, MAP_CELLS> map{};
  std::array<std::vector<Case>, VERDICTS> worst;

  /// Counts one frame of the `findings` port. `origin` gives the commands that replay its cases.
  void add_findings(std::span<const std::uint32_t> words, std::uint64_t first_index, const Campaign& origin);

  std::uint64_t samples() const;
  /// The planned rows that are not covered.
  std::vector<Rows> missing() const;
  std::vector<std::uint64_t> missing_shards() const;
  /// The shell command that runs rows that are missing, or nothing.
  std::string command_for_missing(Rows rows) const;
  /// Says what is missing and how to run it. Empty if nothing is.
  std::string describe_missing() const;
  /// Says how many samples have which wrong verdicts. Empty if none has.
  std::string describe_faults() const;
  /// The shapes that the format has and the check judges, but that no triangle had.
  std::vector<std::string> unmet_shapes() const;
  /// Says that those went untested. Empty if there are none.
  std::string describe_unmet_shapes() const;
  /// The faults, or that there are none, and the shapes that went untested.
  std::string describe_verdicts() const;
};

/// The errors that fall in a bin of the histogram, both ends included.
std::pair<std::uint64_t, std::uint64_t> errors_in_bin(int bin);
/// Whether a case has a number of floats between its area and its reference.
bool has_error(int shape, int verdict);

struct NamedReport {
  std::string name;
  Report report;
};

/// Throws an InputError that names the file.
NamedReport read_report(const std::string& path);

/// Throws an InputError that names two reports if they overlap or belong to different campaigns.
Report merge(std::vector<NamedReport> parts);

std::string to_json(const Report& report);
/// Throws an InputError that gives the cause but not the file.
Report from_json(std::string_view text);
std::string to_html(const Report& report);

/// A report's files, opened before the work begins so that a bad path shows at once.
class ReportFiles {
 public:
  using Path = std::optional<std::filesystem::path>;

  ReportFiles(const Path& json, const Path& html);
  /// Within a CommitGroup, so that neither replaces an earlier file unless both do.
  void commit(const Report& report);

 private:
  std::optional<OutputFile> json_, html_;
};

}  // namespace sluice::heron
