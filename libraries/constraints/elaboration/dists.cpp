// A `dist` lays its weights end to end, and ties each stretch of a hidden roll to one item.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {
namespace {

/// Holds a 64-bit count of values times a 32-bit weight.
constexpr int weight_bits = 100;

}  // namespace

void Elaborator::add_dist(const Statement& statement, Frame& frame, const Guard& guard) {
  const Value subject = value_of(statement.subject, frame);
  Values matches;
  for (const DistItem& item : statement.items)
    if (!is_afterwards(subject)) matches.push_back(membership(subject, item.values, frame));
  if (has_met_open_array_) return;
  if (is_afterwards(subject) || any_is_afterwards(matches) || !guard.afterwards.empty())
    return add_dist_afterwards(statement, subject, frame, guard);

  const Term drawn = subject.is_integer() ? settled(subject).term : subject.term;
  const std::vector<int> own = terms_.support(drawn);
  const Term roll = add_hidden("dist", statement.span, cell_bits, false, Variable::Role::hidden);
  Dist dist{.roll = *terms_.variable_number(roll),
            .subject = {},
            .earlier = {},
            .span = statement.span,
            .soft_rank = guard.is_soft ? soft_ranks_ : -1,
            .guard = guard.condition};
  const Term wide_roll = terms_.resize(roll, weight_bits, false);
  const int column = own.empty() ? -1 : problem_.variables[own[0]].column;
  std::vector<Term> ways, used{guard.condition};
  Term end = terms_.zero(weight_bits), picked = terms_.zero(32);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const Term start = std::exchange(end, terms_.make(Op::add, end, item_weight(subject, statement.items[i], frame)));
    const Term is_rolled = terms_.both(terms_.at_most(start, wide_roll, false), terms_.less(wide_roll, end, false));
    ways.push_back(terms_.all(std::vector{is_rolled, matches[i].term, terms_.invert(matches[i].undefined)}));
    used.push_back(is_rolled);
    used.push_back(matches[i].term);
    const Item item{statement.items[i].values.span, column};
    if (terms_.constant_value(end) && start == end) continue;
    dist.stretches.push_back(
        {terms_.constant_value(start).value_or(0), terms_.constant_value(end).value_or(0), item.span});
    if (std::ranges::count(result_.items, item) == 0) result_.items.push_back(item);
    picked = terms_.select(
        is_rolled, terms_.constant(std::ranges::find(result_.items, item) - result_.items.begin() + 1, 32), picked);
  }
  if (!terms_.constant_value(end)) dist.stretches.clear();
  if (terms_.constant_value(end).value_or(0) > Bits{1} << cell_bits)
    throw Mistake(statement.span, "these weights add up to more than 2^64: write `:/` for a wide range");
  post(terms_.any(ways), guard, statement.span);
  problem_.constraints.push_back(
      {terms_.either(terms_.less(wide_roll, end, false), terms_.is_zero(roll)), statement.span});

  for (const Term term : used) {
    for (const int variable : terms_.support(term))
      if (variable != dist.roll && !std::ranges::binary_search(own, variable)) dist.earlier.push_back(variable);
  }
  if (!own.empty()) {
    problem_.variables[dist.roll].position = problem_.variables[own[0]].position;
    const auto entry = result_.picked_items.try_emplace(own[0], terms_.zero(32)).first;
    entry->second = terms_.select(terms_.both(guard.condition, terms_.is_zero(entry->second)), picked, entry->second);
  }
  dist.subject = staged_subject(statement, subject);
  problem_.dists.push_back(std::move(dist));
}

/// `:=` weighs each value of an integer range, also those that other constraints rule out.
Term Elaborator::item_weight(const Value& subject, const DistItem& item, Frame& frame) {
  Value written = value_of(item.weight, frame);
  if (written.is_float()) {
    const std::optional<double> number = known_real(written);
    if (!number || std::floor(*number) != *number)
      throw Mistake(item.weight.span, "a weight is a whole number: write 25 and 75 for 0.25 and 0.75");
    written = converted(written, integer_type(cell_bits, true));
  }
  if (known(written).value_or(0) < 0) throw Mistake(item.weight.span, "a weight cannot be negative");
  const Value word = settled(written);
  const Term is_negative = word.type->is_signed ? terms_.top_bit(word.term) : Terms::no;
  const Term none = terms_.zero(weight_bits);
  const Term weight =
      terms_.select(is_negative, none, terms_.resize(terms_.resize(word.term, cell_bits, false), weight_bits, false));
  if (!item.per_value || item.values.kind != Expression::Kind::range || !subject.is_integer()) return weight;
  const Type& type = *subject.type;
  std::vector<Term> ends;
  for (const Expression& end : item.values.operands) {
    if (end.kind == Expression::Kind::open_end) {
      const ScalarType whole = integer_of(std::min(type.width, cell_bits), type.is_signed);
      ends.push_back(
          terms_.constant(static_cast<Bits>(ends.empty() ? lowest_value(whole) : highest_value(whole)), weight_bits));
      continue;
    }
    Value value = value_of(end, frame);
    if (value.is_float()) value = converted(value, integer_type(cell_bits, true));
    const bool is_signed = require_integer(value).type->is_signed && type.is_signed;
    ends.push_back(terms_.resize(in_context(value, std::max(value.type->width, type.width), is_signed).term,
                                 weight_bits, is_signed));
  }
  const Term count = terms_.make(Op::add, terms_.make(Op::subtract, ends[1], ends[0]), terms_.constant(1, weight_bits));
  const bool overflows = numbers::bit_length(terms_.constant_value(count).value_or(0)) +
                             numbers::bit_length(terms_.constant_value(weight).value_or(0)) >
                         weight_bits - 8;
  const Term is_empty = terms_.less(ends[1], ends[0], true);
  if (overflows && is_empty == Terms::no)
    throw Mistake(item.values.span, "this range weighs more than 2^64: write `:/`");
  return terms_.select(is_empty, none, terms_.make(Op::multiply, count, weight));
}

/// What is drawn right after the roll: the variable itself, or a hidden one that holds the expression's value.
std::vector<int> Elaborator::staged_subject(const Statement& statement, const Value& subject) {
  const Term drawn = subject.is_integer() ? settled(subject).term : subject.term;
  const auto is_range = [](const DistItem& item) { return item.values.kind == Expression::Kind::range; };
  const bool is_whole = terms_.variable_number(drawn) || encodings_.contains(drawn) || terms_.width(drawn) > cell_bits;
  if (is_whole) return terms_.support(drawn);
  if (std::ranges::none_of(statement.items, is_range)) return {};
  const Term copy =
      add_hidden("dist", statement.span, terms_.width(drawn), subject.type->is_signed, Variable::Role::hidden);
  problem_.constraints.push_back({terms_.equal(copy, drawn), statement.span});
  return {*terms_.variable_number(copy)};
}

}  // namespace sluice::floats::sv
