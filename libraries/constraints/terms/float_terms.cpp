#include "libraries/constraints/terms/float_terms.hpp"

#include <algorithm>

namespace sluice::floats::sv {

Term FloatTerms::is_nan(Term x) {
  if (!numbers::has_nan(format_)) return Terms::no;
  if (!numbers::has_negative_zero(format_)) return terms_.equal(x, constant(numbers::quiet_nan(format_)));
  const Bits last_number = numbers::max_finite(format_) + (numbers::has_infinity(format_) ? 1 : 0);
  return terms_.less(terms_.constant(last_number, format_.bits - 1), magnitude(x), false);
}

Term FloatTerms::is_finite(Term x) {
  if (!numbers::has_infinity(format_)) return terms_.invert(is_nan(x));
  return terms_.invert(terms_.equal(exponent(x), terms_.ones(format_.exponent_bits)));
}

Term FloatTerms::is_among(Term x, numbers::Encodings encodings) {
  if (encodings.first == encodings.last) return terms_.equal(x, constant(encodings.first));
  return terms_.both(terms_.at_most(constant(encodings.first), x, false),
                     terms_.at_most(x, constant(encodings.last), false));
}

Term FloatTerms::is_below(Term a, Term b) {
  const Term if_negative = terms_.implies(sign(b), terms_.less(magnitude(b), magnitude(a), false));
  const Term if_positive = terms_.both(terms_.invert(sign(b)), terms_.less(magnitude(a), magnitude(b), false));
  return terms_.select(sign(a), if_negative, if_positive);
}

Term FloatTerms::less(Term a, Term b) {
  return terms_.all(std::vector{are_ordered(a, b), terms_.invert(are_both_zero(a, b)), is_below(a, b)});
}

Term FloatTerms::equal(Term a, Term b) {
  return terms_.both(are_ordered(a, b), terms_.either(terms_.equal(a, b), are_both_zero(a, b)));
}

Term FloatTerms::negate(Term x) {
  const Term flipped = terms_.concat(terms_.invert(sign(x)), magnitude(x));
  return numbers::has_negative_zero(format_) ? flipped : terms_.select(terms_.is_zero(magnitude(x)), x, flipped);
}

Term FloatTerms::extreme(bool is_min, Term a, Term b) {
  const Term chosen = terms_.select(is_below(a, b), is_min ? a : b, is_min ? b : a);
  return terms_.select(are_ordered(a, b), chosen, constant(numbers::quiet_nan(format_)));
}

Term FloatTerms::ulps(Term x, Term signed_steps) {
  const int wide = std::min(std::max(format_.bits, terms_.width(signed_steps)) + 1, Terms::word_bits);
  const Term size = terms_.resize(magnitude(x), wide, false);
  const Term start = terms_.select(sign(x), terms_.negate(size), size);
  const Term end = terms_.make(Op::add, start, terms_.resize(signed_steps, wide, true));
  const Term end_size = terms_.select(terms_.top_bit(end), terms_.negate(end), end);
  const Term largest = terms_.constant(numbers::max_finite(format_), wide);
  const Term stopped = terms_.select(terms_.less(largest, end_size, false), largest, end_size);
  const Term number = terms_.concat(terms_.top_bit(end), terms_.slice(stopped, 0, format_.bits - 1));
  return terms_.select(is_nan(x), constant(numbers::quiet_nan(format_)), number);
}

Term FloatTerms::rounded(FloatOperation::Kind kind, const Format& from, std::vector<Term> operands, Term mode) {
  operands.push_back(terms_.resize(mode, mode_bits, false));
  return terms_.make({Op::rounded, 0, std::move(operands), terms_.number_of({kind, format_, from})});
}

Term FloatTerms::from_integer(Term x, bool is_signed) {
  const Term wide = terms_.resize(x, terms_.width(x) < 64 ? 64 : Terms::word_bits, is_signed);
  return terms_.make({Op::from_integer, format_.bits, {wide}, terms_.number_of({.format = format_})});
}

Term FloatTerms::to_integer(Term x, int width) {
  const Term wide = terms_.make({Op::to_integer, Terms::word_bits, {x}, terms_.number_of({.format = format_})});
  return terms_.resize(wide, width, true);
}

}  // namespace sluice::floats::sv
