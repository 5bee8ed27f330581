#include "components/vectors/classes.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "libraries/numbers/arithmetic.hpp"
#include "libraries/numbers/real.hpp"

namespace sluice::vectors {
namespace {

using Kind = Operation::Kind;
using numbers::Rounded;

constexpr std::array<const char*, class_count> class_names{
    "exact",     "tie_even",        "tie_odd",        "below_tie",   "above_tie",       "lowest_sticky",
    "all_ones",  "carry",           "below_overflow", "at_overflow", "overflow",        "tiny_before_only",
    "subnormal", "below_subnormal", "cancellation",   "exact_zero",  "double_rounding", "subnormal_operand",
    "corners",   "invalid",         "divide_by_zero"};

constexpr int truncating = static_cast<int>(numbers::Rounding::toward_zero) | numbers::mode_tiny_before;
constexpr int to_nearest = static_cast<int>(numbers::Rounding::nearest);

void mark(Classes& classes, Class which, bool is_so = true) { classes[static_cast<std::size_t>(which)] = is_so; }

bool is_subnormal(const Format& format, Bits x) {
  return numbers::magnitude(format, x) != 0 && numbers::magnitude(format, x) < numbers::min_normal(format);
}

bool is_corner(const Format& format, Bits x) {
  const Bits size = numbers::magnitude(format, x);
  const Bits one = static_cast<Bits>(format.bias()) << format.mantissa_bits();
  const Bits least_normal = numbers::min_normal(format);
  return size <= 1 || size + 1 == least_normal || size == least_normal || size == one ||
         size >= numbers::max_finite(format);
}

/// A format with all the finite values of this one, and at least one more power of two.
Format roomier(const Format& format) {
  if (numbers::has_infinity(format))
    return Format::floating(format.exponent_bits, format.mantissa_bits(), numbers::Specials::none);
  return Format::floating(format.exponent_bits + 2, std::max(format.mantissa_bits(), 1));
}

/// Whether a result that overflows is less than three last places above the largest finite value.
bool barely_overflows(const Operation& operation, Operands operands) {
  const Operation roomy{operation.kind, roomier(operation.from), roomier(operation.to)};
  for (Bits& x : operands) x = numbers::convert(roomy.from, operation.from, x);
  const Bits largest = numbers::convert(roomy.to, operation.to, numbers::max_finite(operation.to));
  const Rounded result = roomy.evaluate(operands, truncating);
  return (result.flags & numbers::flag_overflow) == 0 && numbers::magnitude(roomy.to, result.bits) < largest + 3;
}

/// Whether the leading bit of a sum lies two places or more below that of its last term.
bool cancels(const Operation& operation, const Operands& operands, Bits result) {
  const auto lead = [&](Bits x) { return numbers::decode(operation.to, x).exponent; };
  const Bits last_term = operands.at(operation.operand_count() - 1);
  return !numbers::is_zero(operation.to, last_term) && lead(result) + 2 <= lead(last_term);
}

bool rounding_twice_differs(const Format& format, const Operands& operands) {
  const auto [a, b, c] = operands;
  return numbers::add(format, numbers::multiply(format, a, b), c) != numbers::fma(format, a, b, c);
}

/// For a result in range, given as it is when truncated.
void mark_rounding(Classes& classes, const Format& format, const Rounded& truncated) {
  const Bits kept = numbers::magnitude(format, truncated.bits);
  const bool is_odd = (kept & 1) != 0 || numbers::is_scale(format);
  const bool guard = truncated.tail >= numbers::tail_tie;
  const bool is_last = kept == numbers::max_finite(format);
  mark(classes, Class::exact, truncated.tail == numbers::tail_exact);
  mark(classes, is_odd ? Class::tie_odd : Class::tie_even, truncated.tail == numbers::tail_tie);
  mark(classes, Class::below_tie, truncated.tail == numbers::tail_below_tie);
  mark(classes, Class::above_tie, truncated.tail == numbers::tail_above_tie);
  mark(classes, Class::lowest_sticky, truncated.tail == numbers::tail_least);
  mark(classes, Class::all_ones, truncated.tail == numbers::tail_most);
  mark(classes, Class::carry, guard && numbers::mantissa_field(format, kept + 1) == 0);
  mark(classes, Class::below_overflow, is_last ? !guard : kept + 1 == numbers::max_finite(format));
  mark(classes, Class::at_overflow, is_last && guard);
  mark(classes, Class::subnormal, is_subnormal(format, kept));
}

void mark_sum(Classes& classes, const Operation& operation, const Operands& operands, Bits result) {
  mark(classes, Class::cancellation, !numbers::is_zero(operation.to, result) && cancels(operation, operands, result));
  mark(classes, Class::double_rounding,
       operation.kind == Kind::mul_add && rounding_twice_differs(operation.to, operands));
}

bool is_sum(Kind kind) { return kind == Kind::add || kind == Kind::sub || kind == Kind::mul_add; }

void mark_result(Classes& classes, const Operation& operation, const Operands& operands, const Rounded& truncated) {
  const Format& format = operation.to;
  if ((truncated.flags & numbers::flag_overflow) != 0)
    return mark(classes, barely_overflows(operation, operands) ? Class::at_overflow : Class::overflow);
  if (truncated.flags == 0 && numbers::is_zero(format, truncated.bits))
    return mark(classes, Class::exact_zero, is_sum(operation.kind));
  mark_rounding(classes, format, truncated);
  if (is_sum(operation.kind)) mark_sum(classes, operation, operands, truncated.bits);
  if ((truncated.flags & numbers::flag_underflow) == 0) return;
  mark(classes, Class::below_subnormal, numbers::magnitude(format, truncated.bits) == 0);
  mark(classes, Class::tiny_before_only,
       truncated.tail >= numbers::tail_tie &&
           (operation.evaluate(operands, to_nearest).flags & numbers::flag_underflow) == 0);
}

Classes set_of(std::initializer_list<Class> members) {
  Classes classes;
  for (const Class member : members) mark(classes, member);
  return classes;
}

const Classes near_ends = set_of({Class::below_tie, Class::above_tie, Class::lowest_sticky, Class::all_ones});
const Classes ties = set_of({Class::tie_even, Class::tie_odd, Class::carry});
const Classes overflows = set_of({Class::below_overflow, Class::at_overflow, Class::overflow});
const Classes cancellations = set_of({Class::cancellation, Class::exact_zero});

Classes classes_of_conversion(const Format& from, const Format& to) {
  const int dropped = from.mantissa_bits() - to.mantissa_bits();
  const int least_place = numbers::least_exponent(from) - from.mantissa_bits();
  const bool underflows = least_place < numbers::least_exponent(to) - to.mantissa_bits();
  Classes classes;
  if (dropped >= numbers::tail_bits) classes |= near_ends;
  if (dropped > 0) classes |= ties;
  if (numbers::is_scale(to)) mark(classes, Class::tie_even, false);
  if (numbers::compare(from, numbers::max_finite(from), to, numbers::max_finite(to)) > 0) {
    mark(classes, Class::below_overflow, dropped >= 0);
    mark(classes, Class::at_overflow);
    mark(classes, Class::overflow, from.exponent_bits > to.exponent_bits);
  }
  mark(classes, Class::tiny_before_only, underflows && dropped > (from.bias() > to.bias() ? 0 : 1));
  mark(classes, Class::subnormal, least_place < numbers::least_exponent(to) && !numbers::is_scale(to));
  mark(classes, Class::below_subnormal, underflows);
  mark(classes, Class::invalid, numbers::has_infinity(from) || (numbers::has_nan(from) && !numbers::has_nan(to)));
  return classes;
}

}  // namespace

Classes classify(const Operation& operation, const Operands& operands) {
  const auto used = std::span(operands).first(operation.operand_count());
  const auto is_finite = [&](Bits x) { return numbers::is_finite(operation.from, x); };
  const Rounded truncated = operation.evaluate(operands, truncating);
  const bool is_invalid = (truncated.flags & numbers::flag_invalid) != 0;
  const bool divides_by_zero = (truncated.flags & numbers::flag_divide_by_zero) != 0;
  Classes classes;
  if (std::ranges::all_of(used, is_finite) && !is_invalid && !divides_by_zero)
    mark_result(classes, operation, operands, truncated);
  mark(classes, Class::subnormal_operand,
       std::ranges::any_of(used, [&](Bits x) { return is_subnormal(operation.from, x); }));
  mark(classes, Class::corners, std::ranges::all_of(used, [&](Bits x) { return is_corner(operation.from, x); }));
  mark(classes, Class::invalid, is_invalid);
  mark(classes, Class::divide_by_zero, divides_by_zero);
  return classes;
}

Classes classes_of(const Operation& operation) {
  Classes always = set_of({Class::exact, Class::corners});
  mark(always, Class::subnormal_operand, !numbers::is_scale(operation.from));
  Classes arithmetic = always | near_ends | ties | overflows | set_of({Class::subnormal});
  mark(arithmetic, Class::invalid, numbers::has_infinity(operation.from));
  const Classes product = arithmetic | set_of({Class::tiny_before_only, Class::below_subnormal});
  switch (operation.kind) {
    case Kind::add:
    case Kind::sub:
      return arithmetic | cancellations;
    case Kind::mul:
      return product;
    case Kind::div:
      return arithmetic | set_of({Class::below_subnormal, Class::invalid, Class::divide_by_zero});
    case Kind::sqrt:
      return always | near_ends | set_of({Class::invalid});
    case Kind::mul_add:
      return product | cancellations | set_of({Class::double_rounding});
    case Kind::convert:
      break;
  }
  return always | classes_of_conversion(operation.from, operation.to);
}

std::vector<std::string> names_of(const Classes& classes) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < class_count; ++i) {
    if (classes[i]) names.emplace_back(class_names.at(i));
  }
  return names;
}

void ClassTally::add(const Classes& classes) {
  for (std::size_t i = 0; i < class_count; ++i) counts_.at(i) += classes[i] ? 1 : 0;
}

void ClassTally::add(const ClassTally& other) {
  for (std::size_t i = 0; i < class_count; ++i) counts_.at(i) += other.counts_.at(i);
}

std::vector<ClassCount> ClassTally::counts(const Classes& wanted) const {
  std::vector<ClassCount> counts;
  for (std::size_t i = 0; i < class_count; ++i) {
    if (wanted[i] || counts_.at(i) != 0) counts.push_back({class_names.at(i), counts_.at(i)});
  }
  return counts;
}

}  // namespace sluice::vectors
