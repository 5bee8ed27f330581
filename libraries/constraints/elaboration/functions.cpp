// A function that a constraint calls is run on terms, so that its result is one more expression of the variables.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"

namespace sluice::floats::sv {
namespace {

using Locals = std::map<std::string, Value>;

// No variable can have these names.
const std::string has_returned = "#returned";
const std::string function_name = "#result";

constexpr int max_rounds = 4096;

}  // namespace

/// That of the most derived class.
std::pair<const Function*, Frame*> Elaborator::find_function(const Expression& callee, Frame& frame) {
  std::vector<Frame*> places;
  if (callee.kind == Expression::Kind::name) {
    for (Frame* around = &frame; around != nullptr; around = around->parent) places.push_back(around);
    for (const std::unique_ptr<Scope>& scope : request_.file->scopes)
      if (scope->kind == Scope::Kind::package) places.push_back(&frame_of(*scope));
  } else if (callee.kind == Expression::Kind::member || callee.kind == Expression::Kind::scoped) {
    const Value owner = value_of(callee.operands[0], frame);
    places.push_back(owner.is(Value::Kind::type) && owner.type->scope != nullptr ? &frame_of(*owner.type->scope)
                                                                                 : owner.frame);
  }
  const bool is_inherited = !callee.operands.empty() && callee.operands[0].text == "super";
  for (Frame* place : places) {
    while (place != nullptr && place->derived != nullptr && !is_inherited) place = place->derived;
    for (; place != nullptr; place = place->base) {
      if (place->scope == nullptr) continue;
      const auto found = std::ranges::find(place->scope->functions, callee.text, &Function::name);
      if (found != place->scope->functions.end()) return {&*found, place};
    }
  }
  return {};
}

Value Elaborator::call(const Function& function, Frame& owner, std::span<const Expression> arguments, Frame& caller,
                       SourceRange span) {
  const Deeper deeper(*this, span);
  if (arguments.size() > function.arguments.size())
    throw Mistake(span, fmt::format("`{}` takes {} arguments", function.name, function.arguments.size()));
  Frame locals{.parent = &owner};
  for (std::size_t i = 0; i < function.arguments.size(); ++i) {
    const Declaration& formal = function.arguments[i];
    const auto is_its_own = [&](const Expression& one) {
      return one.kind == Expression::Kind::keyed ? one.text == formal.name && !one.operands.empty()
                                                 : &one == arguments.data() + i;
    };
    const auto actual = std::ranges::find_if(arguments, is_its_own);
    if (actual == arguments.end() && !formal.value)
      throw Mistake(span, fmt::format("this call has no value for `{}`", formal.name));
    const TypePointer type = formal.type ? declared_type(formal, owner) : integer_type(1, false);
    const Value value =
        actual == arguments.end()
            ? assigned(*formal.value, type, owner)
            : assigned(actual->kind == Expression::Kind::keyed ? actual->operands[0] : *actual, type, caller);
    Values scalars;
    add_scalars(value, scalars);
    for (const Value& scalar : scalars)
      for (const int variable : terms_.support(scalar.term)) call_arguments_.push_back(variable);
    locals.names[formal.name] = value;
  }
  const TypePointer result = function.result ? resolve(*function.result, owner) : integer_type(1, false);
  locals.names[function.name] = initial_value(result, span);
  locals.names[function_name] = {.kind = Value::Kind::literal, .text = function.name};
  locals.names[has_returned] = condition(Terms::no, Terms::no, span);
  ++calls_in_progress_;
  perform(function.body, locals);
  --calls_in_progress_;
  return locals.names.at(function.name);
}

/// What follows a `return` that may have been reached is run too, and kept only where it was not.
void Elaborator::perform(const std::vector<Action>& actions, Frame& locals) {
  for (const Action& action : actions) {
    const Term is_over = locals.names.at(has_returned).term;
    if (is_over == Terms::yes) return;
    const Locals before = is_over == Terms::no ? Locals() : locals.names;
    locals.names.at(has_returned).term = Terms::no;
    perform(action, locals);
    if (is_over != Terms::no) merge_locals(is_over, before, locals);
  }
}

void Elaborator::merge_locals(Term test, const Locals& then, Frame& otherwise) {
  for (const auto& [name, value] : then) {
    Value& other = otherwise.names[name];
    const bool is_same = value.term == other.term && value.array == other.array && value.frame == other.frame &&
                         value.afterwards == other.afterwards;
    if (!other.type && name != function_name) {
      other = value;
    } else if (!is_same) {
      other = chosen(test, value, other);
    }
  }
}

void Elaborator::perform(const Action& action, Frame& locals) {
  const Deeper deeper(*this, action.span);
  switch (action.kind) {
    case Action::Kind::block:
      return perform(action.body, locals);
    case Action::Kind::declare:
      for (const Declaration& local : action.declarations) {
        const TypePointer type = declared_type(local, locals);
        const Value value = local.value ? assigned(*local.value, type, locals) : initial_value(type, local.span);
        locals.names[local.name] = value;
      }
      return;
    case Action::Kind::assign:
      return assign_local(action.target, action.value, locals);
    case Action::Kind::give:
      assign_local({.kind = Expression::Kind::name, .span = action.span, .text = locals.names.at(function_name).text},
                   action.value, locals);
      locals.names.at(has_returned).term = Terms::yes;
      return;
    case Action::Kind::branch: {
      const Term test = settled(truth(value_of(action.value, locals))).term;
      if (test == Terms::yes || test == Terms::no)
        return perform(test == Terms::yes ? action.body : action.otherwise, locals);
      Frame then = locals;
      perform(action.body, then);
      perform(action.otherwise, locals);
      return merge_locals(test, then.names, locals);
    }
    case Action::Kind::loop:
      return perform_loop(action, locals);
    case Action::Kind::foreach: {
      const Value array = value_of(action.target, locals);
      has_met_open_array_ |= array.array && array.array->is_open;
      return for_each(array, action.indices, locals, Terms::yes, [&](Frame& round, Term exists) {
        Frame then = locals;
        for (const std::string& index : action.indices)
          if (!index.empty()) then.names[index] = *find(index, round);
        perform(action.body, then);
        merge_locals(exists, then.names, locals);
      });
    }
    case Action::Kind::evaluate:
      if (action.value.kind == Expression::Kind::system) return;
      throw Mistake(action.span, "a function in a constraint can only assign to its own variables");
    case Action::Kind::unreadable:
      throw Mistake(action.span, action.value.text);
  }
}

/// Runs until the condition is false whatever is drawn. The state after each round counts where it was the last.
void Elaborator::perform_loop(const Action& loop, Frame& locals) {
  std::vector<std::pair<Term, Locals>> exits;
  for (int round = 0; locals.names.at(has_returned).term != Terms::yes; ++round) {
    const Term goes_on = settled(truth(value_of(loop.value, locals))).term;
    if (goes_on == Terms::no) break;
    if (round == max_rounds || std::ssize(exits) == Terms::word_bits)
      throw Mistake(loop.span, "a loop in a constraint's function needs a bound that does not depend on what is drawn");
    if (goes_on != Terms::yes) exits.emplace_back(terms_.invert(goes_on), locals.names);
    perform(loop.body, locals);
  }
  for (auto exit = exits.rbegin(); exit != exits.rend(); ++exit) merge_locals(exit->first, exit->second, locals);
}

void Elaborator::assign_local(const Expression& target, const Expression& written, Frame& locals) {
  const bool is_element = target.kind == Expression::Kind::index;
  const Expression& name = is_element ? target.operands[0] : target;
  if (name.kind != Expression::Kind::name || !locals.names.contains(name.text))
    throw Mistake(target.span, "a function in a constraint can only assign to its own variables");
  const Value before = value_of(target, locals);
  if (!before.type)
    throw Mistake(target.span, "this depends on a float that is drawn afterwards, and cannot be assigned to");
  Value value = assigned(written, before.type, locals);
  if (is_element)
    value = with_element(locals.names.at(name.text), constant_int(target.operands[1], locals, "this index"), value,
                         target.span);
  locals.names.at(name.text) = value;
}

Value Elaborator::with_element(const Value& whole, int index, const Value& part, SourceRange span) {
  const Type& type = *whole.type;
  const int from_left = type.left <= type.right ? index - type.left : type.left - index;
  if (from_left < 0 || from_left >= (whole.array ? std::ssize(whole.array->elements) : type.length()))
    throw Mistake(span, fmt::format("there is no element {} here", index));
  if (whole.array) {
    Array changed = *whole.array;
    terms_.spend(changed.elements.size());
    changed.elements[from_left] = part;
    return {.kind = Value::Kind::array,
            .span = span,
            .type = whole.type,
            .array = std::make_shared<const Array>(std::move(changed))};
  }
  const int above = from_left * part.type->width, below = type.width - above - part.type->width;
  std::vector<Term> parts{part.term};
  if (above > 0) parts.insert(parts.begin(), terms_.slice(whole.term, type.width - above, above));
  if (below > 0) parts.push_back(terms_.slice(whole.term, 0, below));
  return {.span = span,
          .type = whole.type,
          .term = terms_.reduce(Op::concat, parts),
          .undefined = terms_.either(whole.undefined, part.undefined)};
}

}  // namespace sluice::floats::sv
