// Loops over arrays, and their methods.
#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {

Value Elaborator::fixed_array(const TypePointer& type, Values elements, SourceRange span) {
  const Term size = terms_.constant(elements.size(), 32);
  return {.kind = Value::Kind::array,
          .span = span,
          .type = type,
          .array = std::make_shared<const Array>(Array{std::move(elements), size})};
}

/// Calls `round` with each set of indices, and with `exists` narrowed to where the array has that element. A packed
/// value counts as an array too.
void Elaborator::for_each(const Value& array, std::span<const std::string> indices, Frame& frame, Term exists,
                          const std::function<void(Frame&, Term)>& round) {
  if (indices.empty()) return round(frame, exists);
  const bool is_packed = array.is_integer();
  if (!is_packed && !array.is(Value::Kind::array)) throw Mistake(array.span, "this is not an array");
  const Type& type = *array.type;
  const int length = is_packed ? type.length() : static_cast<int>(array.array->elements.size());
  const std::map<Term, int> vouched_before = known_elements_;
  for (int position = 0; position < (indices[0].empty() ? std::min(length, 1) : length); ++position) {
    terms_.spend(4);
    const Value index = integer_constant(type.left + (type.left <= type.right ? position : -position), array.span);
    Frame inner{.parent = &frame, .names = {{indices[0], index}}};
    Term narrower = exists;
    if (!is_packed) {
      const Term has = terms_.less(terms_.constant(position, 32), array.array->size, true);
      // An element is there only if its array is.
      narrower = exists == array.array->exists && has != Terms::yes ? has : terms_.both(exists, has);
      const auto before = vouched_before.find(array.array->size);
      known_elements_[array.array->size] = std::max(position, before == vouched_before.end() ? 0 : before->second);
    }
    const Value row = indices.size() == 1 ? Value()
                      : is_packed         ? bits(array, index, 0, array.span)
                                          : array.array->elements[position];
    for_each(row, indices.subspan(1), inner, narrower, round);
  }
  known_elements_ = vouched_before;
}

void Elaborator::add_scalars(const Value& value, Values& into) {
  terms_.spend(1);
  if (!value.is(Value::Kind::array)) return into.push_back(value);
  has_met_open_array_ |= value.array->is_open;
  for (int position = 0; position < std::ssize(value.array->elements); ++position) {
    Value one = value.array->elements[position];
    one.undefined =
        terms_.any(std::vector{one.undefined, value.undefined, terms_.invert(has_element(*value.array, position))});
    add_scalars(one, into);
  }
}

/// A member, a method or a function, with or without its parentheses.
Value Elaborator::method(const Expression& written, const Expression* with, Frame& frame) {
  const bool has_arguments = written.kind == Expression::Kind::call;
  const Expression& callee = has_arguments ? written.operands[0] : written;
  const auto arguments = has_arguments ? std::span(written.operands).subspan(1) : std::span<const Expression>();
  const std::string& name = callee.text;
  if (callee.kind == Expression::Kind::member) {
    if (const auto index = name == "index" ? find(callee.operands[0].text + ".index", frame) : std::nullopt)
      return *index;
    const Value object = value_of(callee.operands[0], frame);
    if (object.is(Value::Kind::array) && (name == "size" || name == "num"))
      return {.type = integer_type(32, true), .term = asked_size(*object.array), .undefined = object.undefined};
    if (object.is(Value::Kind::array))
      return reduced(object, name, arguments.empty() ? "item" : arguments[0].text, with, frame);
    if (object.frame == nullptr || (!has_arguments && find_member(name, *object.frame)))
      return member(object, name, written.span);
  }
  if (with != nullptr) throw Mistake(written.span, "`with` follows a method of an array, such as `sum()`");
  const auto [function, owner] = find_function(callee, frame);
  if (function != nullptr) return call(*function, *owner, arguments, frame, written.span);
  if (!has_arguments) return member(value_of(callee.operands[0], frame), name, written.span);
  throw Mistake(callee.span,
                fmt::format("there is no function `{}` in the file{}", name, hint_for_system_name("$" + name)));
}

/// §7.12.3: the result has the type of an element, or of the `with` expression, and wraps there.
Value Elaborator::reduced(const Value& array, const std::string& name, const std::string& iterator,
                          const Expression* with, Frame& frame) {
  static const std::map<std::string, Op> operations{
      {"sum", Op::add}, {"product", Op::multiply}, {"and", Op::bit_and}, {"or", Op::bit_or}, {"xor", Op::bit_xor}};
  const auto operation = operations.find(name);
  if (operation == operations.end())
    throw Mistake(array.span, fmt::format("`.{}` is not supported in a constraint{}", name,
                                          did_you_mean(name, {"size", "sum", "product", "and", "or", "xor"})));
  const Op op = operation->second;
  has_met_open_array_ |= array.array->is_open;
  const auto term_for = [&](const Value& item, const Value& index) {
    Frame inner{.parent = &frame, .names = {{iterator, item}, {iterator + ".index", index}}};
    const Value value = with != nullptr ? value_of(*with, inner) : item;
    return value.is_integer() && !is_afterwards(value) ? settled(value) : value;
  };
  const Value blank = initial_value(array.type->element, array.span);
  const Value of_blank = term_for(blank, integer_constant(array.type->left, array.span));
  Values items;
  std::vector<Term> present;
  for_each(array, std::vector<std::string>{"#"}, frame, Terms::yes, [&](Frame& round, Term exists) {
    items.push_back(term_for(array.array->elements[items.size()], round.names.at("#")));
    present.push_back(exists);
  });
  if (!of_blank.is_integer() || any_is_afterwards(items)) {
    if (op != Op::add && op != Op::multiply) require_integer(of_blank);
    const Value neutral = integer_constant(op == Op::add ? 0 : 1, array.span);
    Value total = neutral;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Value next = chosen(present[i], items[i], neutral);
      total = i == 0 ? next : binary(op == Op::add ? "+" : "*", total, next, array.span);
    }
    return total;
  }
  const int width = of_blank.type->width;
  const Term neutral = op == Op::bit_and ? terms_.ones(width) : terms_.constant(op == Op::multiply ? 1 : 0, width);
  std::vector<Term> words{neutral}, undefined{array.undefined};
  for (std::size_t i = 0; i < items.size(); ++i) {
    // A missing element is zero, which most often adds nothing as it stands.
    const Value& own = array.array->elements[i];
    Terms::Replacements zeroed{{own.term, terms_.zero(terms_.width(own.term))}};
    const bool is_harmless = present[i] == Terms::yes ||
                             (terms_.variable_number(own.term) && terms_.rebuild(items[i].term, zeroed) == neutral);
    words.push_back(is_harmless ? items[i].term : terms_.select(present[i], items[i].term, neutral));
    undefined.push_back(terms_.both(present[i], items[i].undefined));
  }
  return {.type = integer_type(width, of_blank.type->is_signed),
          .term = terms_.reduce(op, words),
          .undefined = terms_.any(undefined)};
}

/// Also two structures, field by field, and two handles.
Value Elaborator::arrays_equal(const Value& left, const Value& right, SourceRange span) {
  const Deeper deeper(*this, span);
  std::vector<Term> holds, undefined{left.undefined, right.undefined};
  const auto add_pair = [&](const Value& a, const Value& b, Term exists) {
    const Value same = settled(binary("==", a, b, span));
    holds.push_back(terms_.implies(exists, same.term));
    undefined.push_back(terms_.both(exists, same.undefined));
  };
  if (left.array) {
    has_met_open_array_ |= left.array->is_open || right.array->is_open;
    holds.push_back(terms_.equal(asked_size(*left.array), asked_size(*right.array)));
    const std::size_t shared = std::min(left.array->elements.size(), right.array->elements.size());
    for (std::size_t i = 0; i < shared; ++i)
      add_pair(left.array->elements[i], right.array->elements[i], has_element(*left.array, static_cast<int>(i)));
  } else if (left.type && left.type->is(Type::Kind::structure) && right.frame != nullptr) {
    for (const auto& [name, field] : left.frame->names) add_pair(field, member(right, name, span), Terms::yes);
  } else {
    for (const Value* side : {&left, &right})
      if (side->type && side->type->is(Type::Kind::opaque))
        throw Mistake(side->span, fmt::format("a `{}` cannot stand in a constraint", side->type->name));
    holds.push_back(left.frame == right.frame ? Terms::yes : Terms::no);
  }
  return condition(terms_.all(holds), terms_.any(undefined), span);
}

}  // namespace sluice::floats::sv
