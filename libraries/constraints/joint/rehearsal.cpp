#include "libraries/constraints/joint/rehearsal.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace sluice::floats::sv {
namespace {

constexpr std::size_t max_rehearsals = 4096;
constexpr std::size_t max_visited_nodes = 1 << 22;

std::span<const step_member> members_of(const JointPlan& plan, const draw_step& step) {
  return std::span(plan.members).subspan(step.first_member, step.member_count);
}

/// The root is the last.
std::span<const walk_node> nodes_of(const JointPlan& plan, const draw_step& step) {
  return std::span(plan.nodes).subspan(step.first_node, step.root + 1);
}

class Rehearsal {
 public:
  explicit Rehearsal(const JointPlan& plan) : plan_(plan), cells_(plan.variable_cells) {}

  std::uint64_t cell(int variable) const { return cells_[variable]; }

  void take(const draw_step& step) {
    const std::span<const walk_node> nodes = nodes_of(plan_, step);
    for (const step_member& member : members_of(plan_, step))
      cells_[member.cell] = std::uint64_t{member.start_high} << 32 | member.start_low;
    if (step.recounts) recount(step);
    const auto count = [&](unsigned node) { return step.recounts ? recounted_[node] : tabled_count(step, node); };
    for (unsigned at = step.root; at > SOLVED;) {
      const walk_node& node = nodes[at];
      if (node.kind == NODE_READS) {
        at = branch_read(node);
      } else if (node.kind == NODE_FILLS) {
        cells_[node.cell] += random_() >> (cell_bits - node.bit);
        at = SOLVED;
      } else {
        const bool is_one =
            std::ldexp(static_cast<long double>(random_() >> 11), -53) * count(at) >= count(node.if_zero);
        cells_[node.cell] += std::uint64_t{is_one} << node.bit;
        at = is_one ? node.if_one : node.if_zero;
      }
    }
  }

 private:
  unsigned branch_read(const walk_node& node) const {
    return (cells_[node.cell] >> node.bit & 1) != 0 ? node.if_one : node.if_zero;
  }

  long double tabled_count(const draw_step& step, unsigned node) const {
    long double count = 0;
    for (std::size_t limb = step.limbs; limb-- > 0;)
      count = count * 0x1p64L + plan_.counts[step.first_count + std::size_t{node} * step.limbs + limb];
    return count;
  }

  void recount(const draw_step& step) {
    recounted_.clear();
    for (const walk_node& node : nodes_of(plan_, step)) {
      const auto number = static_cast<unsigned>(recounted_.size());
      if (number <= SOLVED || node.kind == NODE_FILLS) {
        recounted_.push_back(tabled_count(step, number));
      } else {
        recounted_.push_back(node.kind == NODE_READS ? recounted_[branch_read(node)]
                                                     : recounted_[node.if_zero] + recounted_[node.if_one]);
      }
    }
  }

  const JointPlan& plan_;
  std::vector<std::uint64_t> cells_;
  std::vector<long double> recounted_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a file always gets the same warnings
};

}  // namespace

std::map<int, std::vector<std::uint64_t>> rehearse(const JointPlan& plan, const std::set<int>& rolls) {
  std::map<int, std::vector<std::uint64_t>> rolled;
  std::set<unsigned> read_cells;
  std::vector<const draw_step*> needed;
  std::size_t cost = 1;
  for (auto step = plan.steps.rbegin(); step != plan.steps.rend(); ++step) {
    if (step->kind != STEP_DRAW && step->kind != STEP_CYCLE) continue;
    const std::span<const walk_node> nodes = nodes_of(plan, *step);
    const std::span<const step_member> members = members_of(plan, *step);
    const auto first = static_cast<int>(members[0].cell);
    const bool is_watched = rolls.contains(first) && std::ranges::count(nodes, NODE_READS, &walk_node::kind) != 0;
    const auto is_read = [&](const step_member& member) { return read_cells.contains(member.cell); };
    if (!is_watched && std::ranges::none_of(members, is_read)) continue;
    if (is_watched) rolled[first] = {};
    for (const walk_node& node : nodes)
      if (node.kind == NODE_READS) read_cells.insert(node.cell);
    needed.push_back(&*step);
    cost += step->limbs * (step->recounts ? nodes.size() : std::min(nodes.size(), members.size() * cell_bits));
  }
  std::ranges::reverse(needed);
  Rehearsal rehearsal(plan);
  for (std::size_t left = std::min(max_rehearsals, max_visited_nodes / cost); left > 0; --left) {
    for (const draw_step* step : needed) rehearsal.take(*step);
    for (auto& [roll, values] : rolled) values.push_back(rehearsal.cell(roll));
  }
  return rolled;
}

}  // namespace sluice::floats::sv
