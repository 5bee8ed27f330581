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

/// How often a named value or a `dist` item came.
struct Hits {
  std::string name{};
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
  std::map<std::uint32_t, Hits> items;           ///< By place in the list of `dist` items
  std::map<numbers::Ordinal, Hits> enumerators;  ///< By value
};

/// How often some integer columns had each combination of values.
struct Cross {
  /// Past this, memory would grow with the samples.
  static constexpr std::size_t max_combinations = 65536;

  std::vector<std::size_t> columns{};  ///< Into the tallies
  std::map<std::vector<numbers::Ordinal>, std::uint64_t> counts{};
};

struct Findings {
  std::string title{};
  std::string meaning{};  ///< Of the constraint file, if the report knows it
  std::uint64_t rows = 0;
  std::vector<Tally> tallies{};
  std::vector<Cross> crosses{};

  /// A value as its enum names it, else in digits.
  std::string name_of(std::size_t column, numbers::Ordinal value) const;
  /// Each enum value and item that never came, as "kind: READ".
  std::vector<std::string> missed() const;
};

/// One page, with no script and nothing to fetch.
std::string report_page(const Findings& findings);
std::string report_json(const Findings& findings);

}  // namespace sluice::floats
