#include "libraries/constraints/joint/element_softs.hpp"

#include <algorithm>

#include "libraries/constraints/joint/elimination.hpp"

namespace sluice::floats::sv {
namespace {

int depth_of(const Problem& problem, int variable) {
  const int size = problem.variables[variable].size;
  return size < 0 ? 0 : 1 + depth_of(problem, size);
}

/// Gives each `soft` a switch, which is a variable of one bit, and sees for which sizes it can be on.
class SoftWeigher {
 public:
  SoftWeigher(const Problem& problem, int depth, Terms& terms)
      : terms_(terms), switched_{.variables = problem.variables, .distincts = problem.distincts} {
    for (int variable = 0; variable < std::ssize(problem.variables); ++variable) {
      const bool is_outer =
          problem.variables[variable].role == Variable::Role::size && depth_of(problem, variable) < depth;
      stages_.push_back(is_outer ? 0 : 1);
    }
    const std::map<int, int> depths = soft_depths(problem, terms);
    for (Constraint constraint : problem.constraints) {
      const int own_depth = constraint.soft_rank < 0 ? 0 : depths.at(constraint.soft_rank);
      if (own_depth == depth) constraint.condition = terms.implies(switch_of(constraint), constraint.condition);
      if (own_depth <= depth) switched_.constraints.push_back(constraint);
    }
  }

  std::map<int, Term> weigh(Effort& effort) && {
    std::optional<Arrangement> arrangement = arrange(switched_, stages_, terms_);
    if (!arrangement) return {};
    leave_out_unused(*arrangement, terms_);
    if (!has_varying_size(*arrangement)) return {};
    // The bounds have found that such a one can never be on.
    for (const auto& [variable, rank] : ranks_)
      if (arrangement->extents[variable].bits == 0) kept_[rank] = Terms::no;
    eliminate(*arrangement, terms_, effort, [&](const SolvedPart& part) { weigh_part(part); });
    return std::move(kept_);
  }

 private:
  bool has_varying_size(const Arrangement& arrangement) const {
    for (std::size_t variable = 0; variable < stages_.size(); ++variable)
      if (stages_[variable] == 0 && arrangement.is_drawn[variable]) return true;
    return false;
  }

  Term switch_of(const Constraint& soft) {
    const auto [entry, is_new] = switches_.try_emplace(soft.soft_rank, static_cast<int>(switched_.variables.size()));
    if (is_new) {
      Variable added{"soft", soft.span, 1, false, Variable::Role::hidden};
      for (const int variable : terms_.support(soft.condition))
        added.position = std::max(added.position, switched_.variables[variable].position);
      switched_.variables.push_back(added);
      stages_.push_back(1);
      ranks_[entry->second] = soft.soft_rank;
    }
    return terms_.variable(entry->second, 1);
  }

  void weigh_part(const SolvedPart& part) {
    Diagram possible_sizes = Diagrams::always;
    for (const LinkedDraw& draw : part.draws)
      if (stages_[draw.variables[0]] == 0) possible_sizes = part.diagrams.both(possible_sizes, draw.solutions);
    for (const LinkedDraw& draw : part.draws) weigh_draw(part, draw, possible_sizes);
  }

  void weigh_draw(const SolvedPart& part, const LinkedDraw& draw, Diagram possible_sizes) {
    Diagrams& diagrams = part.diagrams;
    const std::vector<int> levels = part.layout.levels_of(draw.variables);
    std::map<int, int, std::greater<>> switch_levels;
    for (const int variable : draw.variables) {
      const std::vector<int>& own = part.layout.at(variable).of_bits;
      if (ranks_.contains(variable) && !own.empty()) switch_levels[ranks_.at(variable)] = own[0];
    }
    Diagram solutions = draw.solutions;
    for (const auto& [rank, level] : switch_levels) {
      const Diagram with_it = diagrams.both(solutions, diagrams.bit(level));
      const Diagram sizes = diagrams.project(with_it, levels);
      solutions = diagrams.choose(sizes, with_it, solutions);
      std::map<Diagram, Term> done{{Diagrams::never, Terms::no}, {Diagrams::always, Terms::yes}};
      if (diagrams.both(sizes, possible_sizes) != possible_sizes) kept_[rank] = term_for(part, sizes, done);
    }
  }

  Term term_for(const SolvedPart& part, Diagram sizes, std::map<Diagram, Term>& done) {
    if (const auto found = done.find(sizes); found != done.end()) return found->second;
    const Diagrams::Fork fork = part.diagrams[sizes];
    const Layout::Bit bit = part.layout.bits[fork.level];
    const Term is_set =
        terms_.slice(terms_.variable(bit.variable, switched_.variables[bit.variable].width), bit.bit, 1);
    const Term if_one = term_for(part, fork.if_one, done), if_zero = term_for(part, fork.if_zero, done);
    const Levels& levels = part.layout.at(bit.variable);
    const bool is_sign = levels.is_signed && bit.bit + 1 == std::ssize(levels.of_bits);
    return done[sizes] = terms_.select(is_sign ? terms_.invert(is_set) : is_set, if_one, if_zero);
  }

  Terms& terms_;
  Problem switched_;
  std::vector<int> stages_;      ///< The sizes around these constraints, and then all else
  std::map<int, int> switches_;  ///< By rank
  std::map<int, int> ranks_;     ///< By switch
  std::map<int, Term> kept_;
};

}  // namespace

std::map<int, int> soft_depths(const Problem& problem, const Terms& terms) {
  std::map<int, int> depths;
  for (const Constraint& constraint : problem.constraints) {
    if (constraint.soft_rank < 0) continue;
    int& deepest = depths[constraint.soft_rank];
    const std::vector<int> named = terms.support(constraint.unguarded);
    for (const int variable : terms.support(constraint.condition)) {
      const bool only_guards =
          problem.variables[variable].role == Variable::Role::size && !std::ranges::binary_search(named, variable);
      deepest = std::max(deepest, depth_of(problem, variable) + only_guards);
    }
  }
  return depths;
}

std::map<int, Term> sizes_that_keep(const Problem& problem, int depth, Terms& terms, Effort& effort) {
  return SoftWeigher(problem, depth, terms).weigh(effort);
}

}  // namespace sluice::floats::sv
