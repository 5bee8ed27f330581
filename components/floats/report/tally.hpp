// What a report knows of one column, in memory that does not grow with the samples.
#pragma once

#include <map>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::floats {

/// Bins of equal width, a power of two that doubles whenever the values need more than `max_bins`.
class Histogram {
 public:
  static constexpr std::int64_t max_bins = 128;

  explicit Histogram(bool of_integers) : scale_(of_integers ? 0 : -16500) {}

  void add(long double value);
  /// Bin k holds the values from `start(k)` up to, but without, `start(k + 1)`.
  const std::map<std::int64_t, std::uint64_t>& bins() const { return bins_; }
  long double start(std::int64_t bin) const;

 private:
  int scale_;
  std::map<std::int64_t, std::uint64_t> bins_;
};

struct CornerCount {
  std::string name;  ///< As in a constraint file: `-$inf`
  numbers::Encodings encodings;
  std::uint64_t count = 0;
};

struct Tally {
  Tally(std::string column, const ScalarType& scalar);
  void add(numbers::Bits bits);

  std::string name;
  ScalarType type;
  std::uint64_t count = 0;
  Histogram values;           ///< Of those that are finite
  Histogram exponents{true};  ///< The power of two at or below the size of each finite float but zero
  std::vector<CornerCount> corners;
  std::map<std::uint32_t, std::uint64_t> items;  ///< By place in the list of `dist` items
};

/// One page, with no script and nothing to fetch.
std::string report_page(const std::string& title, std::uint64_t rows, const std::vector<Tally>& tallies,
                        const std::vector<std::string>& item_names);

}  // namespace sluice::floats
