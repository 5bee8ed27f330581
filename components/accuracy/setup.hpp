// What a ulp_check compares and how, as it travels in the header of `findings`.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "components/accuracy/input_order.hpp"
#include "components/campaigns/cases.h"
// After cases.h, which it builds on.
#include "components/accuracy/findings.h"

namespace sluice::accuracy {

inline constexpr std::array<const char*, CLASSES> class_names{"normal",   "subnormal", "zero",
                                                              "overflow", "infinite",  "nan"};
inline constexpr std::array<const char*, ULP_VERDICTS> verdict_names{
    "ok",         "inaccurate",     "flushed",         "zero_sign",      "false_nan",
    "missed_nan", "false_infinity", "missed_infinity", "subnormal_input"};

enum PortIndex { port_x, port_y, port_z, port_value, port_reference };
inline constexpr std::array<const char*, CASE_COLUMNS> port_names{"x", "y", "z", "value", "reference"};

struct Setup {
  std::array<std::optional<ScalarType>, CASE_COLUMNS> formats{};  ///< None for a port that is not connected
  double max_ulps = 0;
  std::uint32_t allowed = 1 << ULP_OK;  ///< A bit for each verdict that is not wrong
  InputSpan plot{};

  bool is_wrong(int verdict) const { return (allowed >> verdict & 1) == 0; }
  /// Whether its errors count towards the histogram, the plot and the largest error.
  bool is_measured(int verdict) const { return verdict == ULP_OK || is_wrong(verdict); }

  std::array<std::uint32_t, HEADER_WORDS> to_header(std::uint32_t rows) const;
  static Setup from_header(std::span<const std::uint32_t> words);

  bool operator==(const Setup&) const = default;
};

}  // namespace sluice::accuracy
