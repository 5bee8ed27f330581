// Objects: their parameters, their base classes and their random members.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/elaboration/touched.hpp"

namespace sluice::floats::sv {

/// An object before its constructor, with none of its members worked out yet.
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

void Elaborator::warn_of_post_randomize(Frame& object) {
  for (Frame* part = &object; part != nullptr; part = part->base) {
    const Function* after = function_named(*part->scope, "post_randomize");
    if (after == nullptr) continue;
    warn_if_bodiless(*after);
    Touches::Names touched;
    for (const Action& action : after->body) touched.merge(touches_.of(action, *part));
    const auto may_change_values = [&](const std::string& name) {
      const Frame* owner = declaring_frame(object, name);
      return owner != nullptr && std::ranges::find(owner->scope->declarations, name, &Declaration::name)->randomness !=
                                     Declaration::Randomness::none;
    };
    if (std::ranges::any_of(touched, may_change_values))
      result_.diagnostics.warn(
          after->span, "`post_randomize` may change the values, and is not run: these are the samples before it");
  }
}

/// Each object has a copy of its own, which is wrong if there are two and they may differ.
void Elaborator::note_static(SourceRange declared, const Frame& object, bool may_differ) {
  StaticCopies& copies = static_copies_[declared];
  copies.objects.insert(object.path);
  copies.may_differ |= may_differ;
  if (copies.may_differ && copies.objects.size() > 1)
    result_.diagnostics.warn(declared, "this is `static`, but here each object has its own, and they may differ");
}

/// Those of a base class come first.
void Elaborator::add_random_members(Frame& object, const Place& place) {
  object.exists = place.exists;
  if (object.base != nullptr) add_random_members(*object.base, place);
  std::set<std::string> seen;
  for (const Declaration& member : object.scope->declarations) {
    if (!seen.insert(member.name).second)
      result_.diagnostics.error({member.span, fmt::format("`{}` is already declared", member.name)});
    if (member.randomness == Declaration::Randomness::none) continue;
    if (member.is_static) note_static(member.span, object, true);
    if (object.switched_off.contains(member.name)) continue;
    Place inner = member_place(place, member);
    // A derived class may hide it behind another of the same name.
    for (const Frame* part = object.derived; part != nullptr; part = part->derived) {
      if (std::ranges::count(part->scope->declarations, member.name, &Declaration::name) != 0) {
        inner.name.insert(inner.name.size() - member.name.size(), "super.");
        inner.column.insert(inner.column.size() - member.name.size(), "super.");
      }
    }
    try {
      const TypePointer type = declared_type(member, object);
      inner.before = value_before(*type, inner, object);
      object.names[member.name] = random_value(type, inner, object);
    } catch (const Mistake& mistake) {
      result_.diagnostics.error(mistake);
      // It passes for an `int`, so that its uses are not mistakes too.
      object.names[member.name] = {.type = integer_type(32, true), .term = terms_.zero(32)};
    }
  }
}

/// Every `rand` handle is taken to hold an object, but for one of a class that it is itself a part of.
Value Elaborator::random_object(const TypePointer& type, const Place& place, Frame& owner) {
  Value value{.kind = Value::Kind::object, .span = place.span, .type = type};
  if (std::ranges::count(classes_in_making_, type->scope) != 0) return value;
  value.frame = place.name.empty() ? &plain_object(*type, place.span) : &member_object(*type, place, owner);
  classes_in_making_.push_back(type->scope);
  add_random_members(*value.frame, place);
  classes_in_making_.pop_back();
  warn_of_post_randomize(*value.frame);
  random_objects_.push_back(value.frame);
  return value;
}

}  // namespace sluice::floats::sv
