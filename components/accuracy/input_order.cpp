#include "components/accuracy/input_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "components/accuracy/setup.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::accuracy {

std::uint64_t key_of(const ScalarType& format, numbers::Bits encoding) {
  const numbers::Bits sign = numbers::sign_bit(format);
  return encoding ^ ((encoding & sign) != 0 ? numbers::low_bits(format.bits) : sign);
}

numbers::Bits encoding_of(const ScalarType& format, std::uint64_t key) {
  const numbers::Bits sign = numbers::sign_bit(format);
  return key ^ ((key & sign) != 0 ? sign : numbers::low_bits(format.bits));
}

InputSpan InputSpan::between(const ScalarType& format, const std::vector<double>& bounds) {
  if (bounds.empty()) return {0, static_cast<std::uint64_t>(numbers::low_bits(format.bits))};
  if (bounds.size() != 2) throw InputError("expected the least and the greatest value, as in [0.5, 2]");
  double least = bounds[0], greatest = bounds[1];
  if (!numbers::has_infinity(format)) {
    const double largest = numbers::to_double(format, numbers::max_finite(format));
    least = std::max(least, -largest);
    greatest = std::min(greatest, largest);
  }
  const InputSpan span{key_of(format, numbers::from_double(format, least, numbers::Rounding::up)),
                       key_of(format, numbers::from_double(format, greatest, numbers::Rounding::down))};
  if (!(least <= greatest) || span.first > span.last)
    throw InputError(fmt::format("no {} lies from {} to {}", format.name(), bounds[0], bounds[1]));
  return span;
}

int InputSpan::shift() const {
  int bits = 0;
  while ((last >> bits) - (first >> bits) >= PLOT_COLUMNS) ++bits;
  return bits;
}

int InputSpan::column_of(std::uint64_t key) const {
  return key < first || key > last ? PLOT_OUTSIDE : static_cast<int>((key >> shift()) - (first >> shift()));
}

InputSpan InputSpan::column(int index) const {
  const std::uint64_t begin = ((first >> shift()) + index) << shift();
  return {std::max(begin, first), std::min(begin + static_cast<std::uint64_t>(numbers::low_bits(shift())), last)};
}

}  // namespace sluice::accuracy
