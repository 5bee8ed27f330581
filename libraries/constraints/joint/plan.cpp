#include "libraries/constraints/joint/plan.hpp"

#include <algorithm>

#include "libraries/constraints/joint/links.hpp"
#include "libraries/constraints/joint/walk.hpp"

namespace sluice::floats::sv {
namespace {

/// The values of a variable of so many bits are looked at, if the walk is short enough to pass over for each.
constexpr int max_watched_bits = 6;
constexpr std::size_t max_watched_nodes = 1 << 24;
constexpr long double rare_share = 1e-4L;
constexpr std::size_t max_table_words = 1 << 25;

struct ReadyDraw {
  std::vector<int> members;
  const List* list;
  Walk walk;
};

/// The draws that checks link, and those checks.
struct Group {
  std::vector<const ReadyDraw*> draws{};
  std::vector<const Check*> checks{};
};

class Planner {
 public:
  Planner(const Arrangement& arrangement, Terms& terms) : arrangement_(arrangement), terms_(terms) {}

  void take(const SolvedPart& part) {
    std::vector<ReadyDraw> ready;
    ready.reserve(part.draws.size());
    for (const LinkedDraw& draw : part.draws)
      ready.push_back({draw.list != nullptr ? draw.list->members : draw.variables, draw.list,
                       walk_of(part.diagrams, part.layout, draw.solutions, draw.variables)});
    for (ReadyDraw& draw : ready) {
      table_words_ += draw.walk.counts.size() + 2 * draw.walk.nodes.size();
      draws_.push_back(std::move(draw));
    }
    if (table_words_ > max_table_words) throw PartTooLarge{};
  }

  JointPlan plan() && {
    plan_.variable_cells = static_cast<int>(arrangement_.variables.size());
    plan_.definitions = arrangement_.definitions;
    for (const auto& [first, group] : groups()) {
      const std::size_t begin = plan_.steps.size();
      for (const ReadyDraw* draw : group.draws) add_draw(*draw);
      add_checks(group.checks);
      for (std::size_t step = begin; step < plan_.steps.size(); ++step)
        plan_.steps[step].group_end = static_cast<unsigned>(plan_.steps.size());
    }
    return std::move(plan_);
  }

 private:
  /// By stage, and then by first variable.
  std::map<std::pair<int, int>, Group> groups() {
    Links links;
    std::ranges::sort(draws_, {}, [](const ReadyDraw& draw) { return draw.members[0]; });
    for (const ReadyDraw& draw : draws_) links.join(draw.members);
    std::vector<int> anchors;
    for (const Check& check : arrangement_.checks) {
      const auto stage_of = [&](int variable) { return arrangement_.stages[variable]; };
      anchors.push_back(std::ranges::max(check.variables, {}, stage_of));
      for (const int variable : check.variables)
        if (stage_of(variable) == stage_of(anchors.back())) links.join({variable, anchors.back()});
    }
    std::map<std::pair<int, int>, Group> groups;
    const auto group_of = [&](int variable) -> Group& {
      return groups[{arrangement_.stages[variable], links.leader(variable)}];
    };
    for (const ReadyDraw& draw : draws_) group_of(draw.members[0]).draws.push_back(&draw);
    for (std::size_t i = 0; i < anchors.size(); ++i) group_of(anchors[i]).checks.push_back(&arrangement_.checks[i]);
    return groups;
  }

  Integer least_value(int variable) const {
    const Extent& extent = arrangement_.extents[variable];
    return extent.is_signed ? -(Integer{1} << (extent.bits - 1)) : extent.fixed;
  }

  draw_step& add_step(step_kind kind, const std::vector<int>& members, std::vector<SourceRange> blamed) {
    draw_step step{};
    step.kind = kind;
    step.first_member = static_cast<unsigned>(plan_.members.size());
    step.member_count = static_cast<unsigned>(members.size());
    for (const int member : members) {
      const Variable& variable = arrangement_.variables[member];
      const auto start = static_cast<std::uint64_t>(least_value(member));
      plan_.members.push_back(
          {static_cast<unsigned>(member), static_cast<unsigned>(start), static_cast<unsigned>(start >> 32),
           variable.size < 0 ? NO_CELL : static_cast<unsigned>(variable.size), static_cast<unsigned>(variable.index)});
    }
    plan_.blamed.push_back(std::move(blamed));
    return plan_.steps.emplace_back(step);
  }

  void add_draw(const ReadyDraw& draw) {
    const Walk& walk = draw.walk;
    const List* list = draw.list;
    const Variable& first = arrangement_.variables[draw.members[0]];
    draw_step& step = add_step(list != nullptr ? STEP_LIST
                               : first.cycles  ? STEP_CYCLE
                                               : STEP_DRAW,
                               draw.members, {list != nullptr ? list->span : first.span});
    if (list != nullptr) {
      step.argument = (list->are_distinct ? LIST_DISTINCT : 0) |
                      (list->order == List::Order::ascending ? LIST_ASCENDS : 0) |
                      (list->order == List::Order::descending ? LIST_DESCENDS : 0);
    }
    step.first_node = static_cast<unsigned>(plan_.nodes.size());
    step.root = walk.root;
    step.first_count = static_cast<unsigned>(plan_.counts.size());
    step.limbs = static_cast<unsigned>(walk.limbs);
    step.recounts = walk.recounts;
    plan_.nodes.insert(plan_.nodes.end(), walk.nodes.begin(), walk.nodes.end());
    plan_.counts.insert(plan_.counts.end(), walk.counts.begin(), walk.counts.end());
    const std::size_t work =
        walk.limbs + (walk.recounts ? walk.counts.size() : 0) + (list != nullptr ? draw.members.size() : 0);
    plan_.work_cells = std::max(plan_.work_cells, static_cast<int>(work));
    if (first.cycles) {
      const auto reading = std::ranges::find(walk.nodes, NODE_READS, &walk_node::kind);
      if (reading != walk.nodes.end()) plan_.broken_cycles[draw.members[0]] = static_cast<int>(reading->cell);
    }
    if (list == nullptr && !walk.recounts && draw.members.size() > 1) find_rarities(draw);
  }

  void add_checks(const std::vector<const Check*>& checks) {
    GroupCheck generated;
    std::vector<Term> conditions;
    std::vector<SourceRange> blamed;
    for (const Check* check : checks) {
      if (check->is_distinct) {
        add_step(STEP_DIFFER, check->variables, {check->span});
        continue;
      }
      conditions.push_back(check->condition);
      generated.aims.insert(generated.aims.end(), check->aims.begin(), check->aims.end());
      if (std::ranges::count(blamed, check->span) == 0) blamed.push_back(check->span);
    }
    if (conditions.empty()) return;
    generated.condition = terms_.all(conditions);
    add_step(STEP_CHECK, {}, blamed).argument = static_cast<unsigned>(plan_.checks.size());
    plan_.checks.push_back(std::move(generated));
  }

  /// Names the rarest value of each small scalar.
  void find_rarities(const ReadyDraw& draw) {
    for (const int member : draw.members) {
      const Variable& variable = arrangement_.variables[member];
      const int bits = arrangement_.extents[member].bits;
      if (variable.role != Variable::Role::integer || variable.position >= 0 || bits > max_watched_bits) continue;
      watched_nodes_ += draw.walk.nodes.size() << bits;
      Rarity rarest{member, 0, rare_share};
      for (std::uint64_t code = 0; code >> bits == 0 && watched_nodes_ <= max_watched_nodes; ++code) {
        const long double share = greatest_share(draw.walk, member, code);
        if (share > 0 && share < rarest.share) rarest = {member, least_value(member) + code, share};
      }
      if (rarest.share < rare_share) plan_.rarities.push_back(rarest);
    }
  }

  const Arrangement& arrangement_;
  Terms& terms_;
  std::vector<ReadyDraw> draws_;
  std::size_t table_words_ = 0, watched_nodes_ = 0;
  JointPlan plan_;
};

}  // namespace

std::optional<JointPlan> plan_draws(const Arrangement& arrangement, Terms& terms, Effort& effort) {
  Planner planner(arrangement, terms);
  if (!eliminate(arrangement, terms, effort, [&](const SolvedPart& part) { planner.take(part); })) return std::nullopt;
  return std::move(planner).plan();
}

}  // namespace sluice::floats::sv
