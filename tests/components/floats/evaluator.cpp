#include "tests/components/floats/evaluator.hpp"

#include <stdexcept>

namespace sluice::test {

using namespace floats;

Integer Evaluator::value(Id id) {
  Known known;
  return value(id, known);
}

IntervalSet Evaluator::within(const Runs& runs, const IntervalSet& drawable) {
  Known known;
  std::vector<Interval> intervals;
  for (const Run& run : runs) {
    if (value(run.is_there, known) != 0) intervals.push_back({value(run.low, known), value(run.high, known)});
  }
  return intersection(joined(intervals), drawable);
}

IntervalSet Evaluator::filtered(const Draw& draw, IntervalSet drawable) {
  for (const Runs& filter : draw.filters) drawable = within(filter, drawable);
  return drawable;
}

Integer Evaluator::key_for(const Draw& draw, Integer drawn) {
  return drawn * value(draw.stride) + value(drawn < 0 ? draw.negative_phase : draw.phase);
}

std::vector<numbers::Bits> Evaluator::sample() const {
  std::map<std::pair<int, int>, numbers::Bits> cells;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Slot& slot = program_.model.slots[i];
    cells[{slot.column, slot.element}] = slot.type.is_float() ? bits_of(slot.type, keys[i]) : keys[i];
  }
  std::vector<numbers::Bits> bits;
  bits.reserve(cells.size());
  for (const auto& cell : cells) bits.push_back(cell.second);
  return bits;
}

Integer Evaluator::value(Id id, Known& known) {
  const Node& node = program_.model.graph[id];
  if (node.op == Op::constant) return node.value;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  const Integer computed = compute_node(node, known);
  if (!node.range.contains(computed)) throw std::logic_error("a value is outside its node's range");
  return known[id] = computed;
}

Integer Evaluator::compute_node(const Node& node, Known& known) {
  const auto slot = static_cast<std::size_t>(node.value);
  if (node.op == Op::roll) return roll;
  if (node.op == Op::variable) {
    const bool is_padding = keys[slot] == 0 && program_.model.slots[slot].size_slot >= 0;
    return is_padding ? std::clamp<Integer>(0, node.range.low, node.range.high) : keys[slot];
  }
  std::vector<Integer> x;
  for (std::size_t i = node.op == Op::search ? 1 : 0; i < node.operands.size(); ++i)
    x.push_back(value(node.operands[i], known));
  if (node.op == Op::meets) return x[0] <= x[1] && !filtered(program_.draws[slot], {{x[0], x[1]}}).empty();
  if (node.op != Op::search) return compute(node, x).value_or(integer_min);
  const Integer kept = keys[slot];
  const Integer first = first_passing({x[0], x[1]}, [&](Integer key) {
    keys[slot] = key;
    return holds(node.operands[0]);
  });
  keys[slot] = kept;
  return first;
}

}  // namespace sluice::test
