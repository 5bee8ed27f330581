// Objects: their parameters, their base classes, and what their constructors set.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"

namespace sluice::floats::sv {
namespace {

const Function* function_named(const Scope& scope, std::string_view name) {
  const auto found = std::ranges::find(scope.functions, name, &Function::name);
  return found == scope.functions.end() ? nullptr : &*found;
}

bool is_own_member(const Expression& written) {
  return written.kind == Expression::Kind::member && written.operands[0].kind == Expression::Kind::name &&
         written.operands[0].text == "this";
}

/// The member that `a[i].b` or `this.a.sort()` begins with.
std::string root_name(const Expression& written) {
  if (written.kind == Expression::Kind::name || is_own_member(written)) return written.text;
  return written.operands.empty() || written.kind == Expression::Kind::system ? "" : root_name(written.operands[0]);
}

/// The names that an action assigns to or calls. A part that cannot be read counts as `?`.
void add_touched_names(const Action& action, std::set<std::string>& into) {
  if (action.kind == Action::Kind::assign) into.insert(root_name(action.target));
  if (action.kind == Action::Kind::evaluate) into.insert(root_name(action.value));
  if (action.kind == Action::Kind::unreadable) into.insert("?");
  for (const Action& inner : action.body) add_touched_names(inner, into);
  for (const Action& inner : action.otherwise) add_touched_names(inner, into);
}

/// For `name.rand_mode(0)` or `name.constraint_mode(0)`.
bool switches_off(const Expression& call) {
  return call.kind == Expression::Kind::call && call.operands.size() == 2 &&
         (call.operands[0].text == "rand_mode" || call.operands[0].text == "constraint_mode") &&
         !call.operands[0].operands.empty() &&
         (call.operands[0].operands[0].kind == Expression::Kind::name || is_own_member(call.operands[0].operands[0])) &&
         call.operands[1].kind == Expression::Kind::integer && call.operands[1].literal.value == 0;
}

Frame* declaring_frame(Frame& object, const std::string& name) {
  for (Frame* part = &object; part != nullptr; part = part->base)
    if (std::ranges::count(part->scope->declarations, name, &Declaration::name) != 0) return part;
  return nullptr;
}

}  // namespace

/// An object with none of its members worked out yet.
Frame& Elaborator::object_frame(const Type& type, const std::string& path, SourceRange span) {
  const Deeper deeper(*this, span);
  const Scope& scope = *type.scope;
  if (scope.kind != Scope::Kind::class_type) throw Mistake(span, fmt::format("`{}` is not a class", scope.name));
  Frame& object = new_frame({.scope = &scope, .parent = &frame_of(*scope.parent), .path = path});
  bind_parameters(type, object);
  if (const std::shared_ptr<const TypeSyntax>& base = scope.base) {
    const Expression* first_name = &base->name;
    while (!first_name->operands.empty()) first_name = &first_name->operands[0];
    if (find(first_name->text, object)) {
      const TypePointer base_type = resolve(*base, object);
      if (!base_type->is(Type::Kind::object)) throw Mistake(base->span, "this is not a class");
      object.base = &object_frame(*base_type, path, base->span);
      object.base->derived = &object;
    } else if (!base->name.text.starts_with("uvm_") && !base->name.text.starts_with("ovm_")) {
      result_.diagnostics.warn(
          base->span,
          fmt::format("`{}` is not in the file, so its members and constraints are left out", base->name.text));
    }
  }
  follow_methods(object);
  return object;
}

void Elaborator::bind_parameters(const Type& type, Frame& object) {
  if (type.arguments == nullptr) return;
  std::vector<std::string> ports;
  for (const Declaration& declaration : type.scope->declarations)
    if (declaration.is_port) ports.push_back(declaration.name);
  std::size_t position = 0;
  for (const Expression& argument : *type.arguments) {
    const bool is_named = argument.kind == Expression::Kind::keyed;
    if (is_named ? std::ranges::count(ports, argument.text) == 0 : position == ports.size())
      throw Mistake(argument.span, fmt::format("`{}` has no such parameter", type.scope->name));
    if (!is_named) object.settings[ports[position++]] = {&argument, type.frame};
    if (is_named && !argument.operands.empty()) object.settings[argument.text] = {&argument.operands[0], type.frame};
  }
}

void Elaborator::follow_methods(Frame& object) {
  if (const Function* constructor = function_named(*object.scope, "new")) follow_constructor(*constructor, object);
  if (const Function* preparation = function_named(*object.scope, "pre_randomize")) {
    std::set<std::string> touched;
    for (const Action& action : preparation->body) add_touched_names(action, touched);
    for (const std::string& name : touched) {
      if (Frame* owner = declaring_frame(object, name)) owner->disturbed.insert(name);
      if (std::ranges::count(object.scope->constraints, name, &ConstraintBlock::name) != 0 && !name.empty())
        result_.diagnostics.warn(preparation->span, fmt::format("`pre_randomize` is not run, so `{}` stays on", name));
    }
  }
}

/// Follows its plain assignments, with the defaults of its arguments.
void Elaborator::follow_constructor(const Function& constructor, Frame& object) {
  Frame& arguments = new_frame({.parent = &object});
  std::set<std::string> unknown;
  for (const Declaration& argument : constructor.arguments) {
    try {
      if (argument.value)
        arguments.names[argument.name] = assigned(*argument.value, declared_type(argument, object), object);
    } catch (const Mistake&) {
      // Most often the object's name, a string.
    }
    if (!arguments.names.contains(argument.name)) unknown.insert(argument.name);
  }
  const std::function<bool(const Expression&)> is_followed = [&](const Expression& value) {
    const bool is_unknown = (value.kind == Expression::Kind::name && unknown.contains(value.text)) ||
                            value.kind == Expression::Kind::unreadable || value.text.ends_with("random") ||
                            value.text == "$urandom_range";
    return !is_unknown && std::ranges::all_of(value.operands, is_followed);
  };
  for (const Action& action : constructor.body) {
    const bool names_member = action.target.kind == Expression::Kind::name || is_own_member(action.target);
    Frame* owner = action.kind == Action::Kind::assign ? declaring_frame(object, action.target.text) : nullptr;
    if (action.kind == Action::Kind::evaluate && switches_off(action.value)) {
      object.switched_off.insert(root_name(action.value));
    } else if (names_member && owner != nullptr && is_followed(action.value)) {
      owner->settings[action.target.text] = {&action.value, &arguments};
    } else {
      std::set<std::string> touched;
      add_touched_names(action, touched);
      for (const std::string& name : touched)
        if (Frame* declaring = declaring_frame(object, name)) declaring->disturbed.insert(name);
    }
  }
}

void Elaborator::warn_of_post_randomize(Frame& object) {
  for (Frame* part = &object; part != nullptr; part = part->base) {
    const Function* after = function_named(*part->scope, "post_randomize");
    if (after == nullptr) continue;
    std::set<std::string> touched;
    for (const Action& action : after->body) add_touched_names(action, touched);
    const auto may_change_values = [&](const std::string& name) {
      const Frame* owner = declaring_frame(object, name);
      if (owner == nullptr) return name == "?" || function_named(*part->scope, name) != nullptr;
      return std::ranges::find(owner->scope->declarations, name, &Declaration::name)->randomness !=
             Declaration::Randomness::none;
    };
    if (std::ranges::any_of(touched, may_change_values))
      result_.diagnostics.warn(
          after->span, "`post_randomize` may change the values, and is not run: these are the samples before it");
  }
}

/// Those of a base class come first.
void Elaborator::add_random_members(Frame& object, const Place& place) {
  object.exists = place.exists;
  if (object.base != nullptr) add_random_members(*object.base, place);
  std::set<std::string> seen;
  for (const Declaration& member : object.scope->declarations) {
    if (!seen.insert(member.name).second)
      result_.diagnostics.error({member.span, fmt::format("`{}` is already declared", member.name)});
    bool is_random = member.randomness != Declaration::Randomness::none;
    Place inner = member_place(place, member);
    for (const Frame* part = &object; part != nullptr; part = part->derived) {
      is_random &= !part->switched_off.contains(member.name);
      // A derived class may hide it behind another of the same name.
      if (part != &object && std::ranges::count(part->scope->declarations, member.name, &Declaration::name) != 0) {
        inner.name.insert(inner.name.size() - member.name.size(), "super.");
        inner.column.insert(inner.column.size() - member.name.size(), "super.");
      }
    }
    if (!is_random) continue;
    try {
      object.names[member.name] = random_value(declared_type(member, object), inner, object);
    } catch (const Mistake& mistake) {
      result_.diagnostics.error(mistake);
      // It passes for an `int`, so that its uses are not mistakes too.
      object.names[member.name] = {.type = integer_type(32, true), .term = terms_.zero(32)};
    }
  }
}

/// Every `rand` handle is taken to hold an object, but for one of a class that it is itself a part of.
Value Elaborator::random_object(const TypePointer& type, const Place& place) {
  Value value{.kind = Value::Kind::object, .span = place.span, .type = type};
  if (std::ranges::count(classes_in_making_, type->scope) != 0) return value;
  value.frame = &object_frame(*type, place.name.empty() ? "" : place.name + ".", place.span);
  classes_in_making_.push_back(type->scope);
  add_random_members(*value.frame, place);
  classes_in_making_.pop_back();
  warn_of_post_randomize(*value.frame);
  random_objects_.push_back(value.frame);
  return value;
}

}  // namespace sluice::floats::sv
