#include "components/floats/report/tally.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats {
namespace {

long double finite_value(const numbers::Format& format, numbers::Bits bits) {
  const int field = numbers::exponent_field(format, bits);
  if (numbers::is_scale(format)) return std::ldexp(1.0L, field - format.bias());
  const numbers::Bits significand = numbers::mantissa_field(format, bits) | numbers::Bits{field != 0}
                                                                                << format.mantissa_bits();
  // Cut to what a long double holds, so that the largest f128 does not round up to infinity.
  const int dropped = std::max(format.mantissa_bits() - 63, 0);
  const long double size = std::ldexp(static_cast<long double>(static_cast<std::uint64_t>(significand >> dropped)),
                                      std::max(field, 1) - format.bias() - format.mantissa_bits() + dropped);
  return numbers::sign(format, bits) ? -size : size;
}

}  // namespace

long double Histogram::start(std::int64_t bin) const { return std::ldexp(static_cast<long double>(bin), scale_); }

void Histogram::add(long double value) {
  while (true) {
    const long double place = std::floor(std::ldexp(value, -scale_));
    if (std::fabs(place) < 0x1p62L) {
      const auto bin = static_cast<std::int64_t>(place);
      if (bins_.empty() || (bin - bins_.begin()->first < max_bins && bins_.rbegin()->first - bin < max_bins)) {
        ++bins_[bin];
        return;
      }
    }
    std::map<std::int64_t, std::uint64_t> wider;
    for (const auto& [bin, count] : bins_) wider[bin >> 1] += count;
    bins_ = std::move(wider);
    ++scale_;
  }
}

Tally::Tally(std::string column, const ScalarType& scalar)
    : name(std::move(column)), type(scalar), values(!scalar.is_float()) {
  if (!type.is_float()) return;
  for (const std::string& word : system_names()) {
    const auto corner = corner_named(word);
    for (const bool negative : {false, true})
      if (const auto encodings = corner ? numbers::corner_encodings(type, *corner, negative) : std::nullopt)
        corners.push_back({(negative ? "-" : "") + word, *encodings});
  }
}

void Tally::add(numbers::Bits bits) {
  ++count;
  if (const auto named = enumerators.find(static_cast<Integer>(bits)); named != enumerators.end())
    ++named->second.count;
  if (!type.is_float()) return values.add(static_cast<long double>(static_cast<Integer>(bits)));
  for (CornerCount& corner : corners) corner.count += corner.encodings.first <= bits && bits <= corner.encodings.last;
  if (!numbers::is_finite(type, bits)) return;
  const long double value = finite_value(type, bits);
  values.add(value);
  if (value != 0) exponents.add(std::ilogb(value));
}

std::string Findings::name_of(std::size_t column, numbers::Ordinal value) const {
  const auto named = tallies[column].enumerators.find(value);
  return named != tallies[column].enumerators.end() ? named->second.name : fmt::format("{}", value);
}

std::vector<std::string> Findings::missed() const {
  std::vector<std::string> names;
  for (const Tally& tally : tallies) {
    const auto add_missed = [&](const auto& all) {
      for (const auto& [key, hits] : all) {
        const std::string name = tally.name + ": " + hits.name;
        if (hits.count == 0 && std::ranges::count(names, name) == 0) names.push_back(name);
      }
    };
    add_missed(tally.enumerators);
    add_missed(tally.items);
  }
  return names;
}

}  // namespace sluice::floats
