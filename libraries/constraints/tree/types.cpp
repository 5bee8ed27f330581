#include "libraries/constraints/tree/types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats::tree {

Type Type::of(const ScalarType& scalar) {
  return scalar.is_float() ? floating(scalar) : integer(scalar.bits, scalar.kind == ScalarType::Kind::signed_integer);
}

std::string Type::name() const {
  if (is_integer()) return fmt::format("{}{}", is_signed ? 'i' : 'u', width);
  if (is_float()) return format ? format->name() : "float";
  return is_clash() ? "clash" : "none";
}

bool holds(const numbers::Format& wide, const numbers::Format& narrow) {
  return wide.mantissa_bits() >= narrow.mantissa_bits() &&
         wide.bias() + wide.mantissa_bits() >= narrow.bias() + narrow.mantissa_bits() &&
         numbers::compare(wide, numbers::max_finite(wide), narrow, numbers::max_finite(narrow)) >= 0 &&
         (numbers::has_infinity(wide) || wide == narrow);
}

Type wider(const Type& a, const Type& b) {
  if (a.is_integer() && b.is_integer()) return Type::integer(std::max(a.width, b.width), a.is_signed && b.is_signed);
  const bool takes_b = b.format && (!a.format || holds(*b.format, *a.format));
  return Type::floating(takes_b ? b.format : a.format);
}

}  // namespace sluice::floats::tree
