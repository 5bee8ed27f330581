// Which products and quotients of variables a diagram can hold. These rules are part of the stream.
#pragma once

#include "libraries/constraints/terms/terms.hpp"

namespace sluice::floats::sv {

inline bool is_comparison(Op op) { return op == Op::equal || op == Op::less || op == Op::signed_less; }

struct Products {
  /// The variables, as terms, whose values are tried one by one, which leaves only constant factors and divisors.
  std::vector<Term> tried{};
  bool are_too_wide = false;  ///< The comparison has to be checked after the draw
};

/// Those within one comparison.
Products products_in(const Terms& terms, Term comparison);

/// Whether a condition has a product or a quotient of wide variables, even one whose factors can be tried.
bool has_wide_product(const Terms& terms, Term condition);

/// Whether a condition has products that are too wide, or float arithmetic.
bool needs_checking(const Terms& terms, Term condition);

}  // namespace sluice::floats::sv
