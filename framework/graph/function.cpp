#include "framework/graph/function.hpp"

#include <algorithm>

namespace sluice {

std::vector<FunctionCode::Argument> FunctionCode::arguments() const {
  std::vector<Argument> all;
  for (const Stage& stage : stages) all.insert(all.end(), stage.arguments.begin(), stage.arguments.end());
  return all;
}

const FunctionCode::Type& FunctionCode::result_for(std::size_t output) const {
  return std::ranges::find(stages, std::optional(output), &Stage::output)->result;
}

}  // namespace sluice
