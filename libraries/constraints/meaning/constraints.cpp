#include "libraries/constraints/meaning/constraints.hpp"

#include <sluice/error.hpp>

#include "libraries/constraints/meaning/warnings.hpp"

namespace sluice::floats {
namespace {

/// Nothing if release 1 refuses the file.
std::optional<Constraints> compile_as_release1(const SourceFile& source) {
  Constraints result{.source = source, .meaning = "read with release 1's meaning"};
  tree::Tree tree;
  try {
    tree = tree::bind(source, parse(source));
    result.release1 = compile(source, tree);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const Program& program = *result.release1;
  result.columns = program.model.columns;
  result.items = program.items;
  result.has_items = columns_with_items(program);
  for (const std::vector<std::string>& warnings :
       {warn_of_differences(source, tree, program), warn_of_crowding(source, tree, program),
        warn_of_lost_results(source, tree, program)})
    result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  return result;
}

}  // namespace

Constraints compile_constraints(SourceFile source, const std::filesystem::path& folder, const Reading& reading) {
  if (std::optional<Constraints> result = reading == Reading() ? compile_as_release1(source) : std::nullopt)
    return std::move(*result);
  return compile_standard(std::move(source), folder, reading);
}

}  // namespace sluice::floats
