#include "libraries/constraints/diagrams/circuits.hpp"

#include <algorithm>
#include <stdexcept>

#include "libraries/constraints/diagrams/products.hpp"

namespace sluice::floats::sv {

/// Operands come first, without recursion, and only where there is no shortcut.
const Circuits::Word& Circuits::word(Term root) {
  for (std::vector<std::pair<Term, bool>> stack{{root, false}}; !stack.empty();) {
    const auto [term, is_ready] = stack.back();
    stack.pop_back();
    if (words_.contains(term)) continue;
    diagrams_.effort().spend(1 + terms_.width(term) / 4);
    if (is_ready) {
      words_.emplace(term, from_operands(terms_[term]));
    } else if (std::optional<Word> direct = shortcut(term)) {
      words_.emplace(term, std::move(*direct));
    } else {
      stack.emplace_back(term, true);
      for (const Term operand : terms_[term].operands) stack.emplace_back(operand, false);
    }
  }
  return words_.at(root);
}

std::optional<Circuits::Word> Circuits::shortcut(Term term) {
  const Node& node = terms_[term];
  if (node.op == Op::remainder) return sums_.remainder(node);
  if (!is_comparison(node.op)) return std::nullopt;
  if (const std::optional<Diagram> direct = sums_.comparison(node)) return Word{*direct};
  const std::vector<Term> tried = products_in(terms_, term).tried;
  return tried.empty() ? std::nullopt : std::optional(Word{by_cases(term, tried[0], terms_.width(tried[0]), 0)});
}

/// `value` holds the variable's upper bits.
Diagram Circuits::by_cases(Term comparison, Term variable, int bits_left, Bits value) {
  if (bits_left == 0) {
    Terms::Replacements fixed{{variable, terms_.constant(value, terms_.width(variable))}};
    return condition(terms_.rebuild(comparison, fixed));
  }
  const Diagram if_zero = by_cases(comparison, variable, bits_left - 1, value << 1);
  const Diagram if_one = by_cases(comparison, variable, bits_left - 1, value << 1 | 1);
  return diagrams_.choose(word(variable)[bits_left - 1], if_one, if_zero);
}

Circuits::Word Circuits::from_operands(const Node& node) {
  if (node.op == Op::variable) return variable(node);
  Word result(node.width, Diagrams::never);
  if (node.op == Op::constant) {
    for (int bit = 0; bit < std::min(node.width, Terms::word_bits); ++bit)
      result[bit] = (node.value >> bit & 1) != 0 ? Diagrams::always : Diagrams::never;
    return result;
  }
  const Word &a = words_.at(node.operands.front()), &b = words_.at(node.operands.back());
  switch (node.op) {
    case Op::add:
      return sum(a, b, Diagrams::never);
    case Op::subtract:
      return sum(a, inverted(b), Diagrams::always);
    case Op::multiply:
      return product(a, b);
    case Op::divide:
    case Op::remainder:
      return division(node.op, a, b);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise(node.op, a, b);
    case Op::bit_not:
      return inverted(a);
    case Op::shift_left:
    case Op::shift_right:
    case Op::signed_shift_right:
      return shifted(node.op, a, b);
    case Op::equal:
    case Op::less:
    case Op::signed_less:
      return {compared(node.op, a, b)};
    case Op::select:
      return selected(a[0], words_.at(node.operands[1]), b);
    case Op::slice:
      std::copy_n(a.begin() + static_cast<int>(node.value), node.width, result.begin());
      return result;
    case Op::concat:
      std::ranges::copy(a, std::ranges::copy(b, result.begin()).out);
      return result;
    case Op::zero_extend:
    case Op::sign_extend:
      result = a;
      result.resize(node.width, node.op == Op::sign_extend ? a.back() : Diagrams::never);
      return result;
    default:
      throw std::logic_error("float arithmetic has no diagram");
  }
}

Circuits::Word Circuits::variable(const Node& node) {
  const Levels& levels = layout_.at(static_cast<int>(node.value));
  Word bits;
  for (const int level : levels.of_bits) bits.push_back(diagrams_.bit(level));
  if (levels.is_signed) bits.back() = diagrams_.negation(bits.back());
  return bits;
}

Circuits::Word Circuits::bitwise(Op op, const Word& a, const Word& b) {
  Word result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    result[i] = op == Op::bit_and  ? diagrams_.both(a[i], b[i])
                : op == Op::bit_or ? diagrams_.either(a[i], b[i])
                                   : diagrams_.differ(a[i], b[i]);
  return result;
}

Circuits::Word Circuits::selected(Diagram test, const Word& then, const Word& otherwise) {
  diagrams_.effort().spend(then.size() / 4);
  Word result(then.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = diagrams_.choose(test, then[i], otherwise[i]);
  return result;
}

Circuits::Word Circuits::inverted(Word a) {
  for (Diagram& bit : a) bit = diagrams_.negation(bit);
  return a;
}

Circuits::Word Circuits::sum(const Word& a, const Word& b, Diagram carry) {
  diagrams_.effort().spend(a.size() / 4);
  Word result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Diagram differs = diagrams_.differ(a[i], b[i]);
    result[i] = diagrams_.differ(differs, carry);
    if (i + 1 < a.size()) carry = diagrams_.choose(differs, carry, a[i]);
  }
  return result;
}

Circuits::Word Circuits::product(const Word& a, const Word& b) {
  Word total(a.size(), Diagrams::never);
  for (std::size_t shift = 0; shift < b.size(); ++shift) {
    if (b[shift] == Diagrams::never) continue;
    Word row(a.size(), Diagrams::never);
    for (std::size_t i = shift; i < a.size(); ++i) row[i] = diagrams_.both(a[i - shift], b[shift]);
    total = sum(total, row, Diagrams::never);
  }
  return total;
}

/// Long division. What is left has one bit more than the operands.
Circuits::Word Circuits::division(Op op, const Word& a, const Word& b) {
  Word divisor = b, quotient(a.size()), rest(a.size() + 1, Diagrams::never);
  divisor.push_back(Diagrams::never);
  const Word complement = inverted(divisor);
  for (std::size_t bit = a.size(); bit-- > 0;) {
    rest.pop_back();
    rest.insert(rest.begin(), a[bit]);
    quotient[bit] = diagrams_.negation(compared(Op::less, rest, divisor));
    if (quotient[bit] != Diagrams::never) rest = selected(quotient[bit], sum(rest, complement, Diagrams::always), rest);
  }
  rest.pop_back();
  return op == Op::divide ? quotient : rest;
}

Circuits::Word Circuits::shifted(Op op, Word a, const Word& count) {
  const Diagram filler = op == Op::signed_shift_right ? a.back() : Diagrams::never;
  Diagram shifts_out = Diagrams::never;
  for (std::size_t bit = 0, by = 1; bit < count.size(); ++bit, by = std::min(2 * by, a.size())) {
    if (by == a.size()) {
      shifts_out = diagrams_.either(shifts_out, count[bit]);
      continue;
    }
    Word moved(a.size(), filler);
    for (std::size_t i = by; i < a.size(); ++i) {
      if (op == Op::shift_left) {
        moved[i] = a[i - by];
      } else {
        moved[i - by] = a[i];
      }
    }
    a = selected(count[bit], moved, a);
  }
  return selected(shifts_out, Word(a.size(), filler), a);
}

Diagram Circuits::compared(Op op, const Word& a, const Word& b) {
  Diagram result = op == Op::equal ? Diagrams::always : Diagrams::never;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const bool is_sign = op == Op::signed_less && i + 1 == a.size();
    const Diagram if_different = op == Op::equal ? Diagrams::never : is_sign ? a[i] : b[i];
    result = diagrams_.choose(diagrams_.differ(a[i], b[i]), if_different, result);
  }
  return result;
}

}  // namespace sluice::floats::sv
