// Types, and giving a value to one.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/reader/literals.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {
namespace {

/// Past this an array could not be unrolled.
constexpr int max_elements = 1 << 16;

TypePointer shared(Type type) { return std::make_shared<const Type>(std::move(type)); }

TypePointer keyword_type(const std::string& word) {
  if (word == "logic" || word == "reg") return integer_type(1, false);
  if (word == "integer" || word == "sign") return integer_type(32, true);
  if (word == "time") return integer_type(64, false);
  const std::optional<ScalarType> scalar = builtin_type(word == "realtime" ? "real" : word);
  if (!scalar) return shared({.kind = Type::Kind::opaque, .name = word});
  return scalar->is_float() ? float_type(*scalar)
                            : integer_type(scalar->bits, scalar->kind == ScalarType::Kind::signed_integer);
}

bool is_default_key(const Expression& item) {
  return item.kind == Expression::Kind::keyed && item.operands[0].text == "default";
}

}  // namespace

TypePointer integer_type(int width, bool is_signed) {
  return shared({.width = width, .is_signed = is_signed, .left = width - 1});
}

TypePointer float_type(const Format& format) {
  return shared({.kind = Type::Kind::floating, .width = format.bits, .format = format});
}

TypePointer Elaborator::resolve(const TypeSyntax& written, Frame& frame) {
  const Deeper deeper(*this, written.span);
  TypePointer type = base_type(written, frame);
  for (auto dimension = written.dimensions.rbegin(); dimension != written.dimensions.rend(); ++dimension)
    type = packed_array(type, *dimension, frame);
  if (!written.is_signed) return type;
  Type signed_type = *type;
  signed_type.is_signed = *written.is_signed;
  return shared(std::move(signed_type));
}

TypePointer Elaborator::base_type(const TypeSyntax& written, Frame& frame) {
  if (written.kind == TypeSyntax::Kind::keyword) return keyword_type(written.text);
  if (written.kind == TypeSyntax::Kind::enumeration) return enumeration(written, frame);
  if (written.kind != TypeSyntax::Kind::named) return structure(written, frame);
  TypePointer type = type_named(written.name, frame);
  if (written.arguments.empty() || !type->is(Type::Kind::object)) return type;
  return shared({.kind = Type::Kind::object, .scope = type->scope, .arguments = &written.arguments, .frame = &frame});
}

TypePointer Elaborator::type_named(const Expression& name, Frame& frame) {
  if (name.kind == Expression::Kind::name && !builtin_type(name.text) && !find(name.text, frame))
    throw Mistake(name.span, fmt::format("unknown type `{}`{}", name.text, hint_for(name.text, frame)));
  const Value value = value_of(name, frame);
  if (!value.is(Value::Kind::type)) throw Mistake(name.span, "this is not a type");
  return value.type;
}

/// Gives its names to the frame.
TypePointer Elaborator::enumeration(const TypeSyntax& written, Frame& frame) {
  if (const auto made = frame.enumerations.find(&written); made != frame.enumerations.end()) return made->second;
  const Deeper deeper(*this, written.span);
  const TypePointer base = written.base ? resolve(*written.base, frame) : integer_type(32, true);
  if (!base->is(Type::Kind::integer) || base->width > cell_bits)
    throw Mistake(written.span, "an enum's base type is an integer of at most 64 bits");
  const auto type =
      std::make_shared<Type>(Type{.width = base->width, .is_signed = base->is_signed, .left = base->width - 1});
  Bits next = 0;
  for (const Declaration& member : written.members) {
    if (member.value) {
      const std::optional<Integer> value = known(assigned(*member.value, base, frame));
      if (!value) throw Mistake(member.value->span, "an enum's value is a constant");
      next = static_cast<Bits>(*value);
    }
    const TypePointer run = member.dimensions.empty() ? nullptr : unpacked_array(base, member.dimensions[0], frame);
    for (int i = 0; i < (run ? run->length() : 1); ++i) {
      const std::string name =
          member.name + (run ? std::to_string(run->left + (run->left <= run->right ? i : -i)) : std::string());
      type->enum_names.emplace_back(name, next++ & numbers::low_bits(base->width));
      frame.names[name] = {.type = type, .term = terms_.constant(type->enum_names.back().second, base->width)};
    }
  }
  return frame.enumerations[&written] = type;
}

TypePointer Elaborator::structure(const TypeSyntax& written, Frame& frame) {
  Type type{.kind = written.is_packed ? Type::Kind::integer : Type::Kind::structure,
            .fields_overlap = written.kind == TypeSyntax::Kind::overlay,
            .frame = &frame};
  if (type.fields_overlap && !written.is_packed) return shared({.kind = Type::Kind::opaque, .name = "unpacked union"});
  for (const Declaration& member : written.members) type.fields.push_back({&member, declared_type(member, frame)});
  if (!written.is_packed) return shared(std::move(type));
  for (auto field = type.fields.rbegin(); field != type.fields.rend(); ++field) {
    if (!field->type->is(Type::Kind::integer))
      throw Mistake(field->declaration->span, "a packed type holds only integers");
    field->low_bit = type.fields_overlap ? 0 : type.width;
    type.width = std::max(type.width, field->low_bit + field->type->width);
    if (type.width > max_width) throw Mistake(written.span, fmt::format("a value has at most {} bits", max_width));
  }
  if (type.width == 0) throw Mistake(written.span, "a packed type needs a member");
  type.left = type.width - 1;
  return shared(std::move(type));
}

TypePointer Elaborator::packed_array(const TypePointer& element, const Dimension& dimension, Frame& frame) {
  if (!element->is(Type::Kind::integer) || dimension.kind != Dimension::Kind::bounds)
    throw Mistake(dimension.span, "a width is written `[7:0]`, after an integer type");
  Type type{.element = element->width > 1 ? element : nullptr,
            .left = constant_int(dimension.operands[0], frame, "a bound"),
            .right = constant_int(dimension.operands[1], frame, "a bound")};
  if (type.length() > max_width / element->width)
    throw Mistake(dimension.span, fmt::format("a value has at most {} bits", max_width));
  type.width = type.length() * element->width;
  return shared(std::move(type));
}

TypePointer Elaborator::unpacked_array(const TypePointer& element, const Dimension& dimension, Frame& frame) {
  Type type{.kind = Type::Kind::array, .element = element};
  const std::vector<Expression>& ends = dimension.operands;
  const bool is_keyed = dimension.kind == Dimension::Kind::length && value_of(ends[0], frame).is(Value::Kind::type);
  if (is_keyed || dimension.kind == Dimension::Kind::associative) {
    type.is_dynamic = type.is_associative = true;
    type.size_limit = 0;  // Only a method could give it keys.
  } else if (dimension.kind == Dimension::Kind::dynamic) {
    type.is_dynamic = true;
    if (!ends.empty()) type.size_limit = std::max(constant_int(ends[0], frame, "a bound") + 1, 0);
  } else if (dimension.kind == Dimension::Kind::length) {
    type.right = constant_int(ends[0], frame, "a length") - 1;
    if (type.right < 0) throw Mistake(dimension.span, "an array has at least one element");
  } else {
    type.left = constant_int(ends[0], frame, "a bound");
    type.right = constant_int(ends[1], frame, "a bound");
  }
  if (type.length() > max_elements)
    throw Mistake(dimension.span, fmt::format("an array has at most {} elements", max_elements));
  return shared(std::move(type));
}

TypePointer Elaborator::declared_type(const Declaration& declaration, Frame& frame) {
  TypePointer type = declaration.type ? resolve(*declaration.type, frame) : integer_type(32, true);
  for (auto dimension = declaration.dimensions.rbegin(); dimension != declaration.dimensions.rend(); ++dimension)
    type = unpacked_array(type, *dimension, frame);
  return type;
}

/// Zero, or empty.
Value Elaborator::initial_value(const TypePointer& type, SourceRange span) {
  const Deeper deeper(*this, span);
  switch (type->kind) {
    case Type::Kind::array:
      terms_.spend(type->length());
      return fixed_array(type, Values(type->is_dynamic ? 0 : type->length(), initial_value(type->element, span)), span);
    case Type::Kind::structure: {
      Frame& fields = new_frame({});
      for (const Field& field : type->fields) {
        const Declaration& declared = *field.declaration;
        fields.names[declared.name] =
            declared.value ? assigned(*declared.value, field.type, *type->frame) : initial_value(field.type, span);
      }
      return {.kind = Value::Kind::object, .span = span, .type = type, .frame = &fields};
    }
    case Type::Kind::object:
      return {.kind = Value::Kind::object, .span = span, .type = type, .frame = &plain_object(*type, span)};
    case Type::Kind::opaque:
      return {.kind = Value::Kind::object, .span = span, .type = type};
    default:
      return {.span = span, .type = type, .term = terms_.zero(type->width)};
  }
}

/// As the right side of an assignment to that type.
Value Elaborator::assigned(const Expression& written, const TypePointer& type, Frame& frame) {
  const Deeper deeper(*this, written.span);
  const bool is_pattern = written.kind == Expression::Kind::pattern;
  const bool gives_no_keys = is_pattern && std::ranges::all_of(written.operands, is_default_key);
  if (type->is_associative && !gives_no_keys)
    throw Mistake(written.span,
                  "an associative array cannot be given elements: declare it as a queue or with a length");
  if (type->is(Type::Kind::array) && written.kind == Expression::Kind::new_array) {
    const int length = std::clamp(constant_int(written.operands[0], frame, "a size"), 0, max_elements);
    terms_.spend(length);
    return fixed_array(type, Values(length, initial_value(type->element, written.span)), written.span);
  }
  if (type->is(Type::Kind::array) && (is_pattern || written.kind == Expression::Kind::concatenation))
    return array_from_pattern(written, type, frame);
  if (is_pattern && !type->fields.empty()) return structure_from_pattern(written, type, frame);
  return converted(value_of(written, frame), type);
}

Value Elaborator::array_from_pattern(const Expression& pattern, const TypePointer& type, Frame& frame) {
  Values elements;
  for (const Expression& item : pattern.operands) {
    if (is_default_key(item) && pattern.operands.size() == 1) {
      const bool goes_deeper =
          type->element->is(Type::Kind::array) && item.operands[1].kind != Expression::Kind::pattern;
      terms_.spend(type->length());
      elements.assign(type->is_dynamic ? 0 : type->length(),
                      assigned(goes_deeper ? pattern : item.operands[1], type->element, frame));
    } else if (item.kind == Expression::Kind::replication && pattern.kind == Expression::Kind::pattern) {
      for (int left = constant_int(item.operands[0], frame, "a count"); left > 0; --left)
        for (const Expression& one : item.operands[1].operands) elements.push_back(assigned(one, type->element, frame));
    } else {
      elements.push_back(assigned(item, type->element, frame));
    }
  }
  if (!type->is_dynamic && std::ssize(elements) != type->length())
    throw Mistake(pattern.span,
                  fmt::format("this has {} values, and the array has {}", elements.size(), type->length()));
  return fixed_array(type, std::move(elements), pattern.span);
}

Value Elaborator::structure_from_pattern(const Expression& pattern, const TypePointer& type, Frame& frame) {
  Frame& fields = new_frame({});
  std::vector<Term> packed;
  const std::vector<Expression>& items = pattern.operands;
  for (const Field& field : type->fields) {
    const std::string& name = field.declaration->name;
    auto item = std::ranges::find_if(items, [&](const Expression& one) {
      return one.kind == Expression::Kind::keyed && one.operands[0].text == name;
    });
    if (item == items.end()) item = std::ranges::find_if(items, is_default_key);
    const bool is_positional = item == items.end() && items.size() == type->fields.size();
    if (item == items.end() && !is_positional)
      throw Mistake(pattern.span, fmt::format("this has no value for `{}`", name));
    fields.names[name] = assigned(is_positional ? items[packed.size()] : item->operands[1], field.type, frame);
    packed.push_back(fields.names[name].term);
  }
  if (type->is(Type::Kind::integer) && !type->fields_overlap)
    return {.span = pattern.span, .type = type, .term = terms_.reduce(Op::concat, packed)};
  return {.kind = Value::Kind::object, .span = pattern.span, .type = type, .frame = &fields};
}

/// §7.6: elements correspond from the left, whatever their indices were.
Value Elaborator::with_bounds_of(const TypePointer& type, Value array) {
  Array renumbered = *array.array;
  terms_.spend(renumbered.elements.size());
  for (Value& one : renumbered.elements)
    if (one.array || (one.is_integer() && !one.afterwards)) one = converted(one, type->element);
  array.type = type;
  array.array = std::make_shared<const Array>(std::move(renumbered));
  return array;
}

/// §10.7: the value is worked out at least as wide as the type, with its own sign, and then cut.
Value Elaborator::converted(const Value& value, const TypePointer& type) {
  if (is_afterwards(value)) return cast_afterwards(value, *type, value.span);
  if (type->is(Type::Kind::floating)) return in_format(value, type->format);
  if (type->is(Type::Kind::array) && value.is(Value::Kind::array)) return with_bounds_of(type, value);
  if (!type->is(Type::Kind::integer)) {
    if (!type->is(Type::Kind::array) && value.is(Value::Kind::object)) return value;
    throw Mistake(value.span, "this value does not fit that type");
  }
  if (value.is_float()) return float_to_integer(value, type);
  const Type& own = *require_integer(value).type;
  const Value wide = in_context(value, std::max(own.width, type->width), own.is_signed);
  return {
      .span = value.span, .type = type, .term = terms_.slice(wide.term, 0, type->width), .undefined = wide.undefined};
}

}  // namespace sluice::floats::sv
