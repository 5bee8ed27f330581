#include <algorithm>
#include <sluice/error.hpp>

#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats::tree {
namespace {

/// The variables and the enumerators, each in alphabetical order, and then the indices from the outermost loop in.
std::vector<std::string> names_in_scope(const Tree& tree, int innermost_loop) {
  std::vector<std::string> names, indices;
  names.reserve(tree.variables.size() + tree.enumerators.size());
  for (const Declaration& variable : tree.variables) names.push_back(variable.name);
  std::ranges::sort(names);
  for (const auto& entry : tree.enumerators) names.push_back(entry.first);
  for (int loop = innermost_loop; loop >= 0; loop = tree.loops[loop].outer) indices.push_back(tree.loops[loop].index);
  names.insert(names.end(), indices.rbegin(), indices.rend());
  return names;
}

}  // namespace

std::string explain(const Tree& tree, const Mistake& mistake) {
  if (mistake.unknown_name.empty()) return mistake.message;
  return mistake.message + did_you_mean(mistake.unknown_name, names_in_scope(tree, mistake.loop));
}

}  // namespace sluice::floats::tree
