#include "libraries/constraints/joint/bounds.hpp"

#include <algorithm>
#include <utility>

#include "libraries/constraints/diagrams/products.hpp"
#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {
namespace {

/// Wider terms are passed over, so that no sum of bounds overflows.
constexpr int max_bounded_bits = 100;
constexpr int max_bounded_depth = 200;
/// Part of the stream, as the bounds decide which products are narrow.
constexpr int narrowing_rounds = 4;

Interval all_values(int width, bool is_signed) {
  const Integer count = Integer{1} << width, lowest = is_signed ? -count / 2 : 0;
  return {lowest, lowest + count - 1};
}

Interval hull_of(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
int size_bits(Interval x) { return numbers::bit_length(static_cast<Bits>(std::max(-x.low, x.high))); }

/// The least interval within `reach` that holds all of its numbers that are among `allowed`, modulo 2^width.
Interval congruent_part(Interval reach, Interval allowed, int width) {
  const Integer modulus = Integer{1} << width, spread = allowed.high - allowed.low;
  if (allowed.empty()) return {1, 0};
  const auto offset = [&](Integer number) { return ((number - allowed.low) % modulus + modulus) % modulus; };
  return {offset(reach.low) <= spread ? reach.low : reach.low + modulus - offset(reach.low),
          offset(reach.high) <= spread ? reach.high : reach.high - offset(reach.high) + spread};
}

}  // namespace

Bounds::Bounds(Terms& terms, const std::vector<Variable>& variables) : terms_(terms), variables_(variables) {
  intervals_.reserve(variables.size());
  for (const Variable& variable : variables) intervals_.push_back(all_values(variable.width, variable.is_signed));
}

/// Forward and backward in turn, so that a chain is narrowed from both ends.
bool Bounds::narrow(const std::vector<Clause>& clauses) {
  bool has_changed = true;
  for (int round = 0; round < narrowing_rounds && std::exchange(has_changed, false); ++round) {
    for (std::size_t i = 0; i < clauses.size(); ++i)
      if (!narrow(clauses[round % 2 == 0 ? i : clauses.size() - 1 - i], has_changed)) return false;
  }
  reaches_ = {};
  return true;
}

/// A clause that holds anyway where an element is missing still bounds that element.
bool Bounds::narrow(const Clause& clause, bool& has_changed) {
  reaches_ = {};
  Term guard = Terms::yes;
  Findings if_present, anyway;
  const std::vector<int> mentioned = variables_of(terms_, clause);
  for (const Term way : clause.ways) {
    const Findings findings = implied(way, true, 0);
    anyway = by_either(anyway, findings);
    const auto is_missing_there = [&](int variable) {
      return terms_[way].op == Op::bit_not && terms_[way].operands[0] == variables_[variable].exists;
    };
    if (guard == Terms::yes && std::ranges::any_of(mentioned, is_missing_there)) {
      guard = terms_[way].operands[0];
    } else {
      if_present = by_either(if_present, findings);
    }
  }
  if (!anyway) return false;
  for (const auto& [variable, interval] : if_present.value_or(*anyway))
    if (variables_[variable].exists == guard) anyway->emplace(variable, interval);
  for (const auto& [variable, interval] : *anyway) {
    const Interval found = variables_[variable].size >= 0 ? hull_of(interval, {0, 0}) : interval;
    has_changed |= std::exchange(intervals_[variable], found) != found;
  }
  return true;
}

Bounds::Findings Bounds::by_either(const Findings& one, const Findings& other) {
  if (!one || !other) return one ? one : other;
  std::map<int, Interval> shared;
  for (const auto& [variable, interval] : *one)
    if (const auto found = other->find(variable); found != other->end())
      shared[variable] = hull_of(interval, found->second);
  return shared;
}

Bounds::Findings Bounds::implied(Term condition, bool is_true, int depth) {
  terms_.spend(1);
  const Node& node = terms_[condition];
  Findings findings(std::in_place);
  if (depth > max_bounded_depth) return findings;
  if (node.op == Op::bit_not) return implied(node.operands[0], !is_true, depth + 1);
  if (is_comparison(node.op)) return implied_by_comparison(node, is_true);
  if (node.op != Op::bit_and && node.op != Op::bit_or) {
    confine(condition, {is_true, is_true}, findings, 0);
    return findings;
  }
  findings = implied(node.operands[0], is_true, depth + 1);
  const Findings other = implied(node.operands[1], is_true, depth + 1);
  if ((node.op == Op::bit_or) == is_true) return by_either(findings, other);
  if (!findings || !other) return std::nullopt;
  for (const auto& [variable, interval] : *other) {
    Interval& both = findings->try_emplace(variable, interval).first->second;
    both = both & interval;
    if (both.empty()) return std::nullopt;
  }
  return findings;
}

Bounds::Findings Bounds::implied_by_comparison(const Node& comparison, bool is_true) {
  Findings findings(std::in_place);
  Term a = comparison.operands[0], b = comparison.operands[1];
  if (terms_.width(a) > max_bounded_bits || (comparison.op == Op::equal && !is_true)) return findings;
  if (comparison.op == Op::equal) {
    confine(a, reach(b), findings, 0);
    confine(b, reach(a), findings, 0);
    return findings;
  }
  if (!is_true) std::swap(a, b);
  const Interval lesser = values(a, comparison.op == Op::signed_less),
                 greater = values(b, comparison.op == Op::signed_less);
  const int gap = is_true ? 1 : 0;
  confine(a, {lesser.low, std::min(lesser.high, greater.high - gap)}, findings, 0);
  confine(b, {std::max(greater.low, lesser.low + gap), greater.high}, findings, 0);
  return findings;
}

/// Notes what follows if a term is among `allowed`, modulo two to its width.
void Bounds::confine(Term term, Interval allowed, Findings& findings, int depth) {
  const Node& node = terms_[term];
  if (!findings || node.width > max_bounded_bits || depth > max_bounded_depth) return;
  terms_.spend(1);
  const Interval whole = reach(term), part = congruent_part(whole, allowed, node.width);
  if (part.empty()) return findings.reset();
  if (part == whole || unfollowed_.contains(term)) return;
  if (node.op == Op::variable) {
    Interval& found = findings->try_emplace(static_cast<int>(node.value), part).first->second;
    found = found & part;
    if (found.empty()) findings.reset();
    return;
  }
  const Term a = node.operands.front(), b = node.operands.back();
  if (node.op == Op::zero_extend || node.op == Op::sign_extend) return confine(a, part, findings, depth + 1);
  if (node.op == Op::add || node.op == Op::subtract) {
    const Interval x = reach(a), y = reach(b);
    const bool adds = node.op == Op::add;
    confine(a, adds ? Interval{part.low - y.high, part.high - y.low} : Interval{part.low + y.low, part.high + y.high},
            findings, depth + 1);
    confine(b, adds ? Interval{part.low - x.high, part.high - x.low} : Interval{x.low - part.high, x.high - part.low},
            findings, depth + 1);
  } else if (node.op == Op::multiply && reach(a).low >= 0 && reach(b).low >= 0 &&
             size_bits(reach(a)) + size_bits(reach(b)) <= max_bounded_bits) {
    if (reach(b).low > 0) confine(a, {0, part.high / reach(b).low}, findings, depth + 1);
    if (reach(a).low > 0) confine(b, {0, part.high / reach(a).low}, findings, depth + 1);
  }
}

/// The term's values as signed or unsigned numbers.
Interval Bounds::values(Term term, bool is_signed, int depth) {
  const int width = terms_.width(term);
  const Interval all = all_values(width, is_signed), some = reach(term, depth);
  const Integer shift = (some.low - all.low) >> width << width;
  return some.high - shift <= all.high ? Interval{some.low - shift, some.high - shift} : all;
}

bool Bounds::fits(Term term, int bits, bool is_signed) {
  if (terms_.width(term) > max_bounded_bits) return false;
  const Interval some = values(term, is_signed);
  return (some & all_values(bits, is_signed)) == some;
}

/// Numbers that stand for the term's values, modulo two to its width. That of a sum is the sum of its operands', which
/// is what lets `confine` work backward.
Interval Bounds::reach(Term term, int depth) {
  if (const auto found = reaches_.find(term); found != reaches_.end()) return found->second;
  terms_.spend(1);
  const Node& node = terms_[term];
  const bool is_followed = depth <= max_bounded_depth && std::ranges::all_of(node.operands, [&](Term operand) {
                             return terms_.width(operand) > 0 && terms_.width(operand) <= max_bounded_bits;
                           });
  const Interval found = is_followed ? reach_of(node, depth + 1) : all_values(node.width, false);
  const bool is_exact = is_followed && size_bits(found) <= max_bounded_bits + 10;
  if (!is_exact) unfollowed_.insert(term);
  return reaches_[term] = is_exact ? found : all_values(node.width, false);
}

Interval Bounds::reach_of(const Node& node, int depth) {
  const Interval all = all_values(node.width, false);
  if (node.op == Op::constant) {
    const auto value = static_cast<Integer>(node.value),
               nearest = value > all.high / 2 && node.width > 1 ? value - all.high - 1 : value;
    return {nearest, nearest};
  }
  if (node.op == Op::variable) return intervals_[static_cast<int>(node.value)];
  const Term a = node.operands.front(), b = node.operands.back();
  const auto plain = [&](Term operand) { return values(operand, false, depth); };
  switch (node.op) {
    case Op::add:
      return {reach(a, depth).low + reach(b, depth).low, reach(a).high + reach(b).high};
    case Op::subtract:
      return {reach(a, depth).low - reach(b, depth).high, reach(a).high - reach(b).low};
    case Op::multiply: {
      const Interval x = reach(a, depth), y = reach(b, depth);
      if (size_bits(x) + size_bits(y) > max_bounded_bits) return all;
      const auto [low, high] = std::minmax({x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high});
      return {low, high};
    }
    case Op::divide:
      return plain(b).low > 0 ? Interval{plain(a).low / plain(b).high, plain(a).high / plain(b).low} : all;
    case Op::remainder:
      return {0, plain(b).low > 0 ? std::min(plain(a).high, plain(b).high - 1) : plain(a).high};
    case Op::bit_and:
      return {0, std::min(plain(a).high, plain(b).high)};
    case Op::shift_left:
      return size_bits(plain(a)) + plain(b).high <= node.width
                 ? Interval{plain(a).low << plain(b).low, plain(a).high << plain(b).high}
                 : all;
    case Op::shift_right:
      return {0, plain(a).high};
    case Op::select:
      if (const Interval test = plain(a); test.low == test.high)
        return reach(test.low == 1 ? node.operands[1] : b, depth);
      return hull_of(reach(node.operands[1], depth), reach(b, depth));
    case Op::slice:
      return node.value == 0 ? reach(a, depth) : Interval{plain(a).low >> node.value, plain(a).high >> node.value};
    case Op::concat:
      return {(plain(a).low << terms_.width(b)) + plain(b).low, (plain(a).high << terms_.width(b)) + plain(b).high};
    case Op::zero_extend:
    case Op::sign_extend:
      return values(a, node.op == Op::sign_extend, depth);
    default:
      return all;
  }
}

}  // namespace sluice::floats::sv
