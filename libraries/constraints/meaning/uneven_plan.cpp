// Words what the joint solver found that a plan will seldom draw.
#include <fmt/format.h>

#include <set>

#include "libraries/constraints/meaning/warnings.hpp"

namespace sluice::floats {

std::vector<std::string> warn_of_uneven_plan(const SourceFile& source, const sv::JointPlan& plan,
                                             const std::vector<sv::Variable>& variables,
                                             const std::vector<Column>& columns) {
  std::vector<std::string> warnings;
  const auto warn = [&](SourceRange span, const std::string& message) {
    warnings.push_back(source.point_at(span, message));
  };
  for (const sv::Rarity& rarity : plan.rarities) {
    const sv::Variable& variable = variables[rarity.variable];
    const std::map<Integer, std::string>& names = columns[variable.column].enum_names;
    const std::string value = names.contains(rarity.value) ? names.at(rarity.value) : fmt::format("{}", rarity.value);
    warn(variable.span, fmt::format("`{0} == {1}` will hardly ever come, as it has only one in {2:.2g} of the "
                                    "solutions: write `solve {0} before ...`, or a `dist`",
                                    variable.name, value, 1 / rarity.share));
  }
  std::set<SourceRange> declared;
  for (const auto& [later, earlier] : plan.broken_cycles) {
    if (!declared.insert(variables[later].span).second) continue;
    warn(variables[later].span,
         fmt::format("`{}` will not cycle: it is drawn evenly from the values that `{}`, which comes first, leaves it",
                     variables[later].name, variables[earlier].name));
  }
  for (const SourceRange item : plan.starved_items) {
    warn(item,
         "this item will come far less often than its weight says, as what is drawn earlier seldom leaves it a "
         "solution: write this `dist` first, or `solve` its variable before the others");
  }
  if (plan.soft_over_sizes) {
    warn(*plan.soft_over_sizes,
         "this `soft` is too large to be weighed for each size of its array, so it may rule out sizes in place "
         "of yielding");
  }
  return warnings;
}

}  // namespace sluice::floats
