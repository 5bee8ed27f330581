// IEEE arithmetic and comparison, built from the graph's operations on keys.
#pragma once

#include "libraries/constraints/ir/graph.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats {

/// The value of an expression. NaN travels beside the key, so that the key stays monotone and can be solved for.
struct Number {
  std::optional<Format> format{};  ///< None for an integer
  Id key = Graph::zero;            ///< Never a NaN's key
  Id is_nan = Graph::no;
  Id encoding = Graph::zero;  ///< `key`, or the NaN's own key
  Id is_missing = Graph::no;  ///< An element past its array's size, or an integer divided by zero
};

/// What a comparison asks.
enum class Relation { less, at_most, equal, unequal };

class Arithmetic {
 public:
  explicit Arithmetic(Graph& graph) : graph_(graph) {}

  static Number integer(Id value, Id is_missing = Graph::no) {
    return {std::nullopt, value, Graph::no, value, is_missing};
  }
  /// From any key of the type, NaNs included.
  Number encoded(const ScalarType& type, Id key, Id is_missing = Graph::no);

  Number convert(const Number& x, const Format& to);
  /// An integer keeps its low bits. A float rounds to nearest and saturates.
  Number to_integer(const Number& x, const ScalarType& to);

  /// The operands of these five are all integers, or all of one format.
  Number negate(const Number& x);
  Number abs(const Number& x);
  Number select(Id condition, const Number& then, const Number& otherwise);
  Number extreme(Op min_or_max, const Number& a, const Number& b);
  Number apply(Op op, const std::vector<Number>& operands);

  Number ulps(const Number& x, const Number& steps);
  Number sign(const Number& x);
  Number exponent(const Number& x);
  Number mantissa(const Number& x);

  /// Exact, whatever the two types are. False if either side is missing.
  Id compare(Relation relation, const Number& a, const Number& b);

 private:
  Number computed(const Format& format, Id key, Id is_nan, Id is_missing);
  Number apply_to_floats(Op op, const std::vector<Number>& operands);
  Id invalid(Op op, const std::vector<Number>& operands);
  Id negated_key(const Format& format, Id key);
  Id magnitude(const Number& x);
  Id ordinal(const Number& x);
  Id ordinal_in(const Format& format, const Number& x, numbers::Rounding rounding);
  Id ordered(Relation relation, const Number& a, const Number& b);

  Graph& graph_;
};

}  // namespace sluice::floats
