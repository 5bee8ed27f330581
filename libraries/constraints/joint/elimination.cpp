#include "libraries/constraints/joint/elimination.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "libraries/constraints/joint/bit_order.hpp"
#include "libraries/constraints/joint/links.hpp"
#include "libraries/constraints/joint/walk.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: a list's values are counted for each value of an earlier variable of so many bits.
constexpr int max_counted_bits = 12;

struct Part {
  std::vector<int> variables{};
  std::vector<const Clause*> clauses{};
  std::vector<std::vector<int>> supports{};  ///< Of those
  std::map<int, const List*> lists{};        ///< By their first members
};

/// A clause, or what a later draw needs.
struct Fact {
  Diagram holds;
  std::vector<int> variables;
};

std::map<int, Part> parts_of(const Arrangement& arrangement, const Terms& terms) {
  Links links;
  std::vector<std::vector<int>> supports;
  for (const Clause& clause : arrangement.clauses) links.join(supports.emplace_back(variables_of(terms, clause)));
  for (const List& list : arrangement.lists) {
    std::vector<int> sizes = terms.support(list.count);
    sizes.push_back(list.members[0]);
    links.join(sizes);
  }
  std::map<int, Part> parts;
  for (int variable = 0; variable < std::ssize(arrangement.variables); ++variable)
    if (arrangement.is_drawn[variable]) parts[links.leader(variable)].variables.push_back(variable);
  for (std::size_t i = 0; i < supports.size(); ++i) {
    // One with no variable is a condition on words too wide to fold.
    Part& part = parts[supports[i].empty() ? -1 : links.leader(supports[i][0])];
    part.clauses.push_back(&arrangement.clauses[i]);
    part.supports.push_back(std::move(supports[i]));
  }
  for (const List& list : arrangement.lists) parts[links.leader(list.members[0])].lists[list.members[0]] = &list;
  return parts;
}

class Eliminator {
 public:
  Eliminator(const Arrangement& arrangement, const Part& part, const Layout& layout, Terms& terms, Effort& effort)
      : arrangement_(arrangement),
        part_(part),
        layout_(layout),
        terms_(terms),
        diagrams_(effort),
        circuits_(terms, layout, diagrams_) {}

  bool run(const std::function<void(const SolvedPart&)>& take) {
    for (std::size_t i = 0; i < part_.clauses.size(); ++i)
      if (!add({circuits_.condition(terms_.any(part_.clauses[i]->ways)), part_.supports[i]})) return false;
    std::map<int, std::vector<int>, std::greater<>> by_stage;
    for (const int variable : part_.variables) by_stage[arrangement_.stages[variable]].push_back(variable);
    for (const auto& [stage, variables] : by_stage)
      if (!eliminate_stage(stage, variables)) return false;
    take({diagrams_, layout_, std::move(draws_)});
    return true;
  }

 private:
  /// Gives a fact to the last of its stages.
  bool add(Fact fact) {
    if (fact.holds == Diagrams::never || fact.holds == Diagrams::always) return fact.holds == Diagrams::always;
    int last = 0;
    for (const int variable : fact.variables) last = std::max(last, arrangement_.stages[variable]);
    facts_[last].push_back(std::move(fact));
    return true;
  }

  bool eliminate_stage(int stage, const std::vector<int>& variables) {
    const auto is_own = [&](int variable) { return arrangement_.stages[variable] == stage; };
    const std::vector<Fact> facts = std::move(facts_[stage]);
    Links links;
    for (const Fact& fact : facts) {
      std::vector<int> own;
      std::ranges::copy_if(fact.variables, std::back_inserter(own), is_own);
      links.join(own);
    }
    std::map<int, std::vector<int>> members;
    std::map<int, std::vector<const Fact*>> facts_of;
    for (const int variable : variables) members[links.leader(variable)].push_back(variable);
    for (const Fact& fact : facts)
      facts_of[links.leader(*std::ranges::find_if(fact.variables, is_own))].push_back(&fact);
    return std::ranges::all_of(members,
                               [&](const auto& entry) { return add_draw(entry.second, facts_of[entry.first]); });
  }

  bool add_draw(const std::vector<int>& variables, const std::vector<const Fact*>& facts) {
    std::vector<Diagram> conditions;
    std::set<int> earlier;
    for (const Fact* fact : facts) {
      conditions.push_back(fact->holds);
      earlier.insert(fact->variables.begin(), fact->variables.end());
    }
    for (const int variable : variables) earlier.erase(variable);
    const auto list = part_.lists.find(variables[0]);
    draws_.push_back({variables, diagrams_.all(conditions), list == part_.lists.end() ? nullptr : list->second});
    const Diagram solutions = draws_.back().solutions;
    if (list != part_.lists.end() && !add_room_for(*list->second)) return false;
    if (earlier.empty()) return solutions != Diagrams::never;
    return add({diagrams_.project(solutions, layout_.levels_of(variables)), {earlier.begin(), earlier.end()}});
  }

  /// No more members may exist than there are values. Where those depend on more than one narrow variable of an earlier
  /// stage, a sample that has too few fails on the device.
  bool add_room_for(const List& list) {
    std::vector<int> earlier = terms_.support(list.room);
    std::erase(earlier, list.members[0]);
    if (!list.are_distinct || earlier.size() > 1) return true;
    const int bits = earlier.empty() ? 0 : arrangement_.extents[earlier[0]].bits;
    if (bits > max_counted_bits) return true;
    std::vector<Term> rules;
    for (Bits code = 0; code >> bits == 0; ++code) {
      Terms::Replacements fixed;
      Term applies = Terms::yes;
      if (bits > 0) {
        const Term variable = terms_.variable(earlier[0], bits), value = terms_.constant(code, bits);
        fixed[variable] = value;
        applies = terms_.equal(variable, value);
      }
      rules.push_back(terms_.implies(applies, fits_in(list, terms_.rebuild(list.room, fixed))));
    }
    const Term fits = terms_.all(rules);
    return add({circuits_.condition(fits), terms_.support(fits)});
  }

  Term fits_in(const List& list, Term room) {
    const Walk walk = walk_of(diagrams_, layout_, circuits_.condition(room), {list.members[0]});
    const std::uint64_t values = walk.counts[walk.root * walk.limbs];
    if (values >= list.members.size()) return Terms::yes;
    return terms_.at_most(list.count, terms_.constant(values, terms_.width(list.count)), false);
  }

  const Arrangement& arrangement_;
  const Part& part_;
  const Layout& layout_;
  Terms& terms_;
  Diagrams diagrams_;
  Circuits circuits_;
  std::map<int, std::vector<Fact>> facts_;  ///< By stage
  std::vector<LinkedDraw> draws_;
};

std::string helpful_order(const Arrangement& arrangement, const Part& part) {
  const int last_stage = std::ranges::max(arrangement.stages);
  std::set<std::string> scalars, arrays;
  for (const std::vector<int>& support : part.supports) {
    std::vector<std::string> own_scalars, own_arrays;
    for (const int number : support) {
      const Variable& variable = arrangement.variables[number];
      if (arrangement.stages[number] != last_stage || variable.role != Variable::Role::integer) continue;
      (variable.position < 0 ? own_scalars : own_arrays).push_back(variable.name.substr(0, variable.name.find('[')));
    }
    if (own_arrays.size() > 1) return "";
    if (own_arrays.empty() || own_scalars.empty()) continue;
    scalars.insert(own_scalars.begin(), own_scalars.end());
    arrays.insert(own_arrays[0]);
  }
  return arrays.empty() ? "" : fmt::format("solve {} before {}", fmt::join(scalars, ", "), fmt::join(arrays, ", "));
}

bool eliminate_part(const Arrangement& arrangement, const Part& part, Terms& terms, Effort& effort,
                    const std::function<void(const SolvedPart&)>& take) {
  std::vector<Layout> tried;
  for (const Weave weave : {Weave::by_estimate, Weave::apart, Weave::together}) {
    Layout layout = lay_out_bits(arrangement, part.variables, part.clauses, weave, terms);
    if (std::ranges::count(tried, layout) != 0) continue;
    try {
      effort.begin_attempt();
      return Eliminator(arrangement, part, layout, terms, effort).run(take);
    } catch (const TooLarge&) {
      tried.push_back(std::move(layout));
    }
  }
  // Those with the most variables are the likeliest cause.
  std::map<SourceRange, std::set<int>> linked;
  for (std::size_t i = 0; i < part.clauses.size(); ++i)
    if (!part.clauses[i]->is_padding)
      linked[part.clauses[i]->span].insert(part.supports[i].begin(), part.supports[i].end());
  PartTooLarge failure{.spans = {}, .helpful_order = helpful_order(arrangement, part)};
  for (const auto& entry : linked) failure.spans.push_back(entry.first);
  std::ranges::stable_sort(failure.spans, std::greater(), [&](SourceRange span) { return linked.at(span).size(); });
  throw failure;
}

}  // namespace

bool eliminate(const Arrangement& arrangement, Terms& terms, Effort& effort,
               const std::function<void(const SolvedPart&)>& take) {
  return std::ranges::all_of(parts_of(arrangement, terms), [&](const auto& entry) {
    return eliminate_part(arrangement, entry.second, terms, effort, take);
  });
}

}  // namespace sluice::floats::sv
