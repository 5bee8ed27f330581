// Turns terms into diagrams, one for each bit.
#pragma once

#include "libraries/constraints/diagrams/sums.hpp"

namespace sluice::floats::sv {

class Circuits {
 public:
  Circuits(Terms& terms, const Layout& layout, Diagrams& diagrams)
      : terms_(terms), layout_(layout), diagrams_(diagrams), sums_(terms, layout, diagrams) {}

  /// It has no float arithmetic.
  Diagram condition(Term term) { return word(term)[0]; }

 private:
  /// From the lowest bit up.
  using Word = std::vector<Diagram>;

  const Word& word(Term root);
  std::optional<Word> shortcut(Term term);
  Diagram by_cases(Term comparison, Term variable, int bits_left, Bits value);
  Word from_operands(const Node& node);
  Word variable(const Node& node);
  Word bitwise(Op op, const Word& a, const Word& b);
  Word selected(Diagram test, const Word& then, const Word& otherwise);
  Word inverted(Word a);
  Word sum(const Word& a, const Word& b, Diagram carry);
  Word product(const Word& a, const Word& b);
  Word division(Op op, const Word& a, const Word& b);
  Word shifted(Op op, Word a, const Word& count);
  Diagram compared(Op op, const Word& a, const Word& b);

  Terms& terms_;
  const Layout& layout_;
  Diagrams& diagrams_;
  Sums sums_;
  std::unordered_map<Term, Word> words_;
};

}  // namespace sluice::floats::sv
