#include "libraries/constraints/solver/strides.hpp"

#include "libraries/constraints/ir/number.hpp"

namespace sluice::floats {

Strides::Strides(Graph& graph, const DrawnSlot& drawn, Piece whole) : graph_(graph), drawn_(drawn), whole_(whole) {
  for (const Rule& check : drawn.region.checks) {
    const std::optional<Congruence> found = congruence_of(check.condition);
    if (!found) continue;
    if (drawn.slot.type.is_float() ? is_mantissa(found->residue) : is_integer_residue(found->residue))
      take_if_widest(*found);
  }
}

std::optional<Strides::Congruence> Strides::congruence_of(Id check) const {
  const Node& checked = graph_[check];
  std::vector<Id> waivers, tests;
  for (Id part : checked.op == Op::any ? checked.operands : std::vector{check})
    (varies(part) ? tests : waivers).push_back(part);
  if (tests.size() != 1) return std::nullopt;

  const Node& test = graph_[tests[0]];
  if (test.overflows || (test.op != Op::equal && test.op != Op::at_most)) return std::nullopt;
  const Id left = test.operands[0], right = test.operands[1];
  const bool is_on_right = varies(right);
  const Id residue = is_on_right ? right : left, phase = is_on_right ? left : right;
  if (varies(phase)) return std::nullopt;

  // The graph writes an equality with an end of a range as an inequality: `x % 8 == 0` may be `x % 8 <= 0`.
  const Integer end = is_on_right ? graph_[residue].range.high : graph_[residue].range.low;
  if (test.op == Op::at_most && graph_.constant_value(phase) != end) return std::nullopt;
  return Congruence{std::move(waivers), residue, phase};
}

/// `x % m` or `x[n:0]`.
bool Strides::is_integer_residue(Id expression) const {
  const Node& node = graph_[expression];
  if (node.op != Op::remainder && node.op != Op::bit_and) return false;
  if (graph_[node.operands[0]].op != Op::variable || varies(node.operands[1])) return false;
  const Node& by = graph_[node.operands[1]];
  if (by.range.low < 1 || by.range.high > max_stride) return false;
  const bool is_low_bits = by.op == Op::constant && (by.value & (by.value + 1)) == 0;
  return node.op == Op::remainder || is_low_bits;
}

/// `$mantissa(x)`. The graph shares equal expressions, so it is enough to build that one and compare.
bool Strides::is_mantissa(Id expression) {
  if (graph_[expression].op != Op::bit_and) return false;
  const Id variable = drawn_.region.variable;
  const Id given = graph_.substitute(expression, drawn_.number, variable);
  Arithmetic math(graph_);
  return given == math.mantissa(math.encoded(drawn_.slot.type, variable)).key;
}

/// Which stride is widest may depend on earlier slots, and so is left to the device.
void Strides::take_if_widest(const Congruence& congruence) {
  const Node& residue = graph_[congruence.residue];
  const Id stride = graph_.offset(residue.operands[1], residue.op == Op::bit_and ? 1 : 0);
  const Id applies = graph_.negation(graph_.any(congruence.waivers));
  const Id is_widest = graph_.all({applies, graph_.less(stride_, stride)});
  stride_ = graph_.select(is_widest, stride, stride_);
  phase_ = graph_.select(is_widest, graph_.clamp(congruence.phase, residue.range), phase_);
  negative_phase_ = phase_;
  if (drawn_.slot.type.is_float()) {
    const Id mirrored = graph_.offset(graph_.subtract(stride_, phase_), has_two_zeros(drawn_.slot.type) ? -1 : 0);
    negative_phase_ = within_stride(mirrored);
  }
}

Runs Strides::runs_of(const Pieces& pieces) {
  Runs runs;
  for (const Piece& piece : pieces) {
    const Piece keys{graph_.max(piece.low, whole_.low), graph_.min(piece.high, whole_.high)};
    const auto [low, high] = in_strides(keys);
    const Id is_there = graph_.at_most(low, high);
    if (is_there != Graph::no) runs.push_back({low, high, is_there});
  }
  return runs;
}

/// The first and the last stride whose key is in a piece: `(key - phase) / stride`, rounded inward.
Piece Strides::in_strides(const Piece& keys) {
  if (stride_ == Graph::one) return keys;
  if (drawn_.slot.type.is_float()) return floats_in_strides(keys);
  const Id first = graph_.subtract(Graph::zero, whole_strides(graph_.subtract(phase_, keys.low)));
  const Id last = whole_strides(graph_.subtract(keys.high, phase_));
  return {first, last};
}

/// A 128-bit key leaves no room to subtract the phase. So this takes the stride that each end is in, and steps inward
/// if that stride's key is outside the piece.
Piece Strides::floats_in_strides(const Piece& keys) {
  const Id low_place = within_stride(keys.low);
  const Id step_up = graph_.one_if(graph_.less(phase_at(keys.low), low_place));
  const Id first = graph_.add(whole_strides(keys.low), step_up);

  const Id high_phase = phase_at(keys.high);
  const Id step_down = graph_.one_if(graph_.less(within_stride(keys.high), high_phase));
  const Id last = graph_.subtract(whole_strides(keys.high), step_down);
  return {first, last};
}

}  // namespace sluice::floats
