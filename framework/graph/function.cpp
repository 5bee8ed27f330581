#include "framework/graph/function.hpp"

namespace sluice {

std::vector<FunctionCode::Argument> FunctionCode::arguments() const {
  std::vector<Argument> all;
  for (const Stage& stage : stages) all.insert(all.end(), stage.arguments.begin(), stage.arguments.end());
  return all;
}

}  // namespace sluice
