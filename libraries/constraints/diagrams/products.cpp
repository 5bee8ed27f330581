#include "libraries/constraints/diagrams/products.hpp"

#include <algorithm>
#include <set>

namespace sluice::floats::sv {
namespace {

/// Factors with so many bits in all are tried, whatever else the comparison has.
constexpr int always_tried_bits = 8;
/// So many are tried if the whole comparison has twice as many at most. A product of so many is built as a circuit.
constexpr int narrow_bits = 12;
/// A comparison with so many bits is never too wide.
constexpr int small_comparison_bits = 16;

using Variables = std::set<Term>;

Variables variables_in(const Terms& terms, Term root) {
  Variables found;
  for (const Term part : terms.parts(root))
    if (terms[part].op == Op::variable) found.insert(part);
  return found;
}

int bits_of(const Terms& terms, const Variables& variables) {
  int bits = 0;
  for (const Term variable : variables) bits += terms.width(variable);
  return bits;
}

bool divides(const Node& node) { return node.op == Op::divide || node.op == Op::remainder; }

bool is_product_of_variables(const Terms& terms, const Node& node) {
  return (node.op == Op::multiply || divides(node)) && !terms.constant_value(node.operands[1]);
}

}  // namespace

Products products_in(const Terms& terms, Term comparison) {
  Variables factors;
  bool is_any_wide = false;
  for (const Term part : terms.parts(comparison)) {
    const Node& node = terms[part];
    if (!is_product_of_variables(terms, node)) continue;
    const Variables left = variables_in(terms, node.operands[0]), right = variables_in(terms, node.operands[1]);
    const Variables& narrower = divides(node) || bits_of(terms, right) <= bits_of(terms, left) ? right : left;
    factors.insert(narrower.begin(), narrower.end());
    is_any_wide |= bits_of(terms, variables_in(terms, part)) > narrow_bits;
  }
  if (factors.empty()) return {};
  const int tried = bits_of(terms, factors), all = bits_of(terms, variables_in(terms, comparison));
  if (tried > always_tried_bits && all > (tried <= narrow_bits ? 2 * narrow_bits : small_comparison_bits))
    return {.are_too_wide = is_any_wide};
  Products products{{factors.begin(), factors.end()}};
  std::ranges::sort(products.tried, {}, [&](Term variable) { return terms[variable].value; });
  return products;
}

bool has_wide_product(const Terms& terms, Term condition) {
  return std::ranges::any_of(terms.parts(condition), [&](Term part) {
    return is_product_of_variables(terms, terms[part]) && bits_of(terms, variables_in(terms, part)) > 2 * narrow_bits;
  });
}

bool needs_checking(const Terms& terms, Term condition) {
  const std::vector<Term> parts = terms.parts(condition);
  const auto has = [&](Op op) { return std::ranges::any_of(parts, [&](Term part) { return terms[part].op == op; }); };
  if (has(Op::rounded) || has(Op::from_integer) || has(Op::to_integer)) return true;
  if (!has(Op::multiply) && !has(Op::divide) && !has(Op::remainder)) return false;
  return std::ranges::any_of(parts, [&](Term part) {
    return (is_comparison(terms[part].op) || terms[part].op == Op::slice) && terms.width(part) == 1 &&
           products_in(terms, part).are_too_wide;
  });
}

}  // namespace sluice::floats::sv
