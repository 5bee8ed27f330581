#include "libraries/constraints/lowering/lower.hpp"

#include "libraries/constraints/lowering/statements.hpp"

namespace sluice::floats {

Model lower(const SourceFile& source, const tree::Tree& tree, const Lengths* lengths) {
  Model model;
  lowering::Expressions expressions(source, tree, model, lowering::lay_out(source, tree, lengths, model));
  lowering::add_statements(source, tree, expressions, model);
  return model;
}

}  // namespace sluice::floats
