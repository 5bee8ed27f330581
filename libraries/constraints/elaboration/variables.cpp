// Makes the variables and the columns of a random member.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {
namespace {

constexpr std::size_t max_variables = 1 << 16;

bool has_state_fields(const Type& type) {
  if (type.is(Type::Kind::array)) return has_state_fields(*type.element);
  return type.is(Type::Kind::structure) && std::ranges::any_of(type.fields, [](const Field& field) {
           return field.declaration->randomness == Declaration::Randomness::none || has_state_fields(*field.type);
         });
}

}  // namespace

Elaborator::Place Elaborator::member_place(const Place& outer, const Declaration& member) const {
  Place place = outer;
  place.name += (outer.name.empty() ? "" : ".") + member.name;
  place.column += (outer.column.empty() ? "" : ".") + member.name;
  place.span = member.span;
  // The fields of a packed structure are as random as the whole.
  if (member.randomness != Declaration::Randomness::none || outer.declaration == nullptr) place.declaration = &member;
  place.dimension = 0;
  place.array = -1;
  place.before = outer.before.frame != nullptr ? outer.before.frame->names[member.name] : Value();
  return place;
}

Value Elaborator::value_before(const Type& type, const Place& member, Frame& object) {
  if (!has_state_fields(type)) return {};
  const Declaration& declaration = *member.declaration;
  Value before = set_value(declaration, object);
  if (object.handed_down.contains(declaration.name) || object.disturbed.contains(declaration.name))
    result_.diagnostics.warn(member.span,
                             fmt::format("what a method does to the fields of `{}` is left out", member.column));
  return before;
}

Value Elaborator::random_value(const TypePointer& type, const Place& place, Frame& frame) {
  const Deeper deeper(*this, place.span);
  switch (type->kind) {
    case Type::Kind::integer:
      return random_integer(type, place, true);
    case Type::Kind::floating:
      return random_float(type, place);
    case Type::Kind::array:
      return random_array(type, place, frame);
    case Type::Kind::object:
      return random_object(type, place, frame);
    case Type::Kind::opaque:
      throw Mistake(place.span, fmt::format("a `{}` cannot be random", type->name));
    case Type::Kind::structure:
      break;
  }
  if (frame.handed_down.contains(place.declaration->name))
    result_.diagnostics.warn(place.span,
                             fmt::format("what `new` does to the fields of `{}` is left out", place.column));
  const Value value = initial_value(type, place.span);
  // NOLINTNEXTLINE(clang-analyzer-core.*): a structure's value has a frame
  std::map<std::string, Value>& fields = value.frame->names;
  if (place.before.frame != nullptr) fields = place.before.frame->names;
  for (const Field& field : type->fields) {
    if (field.declaration->randomness == Declaration::Randomness::none) continue;
    const Value drawn = random_value(field.type, member_place(place, *field.declaration), *type->frame);
    fields[field.declaration->name] = drawn;
  }
  return value;
}

/// A packed structure is a column for each field. An enum within one may have any value (§18.4).
Value Elaborator::random_integer(const TypePointer& type, const Place& place, bool heeds_enum) {
  Value value{.span = place.span, .type = type};
  const bool cycles = place.declaration->randomness == Declaration::Randomness::randc;
  if (!type->fields.empty() && !type->fields_overlap && !cycles) {
    std::vector<Term> fields;
    fields.reserve(type->fields.size());
    for (const Field& field : type->fields)
      fields.push_back(random_integer(field.type, member_place(place, *field.declaration), false).term);
    value.term = terms_.reduce(Op::concat, fields);
    return value;
  }
  if (cycles && type->width > 32) throw Mistake(place.span, "a `randc` variable has at most 32 bits");
  const bool is_deferred = knowledge_.afterwards.contains(place.name) && type->width <= cell_bits;
  if (is_deferred && cycles)
    throw Mistake(place.span, "a `randc` variable is drawn first, and cannot follow from a float");
  value.term = add_output(place, *type, is_deferred ? Variable::Role::afterwards : Variable::Role::integer);
  if (is_deferred) return declare_afterwards(value, place, false);
  problem_.variables.back().cycles = cycles;
  if (heeds_enum && !type->enum_names.empty())
    problem_.constraints.push_back({terms_.implies(place.exists, is_enumerated(value.term, *type)), place.span});
  return value;
}

Term Elaborator::is_enumerated(Term value, const Type& type) {
  std::vector<Bits> codes;
  codes.reserve(type.enum_names.size());
  for (const auto& entry : type.enum_names) codes.push_back(entry.second);
  std::ranges::sort(codes);
  terms_.spend(codes.size());
  std::vector<Term> runs;
  for (std::size_t first = 0, last = 0; first < codes.size(); first = ++last) {
    while (last + 1 < codes.size() && codes[last + 1] <= codes[last] + 1) ++last;
    runs.push_back(terms_.both(terms_.at_most(terms_.constant(codes[first], type.width), value, false),
                               terms_.at_most(value, terms_.constant(codes[last], type.width), false)));
  }
  return terms_.any(runs);
}

Value Elaborator::random_float(const TypePointer& type, const Place& place) {
  if (place.declaration->randomness == Declaration::Randomness::randc)
    throw Mistake(place.span, "a float cannot be `randc`");
  const Declaration::Spread spread = place.declaration->spread;
  const bool by_bits = spread != Declaration::Spread::value;
  const bool is_joint = by_bits && !knowledge_.afterwards.contains(place.name);
  Value value{.span = place.span,
              .type = type,
              .term = add_output(place, *type, is_joint ? Variable::Role::encoding : Variable::Role::afterwards)};
  if (is_joint) {
    encodings_[value.term] = {type->format, place.span, spread == Declaration::Spread::all ? Terms::yes : Terms::no};
    return value;
  }
  if (spread == Declaration::Spread::all)
    throw Mistake(place.span, R"(a float with `spread = "all"` cannot be solved for through arithmetic: use a `let`)");
  return declare_afterwards(value, place, by_bits);
}

void Elaborator::require_finite_floats() {
  for (const auto& [term, encoding] : encodings_) {
    const Term is_finite = FloatTerms(terms_, encoding.format).is_finite(term);
    problem_.constraints.push_back({terms_.either(is_finite, encoding.may_be_special), encoding.span});
  }
}

Value Elaborator::random_array(const TypePointer& type, const Place& place, Frame& frame) {
  const std::string suffix = place.dimension == 0 ? "_size" : fmt::format("_size{}", place.dimension + 1);
  const std::string key =
      place.column + (place.dimension == 0 ? "" : fmt::format(" (dimension {})", place.dimension + 1));
  const auto learnt = knowledge_.lengths.find(key);
  const bool is_open = type->is_dynamic && learnt == knowledge_.lengths.end();
  const bool has_size = is_open || (type->is_dynamic && learnt->second);
  const int length = is_open            ? 0
                     : has_size         ? *learnt->second
                     : type->is_dynamic ? kept_length(*type, place, place.column, frame)
                                        : type->length();

  Array array{.size = terms_.constant(length, 32), .exists = place.exists, .is_open = is_open};
  Place inner = place;
  ++inner.dimension;
  inner.is_in_array = true;
  inner.array = arrays_++;
  if (has_size) {
    Place sized = place;
    sized.name += ".size()";
    sized.column += suffix;
    sized.array = -1;
    array.size = add_output(sized, *integer_type(32, true), Variable::Role::size);
    inner.size = static_cast<int>(problem_.variables.size()) - 1;
    if (!is_open) resizables_.push_back({inner.size, key, type, place, &frame});
    const int limit = is_open ? type->size_limit.value_or(std::numeric_limits<int>::max()) : length;
    if (!is_open || type->size_limit)
      problem_.constraints.push_back({terms_.at_most(array.size, terms_.constant(limit, 32), false), place.span});
  }
  if (is_open) {
    std::vector<OpenArray>& open = result_.open_arrays;
    if (std::ranges::count(open, key, &OpenArray::name) == 0) open.push_back({key, place.span});
    std::ranges::find(open, key, &OpenArray::name)->sizes.push_back(inner.size);
  }
  const int lowest = std::min(type->left, type->right);
  if (lowest != 0) {
    result_.diagnostics.warn(place.span, fmt::format("outputs count from 0, so the index {1} of `{0}` is written as 0",
                                                     place.column, lowest));
  }
  // A list that is always empty still has its column.
  for (int position = 0; position < std::max(length, has_size && !is_open ? 1 : 0); ++position) {
    inner.name = fmt::format("{}[{}]", place.name, lowest + position);
    const int from_left = type->left > type->right ? length - 1 - position : position;
    const bool was_there = place.before.array && from_left < std::ssize(place.before.array->elements);
    inner.before = was_there ? place.before.array->elements[from_left] : Value();
    if (has_size) {
      inner.index = position;
      inner.exists = terms_.less(terms_.constant(position, 32), array.size, true);
    }
    array.elements.push_back(random_value(type->element, inner, frame));
  }
  if (type->left > type->right) std::ranges::reverse(array.elements);
  const bool is_plain_list =
      has_size && !place.is_in_array && type->element->width > 0 && type->element->width <= cell_bits;
  if (const auto column = column_numbers_.find(place.column); is_plain_list && column != column_numbers_.end())
    result_.columns[column->second].size_column = problem_.variables[inner.size].column;
  return {.kind = Value::Kind::array,
          .span = place.span,
          .type = type,
          .array = std::make_shared<const Array>(std::move(array))};
}

/// A value of more than 64 bits is several variables, the lowest first.
Term Elaborator::add_output(const Place& place, const Type& type, Variable::Role role) {
  const bool is_wide = type.width > cell_bits, is_float = type.is(Type::Kind::floating);
  const auto [entry, is_new] = column_numbers_.try_emplace(place.column, static_cast<int>(result_.columns.size()));
  if (is_new) {
    result_.columns.push_back(
        {.name = place.column,
         .type = is_float ? type.format : integer_of(std::min(type.width, cell_bits), type.is_signed && !is_wide),
         .span = place.span,
         .is_array = place.is_in_array || (is_wide && !is_float),
         .enum_names = type.enum_names});
  }
  Column& column = result_.columns[entry->second];
  if (column.span != place.span)
    throw Mistake(place.span, fmt::format("two columns would be named `{}`: choose another name", place.column));
  const int position = place.is_in_array ? static_cast<int>(column.variables.size()) : -1;
  std::vector<Term> parts;
  for (int low = 0; low < type.width; low += cell_bits) {
    parts.insert(parts.begin(), add_hidden(place.name, place.span, std::min(type.width - low, cell_bits),
                                           type.is_signed && !is_wide, role));
    Variable& variable = problem_.variables.back();
    variable.column = entry->second;
    variable.array = is_wide ? -1 : place.array;
    variable.position = position;
    variable.size = place.size;
    variable.index = place.index;
    variable.exists = place.exists;
    column.variables.push_back(static_cast<int>(problem_.variables.size()) - 1);
  }
  if (column.length() > max_values)
    throw Mistake(place.span, fmt::format("a column holds at most {} values", max_values));
  return terms_.reduce(Op::concat, parts);
}

Term Elaborator::add_hidden(std::string name, SourceRange span, int width, bool is_signed, Variable::Role role) {
  if (problem_.variables.size() == max_variables)
    throw Mistake(span, fmt::format("a sample holds at most {} values", max_variables));
  problem_.variables.push_back({std::move(name), span, width, is_signed, role});
  return terms_.variable(static_cast<int>(problem_.variables.size()) - 1, width);
}

}  // namespace sluice::floats::sv
