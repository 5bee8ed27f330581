#include "libraries/constraints/ir/number.hpp"

#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats {
namespace {

using numbers::Rounding;

constexpr Format f32 = ScalarType::floating(8, 23), f64 = ScalarType::floating(11, 52);
constexpr ScalarType any_integer = ScalarType::signed_integer(64);

std::vector<Id> each(const std::vector<Number>& numbers, Id Number::*part) {
  std::vector<Id> parts;
  parts.reserve(numbers.size());
  for (const Number& number : numbers) parts.push_back(number.*part);
  return parts;
}

/// The keys of `from` that do not overflow in `to`, which has no infinity.
Interval convertible_keys(const std::optional<Format>& from, const Format& to) {
  const Interval keys{0, from ? ordered_keys(*from).high : Integer{1} << 64};
  const Integer top = first_passing(keys,
                                    [&](Integer key) {
                                      return numbers::is_nan(
                                          to, from ? numbers::convert(to, *from, key) : numbers::from_integer(to, key));
                                    }) -
                      1;
  return {from && has_two_zeros(*from) ? ~top : -top, top};
}

}  // namespace

Number Arithmetic::encoded(const ScalarType& type, Id key, Id is_missing) {
  if (!type.is_float()) return integer(key, is_missing);
  const Interval ordered = ordered_keys(type);
  return {type, graph_.clamp(key, ordered), graph_.negation(graph_.within(key, ordered)), key, is_missing};
}

Number Arithmetic::computed(const Format& format, Id key, Id is_nan, Id is_missing) {
  const Id encoding = graph_.select(is_nan, graph_.constant(key_of(format, numbers::quiet_nan(format))), key);
  if (!numbers::has_nan(format)) return {format, encoding, Graph::no, encoding, is_missing};
  return {format, key, is_nan, encoding, is_missing};
}

Number Arithmetic::convert(const Number& x, const Format& to) {
  if (x.format == to) return x;
  Id key = x.key, is_nan = x.is_nan;
  if (!numbers::has_infinity(to) && numbers::has_nan(to)) {
    const Interval convertible = convertible_keys(x.format, to);
    is_nan = graph_.any({is_nan, graph_.negation(graph_.within(key, convertible))});
    key = graph_.clamp(key, convertible);
  }
  key = graph_.make({Op::convert, {key}, static_cast<int>(Rounding::nearest), to, x.format.value_or(any_integer)});
  return computed(to, key, is_nan, x.is_missing);
}

Number Arithmetic::to_integer(const Number& x, const ScalarType& to) {
  if (x.format) {
    const Id nearest = graph_.make({.op = Op::to_integer, .operands = {x.key}, .from = *x.format});
    return integer(graph_.select(x.is_nan, Graph::zero, graph_.clamp(nearest, all_keys(to))), x.is_missing);
  }
  const Id mask = graph_.constant(static_cast<Integer>(numbers::low_bits(to.bits)));
  const Id wrapped = graph_.make(Op::bit_and, {graph_.offset(x.key, -lowest_value(to)), mask});
  return integer(graph_.offset(wrapped, lowest_value(to)), x.is_missing);
}

Id Arithmetic::negated_key(const Format& format, Id key) {
  return graph_.subtract(graph_.constant(has_two_zeros(format) ? -1 : 0), key);
}

Number Arithmetic::negate(const Number& x) {
  if (!x.format) return integer(graph_.subtract(Graph::zero, x.key), x.is_missing);
  return computed(*x.format, negated_key(*x.format, x.key), x.is_nan, x.is_missing);
}

Number Arithmetic::abs(const Number& x) {
  const Id key = graph_.select(graph_.less(x.key, Graph::zero), graph_.max(negate(x).key, Graph::zero),
                               graph_.max(x.key, Graph::zero));
  return x.format ? computed(*x.format, key, x.is_nan, x.is_missing) : integer(key, x.is_missing);
}

Number Arithmetic::select(Id condition, const Number& then, const Number& otherwise) {
  const auto flag = [&](Id Number::*part) {
    return graph_.any({graph_.all({condition, then.*part}), graph_.all({graph_.negation(condition), otherwise.*part})});
  };
  return {then.format, graph_.select(condition, then.key, otherwise.key), flag(&Number::is_nan),
          graph_.select(condition, then.encoding, otherwise.encoding), flag(&Number::is_missing)};
}

Number Arithmetic::extreme(Op min_or_max, const Number& a, const Number& b) {
  const Id key = graph_.make(min_or_max, {a.key, b.key}), is_missing = graph_.any({a.is_missing, b.is_missing});
  return a.format ? computed(*a.format, key, graph_.any({a.is_nan, b.is_nan}), is_missing) : integer(key, is_missing);
}

Number Arithmetic::apply(Op op, const std::vector<Number>& operands) {
  if (operands[0].format) return apply_to_floats(op, operands);
  const Number &a = operands[0], &b = operands[1];
  const Id undefined = op == Op::divide || op == Op::remainder         ? graph_.equal(b.key, Graph::zero)
                       : op == Op::shift_left || op == Op::shift_right ? graph_.less(b.key, Graph::zero)
                                                                       : Graph::no;
  return integer(graph_.make(op, {a.key, b.key}), graph_.any({a.is_missing, b.is_missing, undefined}));
}

Number Arithmetic::apply_to_floats(Op op, const std::vector<Number>& operands) {
  const Format format = operands[0].format.value_or(f64);
  if (!numbers::has_infinity(format)) {
    // These formats are so narrow that rounding twice gives the same bits, and overflow becomes a range of the result.
    std::vector<Number> widened;
    widened.reserve(operands.size());
    for (const Number& operand : operands) widened.push_back(convert(operand, op == Op::float_fma ? f64 : f32));
    return convert(apply_to_floats(op, widened), format);
  }
  std::vector<Id> keys = each(operands, &Number::key), nans = each(operands, &Number::is_nan);
  nans.push_back(invalid(op, operands));
  if (op == Op::float_sqrt) keys[0] = graph_.max(keys[0], graph_.constant(-1));
  return computed(format, graph_.make({.op = op, .operands = keys, .format = format}), graph_.any(nans),
                  graph_.any(each(operands, &Number::is_missing)));
}

/// When the operation makes a NaN out of numbers.
Id Arithmetic::invalid(Op op, const std::vector<Number>& operands) {
  Graph& g = graph_;
  const Interval finite = finite_keys(operands[0].format.value_or(f64));
  const auto negative = [&](Id x) { return g.less(x, Graph::zero); };
  const auto zero = [&](Id x) { return g.within(x, {-1, 0}); };
  const auto plus_infinity = [&](Id x) { return g.less(g.constant(finite.high), x); };
  const auto minus_infinity = [&](Id x) { return g.less(x, g.constant(finite.low)); };
  const auto infinite = [&](Id x) { return g.any({plus_infinity(x), minus_infinity(x)}); };

  const Id a = operands[0].key;
  if (op == Op::float_sqrt) return g.less(a, g.constant(-1));
  const Id b = operands[1].key;
  if (op == Op::float_add)
    return g.any({g.all({plus_infinity(a), minus_infinity(b)}), g.all({minus_infinity(a), plus_infinity(b)})});
  if (op == Op::float_divide) return g.any({g.all({zero(a), zero(b)}), g.all({infinite(a), infinite(b)})});
  const Id bad_product = g.any({g.all({zero(a), infinite(b)}), g.all({infinite(a), zero(b)})});
  if (op == Op::float_multiply) return bad_product;
  const Id c = operands[2].key;
  const Id signs_differ =
      g.any({g.all({negative(a), g.negation(negative(b))}), g.all({g.negation(negative(a)), negative(b)})});
  const Id opposed =
      g.any({g.all({signs_differ, plus_infinity(c)}), g.all({g.negation(signs_differ), minus_infinity(c)})});
  return g.any({bad_product, g.all({g.any({infinite(a), infinite(b)}), opposed})});
}

Id Arithmetic::ordinal(const Number& x) { return x.format ? graph_.across_zero(Op::ordinal, *x.format, x.key) : x.key; }

Number Arithmetic::ulps(const Number& x, const Number& steps) {
  const Format format = x.format.value_or(f64);
  const Integer top = finite_keys(format).high;
  const Id place = graph_.clamp(graph_.add(ordinal(x), steps.key), {-top, top});
  return computed(format, graph_.across_zero(Op::highest_key, format, place), x.is_nan,
                  graph_.any({x.is_missing, steps.is_missing}));
}

Id Arithmetic::magnitude(const Number& x) {
  const Format format = x.format.value_or(f64);
  const Id code =
      graph_.select(graph_.less(x.encoding, Graph::zero), graph_.max(negated_key(format, x.encoding), Graph::zero),
                    graph_.max(x.encoding, Graph::zero));
  return has_two_zeros(format) ? code : graph_.select(x.is_nan, Graph::zero, code);
}

Number Arithmetic::sign(const Number& x) {
  const Id nan_is_negative = has_two_zeros(x.format.value_or(f64)) ? Graph::no : x.is_nan;
  const Id negative = graph_.any({graph_.less(x.encoding, Graph::zero), nan_is_negative});
  return integer(graph_.one_if(negative), x.is_missing);
}

Number Arithmetic::exponent(const Number& x) {
  const Id shift = graph_.constant(x.format.value_or(f64).mantissa_bits());
  return integer(graph_.make(Op::shift_right, {magnitude(x), shift}), x.is_missing);
}

Number Arithmetic::mantissa(const Number& x) {
  const Id mask = graph_.constant(static_cast<Integer>(numbers::low_bits(x.format.value_or(f64).mantissa_bits())));
  return integer(graph_.make(Op::bit_and, {magnitude(x), mask}), x.is_missing);
}

Id Arithmetic::ordinal_in(const Format& format, const Number& x, Rounding rounding) {
  if (x.format == format) return ordinal(x);
  if (x.format && holds(format, *x.format)) rounding = Rounding::nearest;
  const Id key =
      graph_.make({Op::convert, {x.key}, static_cast<int>(rounding), format, x.format.value_or(any_integer)});
  return graph_.make(Op::ordinal, {key});
}

Id Arithmetic::ordered(Relation relation, const Number& a, const Number& b) {
  // A side of another type is rounded outward into the format of the side drawn later, which can then be solved for.
  Id a_high = ordinal(a), a_low = a_high, b_high = ordinal(b), b_low = b_high;
  if (a.format != b.format) {
    const bool in_a = !b.format || (a.format && graph_[a.key].last > graph_[b.key].last);
    Format format = (in_a ? a : b).format.value_or(f64);
    if (!numbers::has_infinity(format)) format = f32;
    a_low = ordinal_in(format, a, Rounding::down), a_high = ordinal_in(format, a, Rounding::up);
    b_low = ordinal_in(format, b, Rounding::down), b_high = ordinal_in(format, b, Rounding::up);
  }
  if (relation == Relation::less) return graph_.less(a_low, b_high);
  if (relation == Relation::at_most) return graph_.at_most(a_high, b_low);
  if (a_low == a_high && b_low == b_high) return graph_.equal(a_low, b_low);
  return graph_.all({graph_.at_most(a_high, b_low), graph_.at_most(b_high, a_low)});
}

Id Arithmetic::compare(Relation relation, const Number& a, const Number& b) {
  const Id holds = graph_.all({graph_.negation(a.is_nan), graph_.negation(b.is_nan), ordered(relation, a, b)});
  return graph_.all({graph_.negation(a.is_missing), graph_.negation(b.is_missing),
                     relation == Relation::unequal ? graph_.negation(holds) : holds});
}

}  // namespace sluice::floats
