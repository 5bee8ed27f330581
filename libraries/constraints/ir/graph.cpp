#include "libraries/constraints/ir/graph.hpp"

#include <cassert>

namespace sluice::floats {
namespace {

bool is_leaf(const Node& node) { return node.operands.empty(); }

[[maybe_unused]] bool has_its_arity(const Node& node) {
  const int arity = info_of(node.op).arity;
  return arity == any_arity || arity == std::ssize(node.operands);
}

/// All that is known of a node that overflows.
Interval widest_range(Op op) {
  return kind_of(op) == OpKind::condition ? Interval{0, 1} : Interval{integer_min, integer_max};
}

bool is_costly(Op op) { return kind_of(op) == OpKind::floating || kind_of(op) == OpKind::draw; }

std::size_t hash_of(const Node& node) {
  std::size_t hash = static_cast<std::size_t>(node.op);
  const auto mix = [&](Integer value) {
    hash = (hash ^ hash >> 29 ^ static_cast<std::size_t>(value) ^ static_cast<std::size_t>(value >> 64) * 31) *
           0x9E3779B97F4A7C15;
  };
  mix(node.value);
  for (Id operand : node.operands) mix(operand);
  if (is_leaf(node)) mix(node.range.low), mix(node.range.high);
  return hash;
}

void depend_on(Node& node, int slot) {
  if (slot > node.last) std::swap(slot, node.last);
  if (slot < node.last) node.before_last = std::max(node.before_last, slot);
}

}  // namespace

Graph::Graph() {
  constant(0);
  constant(1);
}

std::optional<Integer> Graph::constant_value(Id id) const {
  return nodes_[id].op == Op::constant ? std::optional(nodes_[id].value) : std::nullopt;
}

std::optional<Id> Graph::find(const Node& node, std::size_t hash) const {
  for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
    const Node& known = nodes_[entry->second];
    if (known.op == node.op && known.operands == node.operands && known.value == node.value &&
        known.format == node.format && known.from == node.from && (!is_leaf(node) || known.range == node.range))
      return entry->second;
  }
  return std::nullopt;
}

Id Graph::insert(Node node, std::size_t hash) {
  if (nodes_.size() == max_nodes) throw Budget::Spent{};
  nodes_.push_back(std::move(node));
  return by_hash_.emplace(hash, static_cast<Id>(nodes_.size() - 1))->second;
}

Id Graph::leaf(Op op, Integer value, Interval range) {
  budget_.spend(1);
  Node node{.op = op, .value = value, .range = range, .last = op == Op::variable ? static_cast<int>(value) : -1};
  const std::size_t hash = hash_of(node);
  const std::optional<Id> known = find(node, hash);
  return known ? *known : insert(std::move(node), hash);
}

Id Graph::make(Node node) {
  assert(has_its_arity(node));
  budget_.spend(1 + node.operands.size());
  if (const auto simpler = simplified(node)) return *simpler;
  const std::size_t hash = hash_of(node);
  if (const auto known = find(node, hash)) return *known;

  if (is_costly(node.op)) budget_.spend(float_steps << node.operands.size());
  std::vector<Interval> ranges;
  for (Id id : node.operands) {
    const Node& operand = nodes_[id];
    ranges.push_back(operand.range);
    node.overflows |= operand.overflows;
    node.height = std::max(node.height, operand.height + 1);
    // A search binds its own slot.
    if (node.op != Op::search || operand.last != node.value) depend_on(node, operand.last);
    depend_on(node, operand.before_last);
  }
  const std::optional<Interval> range = node.overflows ? std::nullopt : compute_range(node, ranges);
  if (range && range->low == range->high) return constant(range->low);
  node.overflows = !range;
  node.range = range.value_or(widest_range(node.op));
  return insert(std::move(node), hash);
}

Id Graph::extreme(Op op, std::span<const Id> ids) {
  if (ids.size() == 1) return ids[0];
  return make(op, {extreme(op, ids.first(ids.size() / 2)), extreme(op, ids.subspan(ids.size() / 2))});
}

Id Graph::rebuild(Id root, const std::function<std::optional<Id>(Id)>& replacement) {
  std::unordered_map<Id, Id> done;
  const auto visit = [&](const auto& self, Id id) -> Id {
    if (const auto replaced = replacement(id)) return *replaced;
    const Node& node = nodes_[id];
    if (is_leaf(node)) return id;
    if (const auto known = done.find(id); known != done.end()) return known->second;
    budget_.spend(node.operands.size());
    std::vector<Id> operands;
    operands.reserve(node.operands.size());
    for (Id operand : node.operands) operands.push_back(self(self, operand));
    const Id result = operands == node.operands ? id : make({node.op, operands, node.value, node.format, node.from});
    return done[id] = result;
  };
  return visit(visit, root);
}

Id Graph::substitute(Id root, int slot, Id value) {
  return rebuild(root, [&](Id id) -> std::optional<Id> {
    if (nodes_[id].last < slot) return id;
    return nodes_[id].op == Op::variable && nodes_[id].value == slot ? std::optional(value) : std::nullopt;
  });
}

Integer Graph::evaluate(Id root, Integer variable) const {
  std::unordered_map<Id, Integer> done;
  const auto visit = [&](const auto& self, Id id) -> Integer {
    const Node& node = nodes_[id];
    if (is_leaf(node)) return node.op == Op::variable ? variable : node.value;
    if (const auto known = done.find(id); known != done.end()) return known->second;
    budget_.spend(node.operands.size());
    std::vector<Integer> values;
    values.reserve(node.operands.size());
    for (Id operand : node.operands) values.push_back(self(self, operand));
    const bool negative = (values[0] < 0) != (node.op == Op::multiply && values[1] < 0);
    return done[id] = compute(node, values).value_or(negative ? integer_min : integer_max);
  };
  return visit(visit, root);
}

bool Graph::accumulate(Linear& into, Id id, Integer factor) const {
  budget_.spend(1);
  const Node& node = nodes_[id];
  const std::vector<Id>& x = node.operands;
  const auto scale = [&](Integer by) { return compute({.op = Op::multiply}, {factor, by}); };
  const auto increase = [](Integer& sum, std::optional<Integer> by) {
    if (by) by = compute({.op = Op::add}, {sum, *by});
    if (by) sum = *by;
    return by.has_value();
  };
  if (node.op == Op::constant) return increase(into.constant, scale(node.value));
  if (node.op == Op::add || node.op == Op::subtract)
    return accumulate(into, x[0], factor) && accumulate(into, x[1], node.op == Op::add ? factor : -factor);
  if (node.op == Op::multiply && nodes_[x[1]].op == Op::constant) {
    const std::optional<Integer> scaled = scale(nodes_[x[1]].value);
    return scaled && accumulate(into, x[0], *scaled);
  }
  return increase(into.terms[id], factor);
}

std::optional<Linear> Graph::difference(Id a, Id b) const {
  Linear result;
  if (!accumulate(result, a, 1) || !accumulate(result, b, -1)) return std::nullopt;
  std::erase_if(result.terms, [](const auto& term) { return term.second == 0; });
  return result;
}

Id Graph::sum(const Linear& linear) {
  Id result = zero;
  for (const auto& [term, factor] : linear.terms) {
    const Id scaled = make(Op::multiply, {term, constant(factor < 0 ? -factor : factor)});
    result = factor < 0 ? subtract(result, scaled) : add(result, scaled);
  }
  return offset(result, linear.constant);
}

}  // namespace sluice::floats
