#include "libraries/constraints/ir/model.hpp"

#include <fmt/format.h>

#include "libraries/constraints/lowering/expressions.hpp"

namespace sluice::floats {
namespace {

using Shape = Declaration::Shape;

constexpr ScalarType size_type = ScalarType::signed_integer(32);

IntervalSet keys_of(const Type& type) {
  if (type.enumerators.empty()) return {finite_keys(type.scalar)};
  std::vector<Interval> values;
  values.reserve(type.enumerators.size());
  for (Integer value : type.enumerators) values.push_back({value, value});
  return joined(values);
}

/// Columns keep the order of the declarations, and slots take the order of drawing.
std::map<std::string, Variable> lay_out(const SourceFile& source, const Syntax& syntax, const Lengths* lengths,
                                        Model& model) {
  std::vector<int> columns;
  int values = 0;
  for (const Declaration& declaration : syntax.declarations) {
    Column column{declaration.name, declaration.type.scalar, declaration.length, declaration.shape != Shape::scalar};
    column.span = declaration.span;
    if (declaration.shape == Shape::sized_array) {
      column.size_column = static_cast<int>(model.columns.size());
      column.length = lengths ? std::max(lengths->at(declaration.name), 1) : 1;
      model.columns.push_back({.name = declaration.name + "_size", .type = size_type, .span = declaration.span});
    }
    values += column.length;
    if (values > max_values)
      source.refuse(declaration.span, fmt::format("a sample holds at most {} values", max_values));
    columns.push_back(static_cast<int>(model.columns.size()));
    model.columns.push_back(std::move(column));
  }

  std::map<std::string, Variable> variables;
  const auto next_slot = [&] { return static_cast<int>(model.slots.size()); };
  for (int number : drawing_order(source, syntax)) {
    const Declaration& declaration = syntax.declarations[number];
    const Column& column = model.columns[columns[number]];
    Variable& variable = variables[declaration.name] = {.declaration = &declaration, .length = column.length};
    if (column.size_column >= 0) {
      variable.size_slot = next_slot();
      const Integer largest = lengths ? lengths->at(declaration.name) : finite_keys(size_type).high;
      model.slots.push_back({.column = column.size_column, .type = size_type, .keys = {{0, largest}}});
    }
    if (column.is_array && !lengths) continue;
    variable.first_slot = next_slot();
    const IntervalSet keys = keys_of(declaration.type);
    for (int element = 0; element < column.length; ++element) {
      model.graph.budget().spend(4 * keys.size());
      model.slots.push_back({columns[number], element, variable.size_slot, column.type, declaration.by_bits, keys});
    }
  }
  for (const auto& [name, variable] : variables)
    if (const auto clash = variables.find(name + "_size"); variable.size_slot >= 0 && clash != variables.end())
      source.refuse(clash->second.declaration->span,
                    fmt::format("`{0}_size` is the output's name for `{0}.size()`: choose another name", name));
  return variables;
}

}  // namespace

Model lower(const SourceFile& source, const Syntax& syntax, const Lengths* lengths) {
  Model model;
  Expressions expressions(source, syntax, model, lay_out(source, syntax, lengths, model));
  add_statements(source, syntax.statements, expressions, model);
  return model;
}

}  // namespace sluice::floats
