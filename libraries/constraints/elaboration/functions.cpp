// A function that a constraint calls is run on terms, so that its result is one more expression of the variables.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/elaboration/touched.hpp"

namespace sluice::floats::sv {
namespace {

using Locals = std::map<std::string, Value>;

// No variable can have these names.
const std::string has_returned = "#returned";
const std::string is_astray = "#undefined";  ///< A test on the way was undefined
const std::string function_name = "#result";

constexpr int max_rounds = 4096;

bool is_virtual(const Frame* part, const std::string& name) {
  if (part == nullptr) return false;
  return (part->scope != nullptr && part->scope->virtual_functions.contains(name)) || is_virtual(part->base, name);
}

/// Takes these names out of `locals`, and gives back any that they were hiding.
void end_scope(const std::vector<std::string>& names, const Locals& outer, Locals& locals) {
  for (const std::string& name : names) {
    locals.erase(name);
    if (const auto hidden = outer.find(name); hidden != outer.end()) locals.insert(*hidden);
  }
}

}  // namespace

/// By the same rules as a variable. A virtual one is that of the most derived class.
std::pair<const Function*, Frame*> Elaborator::find_function(const Expression& callee, Frame& frame) {
  std::vector<Frame*> places;
  const auto add_packages = [&](const auto& is_searched) {
    for (const std::unique_ptr<Scope>& scope : request_.file->scopes)
      if (scope->kind == Scope::Kind::package && is_searched(scope->name)) places.push_back(&frame_of(*scope));
  };
  if (callee.kind == Expression::Kind::name) {
    for (Frame* around = &frame; around != nullptr; around = around->parent) {
      places.push_back(around);
      add_packages([&](const std::string& package) {
        return around->scope != nullptr && std::ranges::count(around->scope->imports, package) != 0;
      });
    }
    add_packages([](const std::string&) { return true; });
  } else if (callee.kind == Expression::Kind::member || callee.kind == Expression::Kind::scoped) {
    const Value owner = value_of(callee.operands[0], frame);
    places.push_back(owner.is(Value::Kind::type) && owner.type->scope != nullptr ? &frame_of(*owner.type->scope)
                                                                                 : owner.frame);
  }
  const bool is_inherited = !callee.operands.empty() && callee.operands[0].text == "super";
  for (Frame* place : places) {
    if (!is_inherited && is_virtual(place, callee.text))
      while (place->derived != nullptr) place = place->derived;
    if (const auto found = inherited_function(place, callee.text); found.first != nullptr) return found;
  }
  return {};
}

/// By name or by position. None if the call leaves it to its default.
const Expression* Elaborator::actual_argument(const Declaration& formal, std::size_t position,
                                              std::span<const Expression> arguments) {
  for (const Expression& one : arguments)
    if (one.kind == Expression::Kind::keyed && one.text == formal.name && !one.operands.empty())
      return &one.operands[0];
  const bool is_there = position < arguments.size() && arguments[position].kind != Expression::Kind::keyed;
  return is_there ? &arguments[position] : nullptr;
}

Value Elaborator::call(const Function& function, Frame& owner, std::span<const Expression> arguments, Frame& caller,
                       SourceRange span) {
  const Deeper deeper(*this, span);
  if (arguments.size() > function.arguments.size())
    throw Mistake(span, fmt::format("`{}` takes {} arguments", function.name, function.arguments.size()));
  for (const Expression& one : arguments) {
    if (one.kind == Expression::Kind::keyed &&
        std::ranges::count(function.arguments, one.text, &Declaration::name) == 0)
      throw Mistake(one.span, fmt::format("`{}` has no argument `{}`", function.name, one.text));
  }
  Frame locals{.parent = &owner};
  for (std::size_t i = 0; i < function.arguments.size(); ++i) {
    const Declaration& formal = function.arguments[i];
    const Expression* actual = actual_argument(formal, i, arguments);
    if (actual == nullptr && !formal.value)
      throw Mistake(span, fmt::format("this call has no value for `{}`", formal.name));
    const TypePointer type = formal.type ? declared_type(formal, owner) : integer_type(1, false);
    const Value value = actual == nullptr ? assigned(*formal.value, type, owner) : assigned(*actual, type, caller);
    Values scalars;
    add_scalars(value, scalars);
    for (const Value& scalar : scalars)
      for (const int variable : terms_.support(scalar.term)) call_arguments_.push_back(variable);
    locals.names[formal.name] = value;
  }
  const TypePointer result = function.result ? resolve(*function.result, owner) : integer_type(1, false);
  locals.names[function.name] = initial_value(result, span);
  locals.names[function_name] = {.kind = Value::Kind::literal, .text = function.name};
  locals.names[has_returned] = locals.names[is_astray] = condition(Terms::no, Terms::no, span);
  ++calls_in_progress_;
  perform(function.body, locals);
  --calls_in_progress_;
  Value value = locals.names.at(function.name);
  value.undefined = terms_.either(value.undefined, locals.names.at(is_astray).term);
  return value;
}

Term Elaborator::tested(const Expression& written, Frame& locals) {
  const Value test = settled(truth(value_of(written, locals)));
  Term& astray = locals.names.at(is_astray).term;
  astray = terms_.either(astray, test.undefined);
  return test.term;
}

/// What follows a `return` that may have been reached is run too, and kept only where it was not.
void Elaborator::perform(const std::vector<Action>& actions, Frame& locals) {
  for (const Action& action : actions) {
    const Term is_over = locals.names.at(has_returned).term;
    if (is_over == Terms::yes) return;
    if (action.kind == Action::Kind::declare) {
      perform(action, locals);
      continue;
    }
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
                         value.afterwards == other.afterwards && value.undefined == other.undefined;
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
      return perform_block(action, locals);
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
      const Term test = tested(action.value, locals);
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
        end_scope(action.indices, locals.names, then.names);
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

void Elaborator::perform_block(const Action& block, Frame& locals) {
  std::vector<std::string> declared;
  for (const Action& action : block.body)
    for (const Declaration& local : action.declarations) declared.push_back(local.name);
  const Locals outer = declared.empty() ? Locals() : locals.names;
  perform(block.body, locals);
  end_scope(declared, outer, locals.names);
}

/// Runs until the condition is false whatever is drawn. The state after each round counts where it was the last.
void Elaborator::perform_loop(const Action& loop, Frame& locals) {
  std::vector<std::pair<Term, Locals>> exits;
  for (int round = 0; locals.names.at(has_returned).term != Terms::yes; ++round) {
    const Term goes_on = tested(loop.value, locals);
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
