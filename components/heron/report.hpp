// What a Heron campaign found, as a plain value.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "components/campaigns/cases.h"
#include "components/campaigns/coverage.hpp"
#include "components/heron/findings.h"
#include "libraries/numbers/encoding.hpp"

namespace sluice::heron {

inline constexpr const char* report_key = "heron_report";
inline constexpr std::uint64_t report_version = 1;

inline constexpr std::array<const char*, SHAPES> shape_names{"proper", "flat", "impossible", "not_finite"};
inline constexpr std::array<const char*, VERDICTS> verdict_names{"ok",         "inaccurate", "false_zero", "false_nan",
                                                                 "false_area", "missed_nan", "overflow"};
inline constexpr std::array<const char*, 5> value_names{"a", "b", "c", "area", "reference"};

struct Case {
  std::uint64_t index = 0;
  std::uint32_t triangle = 0;  ///< Within its row, where rows hold arrays
  int shape = 0;
  std::uint64_t ulps = 0;
  std::array<numbers::Bits, value_names.size()> values{};
  std::string replay;

  bool is_worse_than(const Case& other) const;
};

struct MapCell {
  std::uint64_t count = 0;
  std::uint64_t wrong = 0;
  int highest_bin = 0;
};

/// See campaigns::AnyReport.
struct Report : campaigns::Coverage {
  std::optional<ScalarType> format;  ///< Unknown until the first frame, like the next two
  std::uint64_t max_ulps = 0;
  std::uint32_t triangles_a_row = 1;
  std::array<std::uint64_t, SHAPES> shapes{};
  std::array<std::uint64_t, VERDICTS> verdicts{};
  std::array<std::uint64_t, ERROR_BINS> histogram{};  ///< Of proper triangles whose area is not NaN
  std::array<MapCell, MAP_CELLS> map{};
  std::array<std::vector<Case>, VERDICTS> worst;

  static Report from_json(std::string_view text);
  void add_findings(std::span<const std::uint32_t> words, std::uint64_t first_index, const campaigns::Campaign& origin);
  void add_tallies(const Report& part);

  std::uint64_t samples() const;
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

std::string to_json(const Report& report);
std::string to_html(const Report& report);

}  // namespace sluice::heron
