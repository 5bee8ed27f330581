// Expressions over words of a fixed width, which wrap. They are shared and simplified as they are built, so two that
// are written alike are one. A condition is a word of one bit, and a float is its encoding.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::floats::sv {

using numbers::Bits;
using numbers::Format;
using Term = int;

enum class Op {
  constant,  ///< `value`, with zeros above it
  variable,  ///< Number `value`
  add,
  subtract,
  multiply,
  divide,     ///< Unsigned. By zero it gives all ones
  remainder,  ///< Unsigned. By zero it gives the dividend
  bit_and,
  bit_or,
  bit_xor,
  bit_not,
  shift_left,  ///< The count is unsigned, and of any width
  shift_right,
  signed_shift_right,
  equal,
  less,
  signed_less,
  select,
  slice,   ///< From bit `value` up
  concat,  ///< The upper part, then the lower
  zero_extend,
  sign_extend,
  rounded,       ///< The float operation `value`, on its operands and then a mode. Only the next three read it
  result,        ///< Its encoding
  flags,         ///< Its exceptions
  tail,          ///< What its rounding dropped: see numbers/rounded.hpp
  from_integer,  ///< The float nearest to a signed word, in the format of the operation `value`
  to_integer,    ///< The integer nearest to such a float, with ties away from zero
};

struct FloatOperation {
  enum class Kind { add, subtract, multiply, divide, sqrt, fma, convert };

  Kind kind = Kind::convert;
  Format format{};
  Format from{};  ///< That of the operands

  bool operator==(const FloatOperation&) const = default;
};

struct Node {
  Op op = Op::constant;
  int width = 0;
  std::vector<Term> operands{};
  Bits value = 0;

  bool operator==(const Node&) const = default;
};

/// A file has passed a limit of time or memory.
struct TooLarge {};

class Terms {
 public:
  static constexpr Term no = 0;
  static constexpr Term yes = 1;
  /// Constants are worked out up to this width, and the device computes no wider word.
  static constexpr int word_bits = 128;

  Terms();

  const Node& operator[](Term term) const { return nodes_[term]; }
  int width(Term term) const { return nodes_[term].width; }
  std::optional<Bits> constant_value(Term term) const;
  /// Its number, if the term is just a variable.
  std::optional<int> variable_number(Term term) const;
  /// Throws TooLarge once a file has cost too much.
  void spend(std::size_t steps) const;

  Term make(Node node);
  /// For an operation that is as wide as its first operand, or is a comparison.
  Term make(Op op, Term a, Term b);
  Term constant(Bits value, int width) { return make({Op::constant, width, {}, value & numbers::low_bits(width)}); }
  Term zero(int width) { return constant(0, width); }
  Term ones(int width) { return resize(yes, width, true); }
  Term variable(int number, int width) { return make({Op::variable, width, {}, static_cast<Bits>(number)}); }

  Term invert(Term a) { return make({Op::bit_not, width(a), {a}}); }
  Term negate(Term a) { return make(Op::subtract, zero(width(a)), a); }
  Term both(Term a, Term b) { return make(Op::bit_and, a, b); }
  Term either(Term a, Term b) { return make(Op::bit_or, a, b); }
  Term implies(Term a, Term b) { return either(invert(a), b); }
  Term equal(Term a, Term b) { return make(Op::equal, a, b); }
  Term less(Term a, Term b, bool is_signed) { return make(is_signed ? Op::signed_less : Op::less, a, b); }
  Term at_most(Term a, Term b, bool is_signed) { return invert(less(b, a, is_signed)); }
  Term is_zero(Term a) { return equal(a, zero(width(a))); }
  Term select(Term condition, Term a, Term b) { return make({Op::select, width(a), {condition, a, b}}); }
  Term slice(Term a, int low, int count) { return make({Op::slice, count, {a}, static_cast<Bits>(low)}); }
  Term top_bit(Term a) { return slice(a, width(a) - 1, 1); }
  Term concat(Term upper, Term lower) { return make({Op::concat, width(upper) + width(lower), {upper, lower}}); }
  /// Extends, or keeps the low bits.
  Term resize(Term a, int to, bool is_signed);
  /// One or more terms under an associative operation, as a balanced tree.
  Term reduce(Op op, std::span<const Term> terms);
  Term all(std::span<const Term> conditions) { return conditions.empty() ? yes : reduce(Op::bit_and, conditions); }
  Term any(std::span<const Term> conditions) { return conditions.empty() ? no : reduce(Op::bit_or, conditions); }

  /// For the `value` of a float operation's node.
  Bits number_of(const FloatOperation& operation);
  const FloatOperation& float_operation(const Node& node) const { return float_operations_[node.value]; }

  /// Each of the terms that `root` is made of, once, with operands before their users.
  std::vector<Term> parts(Term root) const;
  /// The variables in a term, in ascending order.
  std::vector<int> support(Term root) const;

  using Replacements = std::unordered_map<Term, Term>;
  /// Builds a term again, with those in `done` replaced. It adds what it builds to them.
  Term rebuild(Term root, Replacements& done);

 private:
  // fold.cpp
  std::optional<Term> folded(const Node& node);
  std::optional<Term> folded_float(const Node& node);

  // simplify.cpp
  std::optional<Term> simplified(const Node& node);
  std::optional<Term> simplified_arithmetic(Op op, Term a, Term b);
  std::optional<Term> simplified_logic(Op op, Term a, Term b);
  std::optional<Term> simplified_shift(Op op, Term a, Term count);
  std::optional<Term> simplified_comparison(Op op, Term a, Term b);
  std::optional<Term> simplified_slice(Term a, int low, int count);
  std::optional<Term> exponent_of(Term power_of_two);

  std::deque<Node> nodes_;  ///< A deque, so that references outlive later insertions
  std::unordered_multimap<std::size_t, Term> by_hash_;
  std::vector<FloatOperation> float_operations_;
  mutable std::size_t steps_ = 0;
};

}  // namespace sluice::floats::sv
