#include "libraries/constraints/lowering/layout.hpp"

#include <fmt/format.h>

#include "libraries/constraints/lowering/order.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::lowering {
namespace {

IntervalSet keys_of(const DeclaredType& type) {
  if (type.enumerators.empty()) return {finite_keys(type.scalar)};
  std::vector<Interval> values;
  values.reserve(type.enumerators.size());
  for (Integer value : type.enumerators) values.push_back({value, value});
  return joined(values);
}

/// Columns keep the order of the declarations. Returns the column of each variable.
std::vector<int> add_columns(const SourceFile& source, const tree::Tree& tree, const Lengths* lengths, Model& model) {
  std::vector<int> columns;
  int values = 0;
  for (const Declaration& variable : tree.variables) {
    Column column{variable.name, variable.type.scalar, variable.length, variable.shape != Declaration::Shape::scalar};
    column.span = variable.span;
    column.enum_names = variable.type.names;
    if (variable.shape == Declaration::Shape::sized_array) {
      column.size_column = static_cast<int>(model.columns.size());
      column.length = lengths ? std::max(lengths->at(variable.name), 1) : 1;
      model.columns.push_back({.name = variable.name + "_size", .type = int_type, .span = variable.span});
    }
    values += column.length;
    if (values > max_values) source.refuse(variable.span, fmt::format("a sample holds at most {} values", max_values));
    columns.push_back(static_cast<int>(model.columns.size()));
    model.columns.push_back(std::move(column));
  }
  return columns;
}

/// An array's size is drawn before its elements.
Placement add_slots(const Declaration& variable, int column_number, const Lengths* lengths, Model& model) {
  const Column& column = model.columns[column_number];
  Placement placement{.length = column.length};
  if (column.size_column >= 0) {
    placement.size_slot = static_cast<int>(model.slots.size());
    const Integer largest = lengths ? lengths->at(variable.name) : highest_value(int_type);
    model.slots.push_back({.column = column.size_column, .type = int_type, .keys = {{0, largest}}});
  }
  if (column.is_array && !lengths) return placement;
  placement.first_slot = static_cast<int>(model.slots.size());
  const IntervalSet keys = keys_of(variable.type);
  for (int element = 0; element < column.length; ++element) {
    model.graph.budget().spend(4 * keys.size());
    model.slots.push_back({column_number, element, placement.size_slot, column.type, variable.by_bits, keys});
    model.slots.back().is_given = variable.is_given;
  }
  return placement;
}

void check_column_names(const SourceFile& source, const tree::Tree& tree) {
  std::map<std::string, const Declaration*> declared;
  for (const Declaration& variable : tree.variables) declared[variable.name] = &variable;
  for (const auto& [name, variable] : declared) {
    const auto clash = declared.find(name + "_size");
    if (variable->shape == Declaration::Shape::sized_array && clash != declared.end())
      source.refuse(clash->second->span,
                    fmt::format("`{0}_size` is the output's name for `{0}.size()`: choose another name", name));
  }
}

}  // namespace

std::vector<Placement> lay_out(const SourceFile& source, const tree::Tree& tree, const Lengths* lengths, Model& model) {
  const std::vector<int> columns = add_columns(source, tree, lengths, model);
  std::vector<Placement> placements(tree.variables.size());
  for (int variable : drawing_order(source, tree))
    placements[variable] = add_slots(tree.variables[variable], columns[variable], lengths, model);
  check_column_names(source, tree);
  return placements;
}

}  // namespace sluice::floats::lowering
