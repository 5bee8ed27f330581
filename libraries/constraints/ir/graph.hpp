// Expressions over integers, shared and simplified as they are built. Each node knows the range of its values.
// Ids count up as nodes are made, and order the terms of a sum. So the order of building can change the kernel.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <unordered_map>

#include "libraries/constraints/ir/keys.hpp"
#include "libraries/constraints/ir/operations.hpp"
#include "libraries/constraints/ir/tuning.hpp"

namespace sluice::floats {

using Id = int;

struct Node {
  Op op = Op::constant;
  std::vector<Id> operands{};
  Integer value = 0;
  Format format{};
  ScalarType from{};

  Interval range{};
  bool overflows = false;  ///< It, or an operand, may need more than 128 bits; `range` then says nothing
  int last = -1;           ///< The latest slot that it depends on
  int before_last = -1;    ///< The latest but one
  int height = 1;
};

/// What a node computes from its operands' values. Nothing if that overflows.
std::optional<Integer> compute(const Node& node, const std::vector<Integer>& operands);
/// An interval that holds all that it computes from operands in those ranges. Nothing if that may overflow.
std::optional<Interval> compute_range(const Node& node, const std::vector<Interval>& operands);

/// Bounds the time and memory that one file may take to compile.
class Budget {
 public:
  /// An error for the user, which `compile` puts into words.
  struct Spent {};
  void spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ > max_compile_steps) throw Spent{};
  }

 private:
  std::size_t steps_ = 0;
};

/// A sum of nodes, each times a coefficient, and a constant.
struct Linear {
  std::map<Id, Integer> terms;
  Integer constant = 0;
};

class Graph {
 public:
  /// The numbers 0 and 1.
  static constexpr Id zero = 0;
  static constexpr Id one = 1;
  /// The conditions that never and always hold.
  static constexpr Id no = zero;
  static constexpr Id yes = one;

  Graph();

  const Node& operator[](Id id) const { return nodes_[id]; }
  Budget& budget() const { return budget_; }
  std::optional<Integer> constant_value(Id id) const;

  Id constant(Integer value) { return leaf(Op::constant, value, {value, value}); }
  /// A slot may have several nodes, which assume different ranges.
  Id variable(int slot, Interval range) { return leaf(Op::variable, slot, range); }
  Id leaf(Op op, Integer value, Interval range);
  Id make(Node node);
  Id make(Op op, std::vector<Id> operands) { return make({.op = op, .operands = std::move(operands)}); }

  Id add(Id a, Id b) { return make(Op::add, {a, b}); }
  Id offset(Id a, Integer by) { return add(a, constant(by)); }
  Id subtract(Id a, Id b) { return make(Op::subtract, {a, b}); }
  Id min(Id a, Id b) { return make(Op::min, {a, b}); }
  Id max(Id a, Id b) { return make(Op::max, {a, b}); }
  /// `min` or `max` of one or more, as a balanced tree.
  Id extreme(Op op, std::span<const Id> ids);
  Id clamp(Id a, Interval to) { return min(max(a, constant(to.low)), constant(to.high)); }
  Id select(Id condition, Id then, Id otherwise) { return make(Op::select, {condition, then, otherwise}); }
  /// The number 1 where a condition holds, else 0.
  Id one_if(Id condition) { return select(condition, one, zero); }
  Id at_most(Id a, Id b) { return make(Op::at_most, {a, b}); }
  Id less(Id a, Id b) { return at_most(offset(a, 1), b); }
  Id equal(Id a, Id b) { return make(Op::equal, {a, b}); }
  Id within(Id a, Interval in) { return all({at_most(constant(in.low), a), at_most(a, constant(in.high))}); }
  Id negation(Id a) { return make(Op::negation, {a}); }
  Id all(std::vector<Id> conditions) { return make(Op::all, std::move(conditions)); }
  Id any(std::vector<Id> conditions) { return make(Op::any, std::move(conditions)); }
  /// One of `ordinal`, `lowest_key` and `highest_key`; nothing where the type's keys are its ordinals.
  Id across_zero(Op op, const ScalarType& type, Id a) { return has_two_zeros(type) ? make(op, {a}) : a; }

  /// Builds an expression again, from the leaves up, with what `replacement` gives for some of its nodes.
  Id rebuild(Id id, const std::function<std::optional<Id>(Id)>& replacement);
  Id substitute(Id id, int slot, Id value);
  /// For an expression of one variable. What overflows saturates.
  Integer evaluate(Id id, Integer variable) const;

  /// `a - b`. Nothing if a coefficient overflows.
  std::optional<Linear> difference(Id a, Id b) const;
  Id sum(const Linear& linear);

 private:
  std::optional<Id> simplified(Node& node);
  std::optional<Id> simplified_arithmetic(Node& node);
  std::optional<Id> simplified_at_most(Id left, Id right);
  std::optional<Id> simplified_junction(Node& node);
  std::optional<Id> simplified_negation(Id operand);
  std::optional<Id> simplified_across_zero(const Node& node);
  std::optional<Id> find(const Node& node, std::size_t hash) const;
  Id insert(Node node, std::size_t hash);
  bool accumulate(Linear& into, Id id, Integer factor) const;

  mutable Budget budget_;
  std::deque<Node> nodes_;  ///< A deque, so that references outlive later insertions
  std::unordered_multimap<std::size_t, Id> by_hash_;
  std::unordered_map<Id, Id> negations_;
};

}  // namespace sluice::floats
