// Comparisons of sums, built level by level from the partial sums. Adders would pass through far larger diagrams.
#pragma once

#include <map>

#include "libraries/constraints/diagrams/diagrams.hpp"
#include "libraries/constraints/syntax/syntax.hpp"

namespace sluice::floats::sv {

/// Where a variable's bits stand in the diagrams, from the lowest bit up.
struct Levels {
  std::vector<int> of_bits{};
  /// Its top level then holds the opposite of its sign, so that solutions ascend by value.
  bool is_signed = false;

  bool operator==(const Levels&) const = default;
};

struct Layout {
  struct Bit {
    int level, variable, bit;

    bool operator==(const Bit&) const = default;
  };

  std::unordered_map<int, Levels> levels{};  ///< By variable
  std::vector<Bit> bits{};                   ///< By level

  const Levels& at(int variable) const { return levels.at(variable); }
  /// Of all their bits, ascending.
  std::vector<int> levels_of(const std::vector<int>& variables) const;
  bool operator==(const Layout&) const = default;
};

class Sums {
 public:
  Sums(const Terms& terms, const Layout& layout, Diagrams& diagrams)
      : terms_(terms), layout_(layout), diagrams_(diagrams) {}

  /// Nothing unless both sides are sums of bits with constant weights.
  std::optional<Diagram> comparison(const Node& node);
  /// The bits of such a sum modulo a constant, likewise.
  std::optional<std::vector<Diagram>> remainder(const Node& node);

 private:
  /// A constant, plus a weight for each level that is 1. A term's sum equals it but for multiples of 2^width.
  struct Sum {
    std::map<int, Integer> weights{};
    Integer constant = 0;

    void add(const Sum& other, Integer factor);
    Integer least() const;
    Integer most() const;
  };
  class Builder;

  std::optional<Sum> sum_of(Term term, int depth);
  std::optional<Sum> bits_of_variable(Term variable, int low, int count) const;
  /// The term's very value, if its sum does not wrap.
  std::optional<Sum> exact_sum(Term term, bool is_signed, int depth);
  Diagram is_below(const Sum& sum, Integer modulus, Integer bound);

  const Terms& terms_;
  const Layout& layout_;
  Diagrams& diagrams_;
};

}  // namespace sluice::floats::sv
