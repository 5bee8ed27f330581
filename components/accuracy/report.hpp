// What a campaign of a ulp_check found, as a plain value.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "components/accuracy/setup.hpp"
#include "components/campaigns/coverage.hpp"

namespace sluice::accuracy {

struct Case {
  std::uint64_t index = 0;
  int kind = 0;                  ///< The reference's class
  std::optional<double> ulps{};  ///< None where no distance says how wrong it is, which is worse than any
  std::array<numbers::Bits, CASE_COLUMNS> values{};
  std::string replay{};

  bool is_worse_than(const Case& other) const;
};

/// The results of neighbouring inputs.
struct PlotColumn {
  std::uint64_t count = 0, wrong = 0;
  double max_ulps = 0;  ///< Rounded up to 21 bits
};

/// See campaigns::AnyReport.
struct Report : campaigns::Coverage {
  std::optional<Setup> setup;  ///< Unknown until the first frame
  std::array<std::uint64_t, CLASSES> classes{};
  std::array<std::uint64_t, ULP_VERDICTS> verdicts{};
  std::array<std::uint64_t, ULP_BINS> histogram{};
  std::array<PlotColumn, PLOT_COLUMNS + 1> plot{};
  std::array<std::vector<Case>, ULP_VERDICTS> worst;

  /// Whether the text is meant to be such a report.
  static bool is_claimed_by(std::string_view text);
  static Report from_json(std::string_view text);
  void add_findings(std::span<const std::uint32_t> words, std::uint64_t first_index, const campaigns::Campaign& origin);
  void add_tallies(const Report& part);

  std::uint64_t samples() const { return covered_count(); }
  std::uint64_t wrong_count() const;
  /// Whether the classes, the verdicts and the plot each count every sample once.
  bool adds_up() const;
  /// The case with the largest error that is measured, if any is above zero.
  const Case* least_accurate() const;
  /// "The largest error is ..." or the like, without the capital.
  std::string describe_accuracy() const;
  /// Says how many results have which allowed verdicts. Empty if none has.
  std::string describe_allowed() const;
  std::string describe_faults() const;
  std::string describe_verdicts() const;
};

/// The largest error in a bin of the histogram. The last has no bound.
double bound_of_bin(int bin);

std::string to_json(const Report& report);
std::string to_html(const Report& report);

}  // namespace sluice::accuracy
