// What each operation means: on values, and on ranges of them.
#include "libraries/constraints/ir/graph.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats {
namespace {

constexpr Integer two_to_64 = Integer{1} << 64;

std::optional<Integer> product(Integer a, Integer b) {
  Integer result = 0;
  return __builtin_mul_overflow(a, b, &result) || result < integer_min ? std::nullopt : std::optional(result);
}

std::optional<Integer> total(Integer a, Integer b) {
  Integer result = 0;
  return __builtin_add_overflow(a, b, &result) || result < integer_min ? std::nullopt : std::optional(result);
}

Integer compute_float(const Node& node, const std::vector<Integer>& keys) {
  const Format& format = node.format;
  const auto x = [&](std::size_t i) { return bits_of(format, keys[i]); };
  const auto rounding = static_cast<numbers::Rounding>(node.value);
  const numbers::Bits result = node.op == Op::float_add        ? numbers::add(format, x(0), x(1))
                               : node.op == Op::float_multiply ? numbers::multiply(format, x(0), x(1))
                               : node.op == Op::float_divide   ? numbers::divide(format, x(0), x(1))
                               : node.op == Op::float_sqrt     ? numbers::sqrt(format, x(0))
                               : node.op == Op::float_fma      ? numbers::fma(format, x(0), x(1), x(2))
                               : node.from.is_float()
                                   ? numbers::convert(format, node.from, bits_of(node.from, keys[0]), rounding)
                                   : numbers::from_integer(format, keys[0], rounding);
  return numbers::is_nan(format, result) ? 0 : key_of(format, result);
}

/// For an operation that is monotone in each operand while the others stand still.
std::optional<Interval> range_at_corners(const Node& node, const std::vector<Interval>& operands) {
  Interval range{integer_max, integer_min};
  std::vector<Integer> values(operands.size());
  for (unsigned corner = 0; corner < 1U << operands.size(); ++corner) {
    for (std::size_t i = 0; i < operands.size(); ++i) values[i] = corner >> i & 1 ? operands[i].high : operands[i].low;
    const std::optional<Integer> value = compute(node, values);
    if (!value) return std::nullopt;
    range = {std::min(range.low, *value), std::max(range.high, *value)};
  }
  return range;
}

Integer largest_magnitude(Interval range) { return std::max(-range.low, range.high); }

std::optional<Interval> bitwise_range(Op op, Interval a, Interval b) {
  if (op == Op::bit_and && (a.low >= 0 || b.low >= 0))
    return Interval{0, std::min(a.low >= 0 ? a.high : integer_max, b.low >= 0 ? b.high : integer_max)};
  Integer ones = std::max({a.high, b.high, ~a.low, ~b.low});
  for (int shift = 1; shift < 128; shift *= 2) ones |= ones >> shift;
  if (a.low >= 0 && b.low >= 0) return Interval{0, ones};
  return ones == integer_max ? std::nullopt : std::optional(Interval{~ones, ones});
}

}  // namespace

std::optional<Integer> compute(const Node& node, const std::vector<Integer>& operands) {
  const Integer a = operands.empty() ? 0 : operands[0], b = operands.size() < 2 ? 0 : operands[1];
  switch (node.op) {
    case Op::add:
      return total(a, b);
    case Op::subtract:
      return total(a, -b);
    case Op::multiply:
      return product(a, b);
    case Op::divide:
      return b == 0 ? 0 : a / b;
    case Op::remainder:
      return b == 0 ? 0 : a % b;
    case Op::floor_divide:
      return a / b - (a % b < 0);
    case Op::bit_and:
      return total(a & b, 0);
    case Op::bit_or:
      return a | b;
    case Op::bit_xor:
      return total(a ^ b, 0);
    case Op::shift_left:
      return a == 0 || b <= 0 ? a : b > 126 ? std::nullopt : product(a, Integer{1} << b);
    case Op::shift_right:
      return a >> std::clamp<Integer>(b, 0, 127);
    case Op::min:
      return std::min(a, b);
    case Op::max:
      return std::max(a, b);
    case Op::select:
      return a != 0 ? b : operands[2];
    case Op::at_most:
      return a <= b;
    case Op::equal:
      return a == b;
    case Op::negation:
      return a == 0;
    case Op::all:
      return std::ranges::count(operands, 0) == 0;
    case Op::any:
      return std::ranges::count(operands, 1) != 0;
    case Op::corner:
      return b <= a && a <= operands[2];
    case Op::ordinal:
      return a + (a < 0);
    case Op::lowest_key:
      return total(a, a <= 0 ? -1 : 0);
    case Op::highest_key:
      return total(a, a < 0 ? -1 : 0);
    case Op::to_integer:
      return std::clamp(numbers::to_integer(node.from, bits_of(node.from, a), numbers::Rounding::nearest), -two_to_64,
                        two_to_64);
    case Op::float_add:
    case Op::float_multiply:
    case Op::float_divide:
    case Op::float_sqrt:
    case Op::float_fma:
    case Op::convert:
      return compute_float(node, operands);
    default:
      return node.value;
  }
}

std::optional<Interval> compute_range(const Node& node, const std::vector<Interval>& operands) {
  constexpr Interval unknown{0, 1};
  const Interval a = operands[0], b = operands.size() < 2 ? a : operands[1];
  const auto is_point = [](Interval range) { return range.low == range.high; };
  if (node.op == Op::search) return Interval{b.low, std::max(b.high, operands[2].high + 1)};
  if (node.op == Op::meets || node.op == Op::all || node.op == Op::any) return unknown;
  if (std::ranges::all_of(operands, is_point)) return range_at_corners(node, operands);
  switch (node.op) {
    case Op::select:
      return Interval{std::min(b.low, operands[2].low), std::max(b.high, operands[2].high)};
    case Op::equal:
      return (a & b).empty() ? Interval{} : unknown;
    case Op::corner: {
      const Interval common = a & Interval{b.low, operands[2].high};
      return Interval{common == a, !common.empty()};
    }
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise_range(node.op, a, b);
    case Op::remainder: {
      const Integer most = std::max<Integer>(largest_magnitude(b) - 1, 0);
      return Interval{std::clamp<Integer>(a.low, -most, 0), std::clamp<Integer>(a.high, 0, most)};
    }
    case Op::divide:
      if (b.contains(0)) return Interval{a.low >= 0 && b.low >= 0 ? 0 : -largest_magnitude(a), largest_magnitude(a)};
      break;
    case Op::float_divide:
      if (b.low < 0 && b.high >= 0) return ordered_keys(node.format);
      break;
    case Op::float_fma:
      for (const Interval& operand : operands)
        if ((operand & finite_keys(node.format)) != operand) return ordered_keys(node.format);
      break;
    default:
      break;
  }
  return range_at_corners(node, operands);
}

}  // namespace sluice::floats
