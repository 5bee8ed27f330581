// Members, elements and bits.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/reader/literals.hpp"

namespace sluice::floats::sv {

Value Elaborator::member(const Value& object, const std::string& name, SourceRange span) {
  if (object.is_integer()) {
    const Value word = settled(object);
    for (const Field& field : word.type->fields) {
      if (field.declaration->name == name)
        return {.type = field.type,
                .term = terms_.slice(word.term, field.low_bit, field.type->width),
                .undefined = word.undefined};
    }
    const EnumNames& names = word.type->enum_names;
    if (!names.empty() && name == "num") return integer_constant(std::ssize(names), span);
    if (!names.empty() && (name == "first" || name == "last"))
      return {.type = word.type,
              .term = terms_.constant((name == "first" ? names.front() : names.back()).second, word.type->width)};
  }
  Frame* frame = object.frame;
  if (object.is(Value::Kind::type) && object.type->is(Type::Kind::object))
    frame = object.type->arguments != nullptr ? &plain_object(*object.type, span) : &frame_of(*object.type->scope);
  if (frame == nullptr) {
    const bool is_null = object.is(Value::Kind::object) && (!object.type || object.type->is(Type::Kind::object));
    throw Mistake(span, is_null ? "this handle is null" : fmt::format("this has no member `{}`", name));
  }
  std::optional<Value> value = find_member(name, *frame);
  if (!value) throw Mistake(span, fmt::format("there is no member `{}`{}", name, hint_for(name, *frame)));
  value->undefined = terms_.either(value->undefined, object.undefined);
  return *value;
}

Term Elaborator::has_element(const Array& array, int position) {
  const auto vouched = known_elements_.find(array.size);
  if (vouched != known_elements_.end() && position <= vouched->second) return Terms::yes;
  return terms_.less(terms_.constant(position, 32), array.size, true);
}

Value Elaborator::element(const Value& array, const Value& index, SourceRange span) {
  const Type& type = *array.type;
  const Values& elements = array.array->elements;
  has_met_open_array_ |= array.array->is_open;
  const Value word = index.is_float() ? converted(index, integer_type(32, true)) : settled(index);
  const int step = type.left <= type.right ? 1 : -1;
  const auto missing = [&] {
    Value value = initial_value(type.element, span);
    value.undefined = Terms::yes;
    return value;
  };
  const auto at = [&](int position) {
    Value value = elements[position];
    value.undefined = terms_.any(std::vector{value.undefined, array.undefined, word.undefined,
                                             terms_.invert(has_element(*array.array, position))});
    return value;
  };
  if (const std::optional<Integer> number = known(word)) {
    const Integer position = std::clamp<Integer>(*number, -(1 << 30), 1 << 30) * step - Integer{type.left} * step;
    if (position >= 0 && position < std::ssize(elements)) return at(static_cast<int>(position));
    why_undefined_ = type.is_associative
                         ? "an associative array is empty here: to give it elements, declare it with a length"
                         : fmt::format("there is no element {} here: leave that round out with an `if`", *number);
    return missing();
  }
  if (elements.empty()) return missing();
  const Term wide = terms_.resize(word.term, std::max(word.type->width, 32) + 1, word.type->is_signed);
  std::vector<Term> matches;
  Value value = at(0);
  for (int position = 0; position < std::ssize(elements); ++position) {
    const int index_here = type.left + position * step;
    const Term number = terms_.resize(terms_.constant(static_cast<Bits>(index_here), 32), terms_.width(wide), true);
    matches.push_back(terms_.equal(wide, number));
    if (position > 0) value = chosen(matches.back(), at(position), value);
  }
  value.undefined = terms_.either(value.undefined, terms_.invert(terms_.any(matches)));
  return value;
}

/// `count` elements of a packed value, from the one with `lowest_index` up. With a count of 0 it is that element,
/// which keeps its type.
Value Elaborator::bits(const Value& word, const Value& lowest_index, int count, SourceRange span) {
  if (word.is_float() || is_afterwards(word))
    throw Mistake(span, "a float's bits are read with `$sign`, `$exponent` and `$mantissa`");
  const Value whole = settled(word), index = settled(lowest_index);
  const Type& type = *whole.type;
  const int taken = std::max(count, 1), unit = type.element ? type.element->width : 1;
  if (taken > type.length()) throw Mistake(span, fmt::format("this value has only `[{}:{}]`", type.left, type.right));
  const int wide = std::max(index.type->width, 32) + 2;
  const auto number = [&](int value) {
    return terms_.resize(terms_.constant(static_cast<Bits>(value), 32), wide, true);
  };
  const Term first = terms_.resize(index.term, wide, index.type->is_signed);
  const Term offset = type.left >= type.right ? terms_.make(Op::subtract, first, number(type.right))
                                              : terms_.make(Op::subtract, number(type.right - taken + 1), first);
  const Term is_outside = terms_.less(number(type.length() - taken), offset, false);
  if (is_outside == Terms::yes) why_undefined_ = fmt::format("this selects outside `[{}:{}]`", type.left, type.right);
  const Term shifted = terms_.make(Op::shift_right, whole.term, terms_.make(Op::multiply, offset, number(unit)));
  return {.type = count == 0 && type.element ? type.element : integer_type(taken * unit, false),
          .term = terms_.slice(shifted, 0, taken * unit),
          .undefined = terms_.any(std::vector{whole.undefined, index.undefined, is_outside})};
}

Value Elaborator::indexed(const Expression& written, Frame& frame) {
  const Value whole = value_of(written.operands[0], frame);
  if (!whole.is(Value::Kind::array)) return bits(whole, value_of(written.operands[1], frame), 0, written.span);
  Frame subscript{.parent = &frame};
  if (whole.type->is_dynamic) subscript.names["$"] = whole;
  return element(whole, value_of(written.operands[1], subscript), written.span);
}

/// `$`, in the subscript of a queue.
Value Elaborator::last_index(SourceRange span, Frame& frame) {
  const std::optional<Value> queue = find("$", frame);
  if (!queue) throw Mistake(span, "`$` stands only at the end of a range, or in the index of a queue");
  const Value size{.span = span, .type = integer_type(32, true), .term = queue->array->size};
  return binary("-", size, integer_constant(1, span), span);
}

Value Elaborator::part(const Expression& written, Frame& frame) {
  const Value whole = value_of(written.operands[0], frame);
  Value lowest = value_of(written.operands[1], frame);
  int count =
      constant_int(written.operands[2], frame, written.text == ":" ? "an end of a part" : "the width of a part");
  if (written.text == ":") {
    const int one_end = constant_int(written.operands[1], frame, "an end of a part"), other_end = count;
    lowest = integer_constant(std::min(one_end, other_end), written.span);
    count = std::abs(one_end - other_end) + 1;
    if (whole.is_integer() && count > 1 && (one_end > other_end) != (whole.type->left > whole.type->right))
      throw Mistake(written.span,
                    fmt::format("this runs against the value's own `[{}:{}]`", whole.type->left, whole.type->right));
  } else if (written.text == "-:") {
    lowest = binary("-", converted(settled(lowest), integer_type(cell_bits, true)),
                    integer_constant(count - 1, written.span), written.span);
  }
  if (count < 1 || count > max_width)
    throw Mistake(written.span, fmt::format("a part has from 1 to {} elements", max_width));
  if (!whole.is(Value::Kind::array)) return bits(whole, lowest, count, written.span);
  Values elements;
  for (int i = 0; i < count; ++i) {
    const int offset = whole.type->left <= whole.type->right ? i : count - 1 - i;
    elements.push_back(
        element(whole, binary("+", lowest, integer_constant(offset, written.span), written.span), written.span));
  }
  const Type type{.kind = Type::Kind::array, .element = whole.type->element, .right = count - 1};
  return fixed_array(std::make_shared<const Type>(type), std::move(elements), written.span);
}

}  // namespace sluice::floats::sv
