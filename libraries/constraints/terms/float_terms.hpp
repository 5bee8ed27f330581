// The fields, classes and order of a format's encodings, as terms. Only arithmetic has operations of its own.
#pragma once

#include "libraries/constraints/terms/terms.hpp"

namespace sluice::floats::sv {

inline constexpr int mode_bits = 6;
inline constexpr int flag_bits = 5;

class FloatTerms {
 public:
  FloatTerms(Terms& terms, const Format& format) : terms_(terms), format_(format) {}

  Term constant(Bits bits) { return terms_.constant(bits, format_.bits); }
  Term sign(Term x) { return terms_.top_bit(x); }
  Term exponent(Term x) { return terms_.slice(x, format_.mantissa_bits(), format_.exponent_bits); }
  Term mantissa(Term x) { return terms_.slice(x, 0, format_.mantissa_bits()); }

  Term is_nan(Term x);
  Term is_finite(Term x);
  Term is_among(Term x, numbers::Encodings encodings);

  /// IEEE's: false if either is NaN, and the two zeros are equal.
  Term less(Term a, Term b);
  Term equal(Term a, Term b);
  Term at_most(Term a, Term b) { return terms_.either(less(a, b), equal(a, b)); }

  /// These give the bits of their namesakes in numbers/.
  Term negate(Term x);
  Term abs(Term x) { return terms_.select(sign(x), negate(x), x); }
  Term extreme(bool is_min, Term a, Term b);
  Term ulps(Term x, Term signed_steps);

  /// The `Op::rounded`. Its operands are of the format `from`.
  Term rounded(FloatOperation::Kind kind, const Format& from, std::vector<Term> operands, Term mode);
  Term result(Term rounded) { return terms_.make({Op::result, format_.bits, {rounded}}); }
  Term from_integer(Term x, bool is_signed);
  Term to_integer(Term x, int width);

 private:
  Term magnitude(Term x) { return terms_.slice(x, 0, format_.bits - 1); }
  Term are_ordered(Term a, Term b) { return terms_.invert(terms_.either(is_nan(a), is_nan(b))); }
  Term are_both_zero(Term a, Term b) { return terms_.both(terms_.is_zero(magnitude(a)), terms_.is_zero(magnitude(b))); }
  /// With -0 below +0.
  Term is_below(Term a, Term b);

  Terms& terms_;
  Format format_;
};

}  // namespace sluice::floats::sv
