#include "libraries/constraints/terms/terms.hpp"

#include <algorithm>
#include <unordered_set>

namespace sluice::floats::sv {
namespace {

/// These only refuse a file, and so are no part of the stream.
constexpr std::size_t max_terms = 1'500'000;
constexpr std::size_t max_term_steps = 25'000'000;

std::size_t hash_of(const Node& node) {
  std::size_t hash = static_cast<std::size_t>(node.op);
  const auto mix = [&](std::uint64_t part) { hash = (hash ^ hash >> 32 ^ part) * 0x9E3779B97F4A7C15; };
  mix(node.width);
  mix(static_cast<std::uint64_t>(node.value));
  mix(static_cast<std::uint64_t>(node.value >> 64));
  for (const Term operand : node.operands) mix(operand);
  return hash;
}

/// Calls `finish` for each term under `root` that `is_done` does not know, operands first. It does not recurse,
/// because a chain of definitions is as deep as an array is long.
template <class IsDone, class Finish>
void visit_upward(const Terms& terms, Term root, IsDone is_done, Finish finish) {
  for (std::vector<std::pair<Term, bool>> stack{{root, false}}; !stack.empty();) {
    const auto [term, is_ready] = stack.back();
    stack.pop_back();
    if (is_done(term)) continue;
    terms.spend(1);
    if (is_ready) {
      finish(term);
      continue;
    }
    stack.emplace_back(term, true);
    const std::vector<Term>& operands = terms[term].operands;
    for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand) stack.emplace_back(*operand, false);
  }
}

}  // namespace

Terms::Terms() {
  constant(0, 1);
  constant(1, 1);
}

std::optional<Bits> Terms::constant_value(Term term) const {
  return nodes_[term].op == Op::constant ? std::optional(nodes_[term].value) : std::nullopt;
}

std::optional<int> Terms::variable_number(Term term) const {
  return nodes_[term].op == Op::variable ? std::optional(static_cast<int>(nodes_[term].value)) : std::nullopt;
}

void Terms::spend(std::size_t steps) const {
  steps_ += steps;
  if (steps_ > max_term_steps || nodes_.size() > max_terms) throw TooLarge{};
}

Term Terms::make(Node node) {
  spend(1);
  if (const std::optional<Term> constant = folded(node)) return *constant;
  if (const std::optional<Term> simpler = simplified(node)) return *simpler;
  const std::size_t hash = hash_of(node);
  for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry)
    if (nodes_[entry->second] == node) return entry->second;
  nodes_.push_back(std::move(node));
  return by_hash_.emplace(hash, static_cast<Term>(nodes_.size()) - 1)->second;
}

Term Terms::make(Op op, Term a, Term b) {
  const bool compares = op == Op::equal || op == Op::less || op == Op::signed_less;
  return op == Op::concat ? concat(a, b) : make({op, compares ? 1 : width(a), {a, b}});
}

Term Terms::resize(Term a, int to, bool is_signed) {
  return to <= width(a) ? slice(a, 0, to) : make({is_signed ? Op::sign_extend : Op::zero_extend, to, {a}});
}

Term Terms::reduce(Op op, std::span<const Term> terms) {
  if (terms.size() == 1) return terms[0];
  const Term first = reduce(op, terms.first(terms.size() / 2));
  return make(op, first, reduce(op, terms.subspan(terms.size() / 2)));
}

Bits Terms::number_of(const FloatOperation& operation) {
  if (std::ranges::count(float_operations_, operation) == 0) float_operations_.push_back(operation);
  return static_cast<Bits>(std::ranges::find(float_operations_, operation) - float_operations_.begin());
}

std::vector<Term> Terms::parts(Term root) const {
  std::vector<Term> found;
  std::unordered_set<Term> seen;
  visit_upward(
      *this, root, [&](Term term) { return seen.contains(term); },
      [&](Term term) {
        seen.insert(term);
        found.push_back(term);
      });
  return found;
}

std::vector<int> Terms::support(Term root) const {
  std::vector<int> variables;
  for (const Term part : parts(root))
    if (const std::optional<int> number = variable_number(part)) variables.push_back(*number);
  std::ranges::sort(variables);
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
  return variables;
}

Term Terms::rebuild(Term root, Replacements& done) {
  visit_upward(
      *this, root, [&](Term term) { return done.contains(term); },
      [&](Term term) {
        Node node = nodes_[term];
        for (Term& operand : node.operands) operand = done.at(operand);
        const Term made = node.operands == nodes_[term].operands ? term : make(std::move(node));
        done.emplace(term, made);
      });
  return done.at(root);
}

}  // namespace sluice::floats::sv
