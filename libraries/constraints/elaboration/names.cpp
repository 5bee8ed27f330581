// Finds what a name stands for. A declaration is worked out when it is first used, so one that is never used may be
// anything.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {
namespace {

/// `A2` may come from the run `A[4]`.
bool declares(const TypeSyntax& enumeration, const std::string& name) {
  return std::ranges::any_of(enumeration.members, [&](const Declaration& member) {
    return member.dimensions.empty() ? member.name == name : name.starts_with(member.name);
  });
}

Value type_value(TypePointer type) { return {.kind = Value::Kind::type, .type = std::move(type)}; }

}  // namespace

/// For what belongs to no object: the file, a package, or `name::` before a class's constant.
Frame& Elaborator::frame_of(const Scope& scope) {
  if (const auto found = static_frames_.find(&scope); found != static_frames_.end()) return *found->second;
  Frame& made = scope.kind == Scope::Kind::class_type
                    ? plain_object({.kind = Type::Kind::object, .scope = &scope}, scope.span)
                    : new_frame({.scope = &scope, .parent = scope.parent ? &frame_of(*scope.parent) : nullptr});
  return *(static_frames_[&scope] = &made);
}

Value Elaborator::named(const Expression& name, Frame& frame) {
  std::optional<Value> value = find(name.text, frame);
  if (value && value->text == "let" && !is_computing_)
    throw Mistake(name.span,
                  fmt::format("`{}` is a `let`, which never constrains: write its expression here", name.text));
  if (value) return *value;
  if (const std::optional<ScalarType> format = builtin_type(name.text); format && format->is_float())
    return type_value(float_type(*format));
  if (name.text == "null") return {.kind = Value::Kind::object};
  if (name.text == "local")
    return type_value(std::make_shared<const Type>(Type{.kind = Type::Kind::object, .scope = request_.file}));
  for (Frame* object = &frame; object != nullptr; object = object->parent) {
    if (object->scope == nullptr) continue;
    if (name.text == "this") return {.kind = Value::Kind::object, .frame = object};
    if (name.text == "super" && object->base != nullptr) return {.kind = Value::Kind::object, .frame = object->base};
  }
  if (const auto [function, owner] = find_function(name, frame); function != nullptr)
    return call(*function, *owner, {}, frame, name.span);
  throw Mistake(name.span, fmt::format("`{}` is not declared{}", name.text, hint_for(name.text, frame)));
}

std::optional<Value> Elaborator::find(const std::string& name, Frame& frame) {
  const auto find_in_packages = [&](const auto& is_searched) -> std::optional<Value> {
    for (const std::unique_ptr<Scope>& scope : request_.file->scopes) {
      if (scope->kind != Scope::Kind::package || !is_searched(scope->name)) continue;
      if (std::optional<Value> value = find_member(name, frame_of(*scope))) return value;
    }
    return std::nullopt;
  };
  for (Frame* around = &frame; around != nullptr; around = around->parent) {
    if (std::optional<Value> value = find_member(name, *around)) return value;
    const auto is_imported = [&](const std::string& package) {
      return around->scope != nullptr && std::ranges::count(around->scope->imports, package) != 0;
    };
    if (std::optional<Value> value = find_in_packages(is_imported)) return value;
  }
  // A class's file often leaves its imports, and its parameters, to the file that includes it.
  if (std::optional<Value> value = find_in_packages([](const std::string&) { return true; })) return value;
  const auto defined = request_.defines.find(name);
  if (defined == request_.defines.end()) return std::nullopt;
  result_.used_defines.insert(name);
  return value_of(defined->second, frame_of(*request_.file));
}

std::optional<Value> Elaborator::find_member(const std::string& name, Frame& frame) {
  for (Frame* part = &frame; part != nullptr; part = part->base) {
    if (const auto found = part->names.find(name); found != part->names.end()) return found->second;
    if (part->scope == nullptr) continue;
    if (const std::optional<Value> value = find_declared(name, *part)) return part->names[name] = *value;
  }
  return std::nullopt;
}

std::optional<Value> Elaborator::find_declared(const std::string& name, Frame& frame) {
  const Scope& scope = *frame.scope;
  terms_.spend(1 + scope.declarations.size() / 16);
  if (const auto found = std::ranges::find(scope.declarations, name, &Declaration::name);
      found != scope.declarations.end()) {
    const Deeper deeper(*this, found->span);
    switch (found->kind) {
      case Declaration::Kind::variable:
        return state_member(*found, frame);
      case Declaration::Kind::type_definition:
        return type_value(declared_type(*found, frame));
      case Declaration::Kind::let:
        throw Mistake(found->span, fmt::format("`{}` is used before its `let` has a value", name));
      default:
        return parameter(*found, frame);
    }
  }
  for (const std::shared_ptr<const TypeSyntax>& written : scope.enumerations) {
    if (!declares(*written, name)) continue;
    enumeration(*written, frame);
    if (const auto found = frame.names.find(name); found != frame.names.end()) return found->second;
  }
  for (const std::unique_ptr<Scope>& inner : scope.scopes) {
    if (inner->name == name && inner->kind != Scope::Kind::module)
      return type_value(std::make_shared<const Type>(Type{.kind = Type::Kind::object, .scope = inner.get()}));
  }
  return std::nullopt;
}

/// `--define` comes before what an object was given, and that before the declaration's own value.
std::optional<Frame::Setting> Elaborator::setting_of(const Declaration& declaration, Frame& frame) {
  const auto given = frame.settings.find(declaration.name);
  const bool is_passed_down = given != frame.settings.end() && declaration.kind != Declaration::Kind::variable;
  std::vector<std::string> names{frame.path + declaration.name};
  if (declaration.kind != Declaration::Kind::variable && !is_passed_down) names.push_back(declaration.name);
  for (const std::string& name : is_passed_down ? std::vector<std::string>() : names) {
    const auto defined = request_.defines.find(name);
    if (defined == request_.defines.end()) continue;
    result_.used_defines.insert(name);
    frame.disturbed.erase(declaration.name);
    frame.handed_down.erase(declaration.name);
    return Frame::Setting{&defined->second, &frame};
  }
  if (given != frame.settings.end()) return given->second;
  return declaration.value ? std::optional(Frame::Setting{&*declaration.value, &frame}) : std::nullopt;
}

/// What a member was set to. It has no type if it was not.
Value Elaborator::set_value(const Declaration& member, Frame& frame) {
  const std::optional<Frame::Setting> setting = setting_of(member, frame);
  return setting ? assigned(*setting->value, declared_type(member, frame), *setting->frame) : Value();
}

Value Elaborator::parameter(const Declaration& declaration, Frame& frame) {
  const std::optional<Frame::Setting> setting = setting_of(declaration, frame);
  if (!setting)
    throw Mistake(declaration.span,
                  fmt::format("`{0}` has no value: give it with --define {0}=VALUE", declaration.name));
  if (declaration.kind == Declaration::Kind::type_parameter)
    return type_value(type_named(*setting->value, *setting->frame));
  const bool has_only_sign = declaration.type && declaration.type->text == "sign";
  if ((declaration.type && !has_only_sign) || !declaration.dimensions.empty())
    return assigned(*setting->value, declared_type(declaration, frame), *setting->frame);
  // §6.20.2: it is as wide as its value.
  const Value value = value_of(*setting->value, *setting->frame);
  if (has_only_sign) return converted(value, integer_type(settled(value).type->width, *declaration.type->is_signed));
  return value.is_integer() ? settled(value) : value;
}

/// A member that is not random, which keeps its value while the others are drawn.
Value Elaborator::state_member(const Declaration& declaration, Frame& frame) {
  const TypePointer type = declared_type(declaration, frame);
  const std::string name = frame.path + declaration.name;
  if (touches_.changes_shared(*frame.scope, declaration)) frame.disturbed.insert(declaration.name);
  if (type->is(Type::Kind::object))
    return {.kind = Value::Kind::object,
            .type = type,
            .frame = &member_object(*type, {name, name, declaration.span, &declaration}, frame)};
  const std::optional<Frame::Setting> setting = setting_of(declaration, frame);
  if (declaration.is_static) note_static(declaration.span, frame, request_.defines.contains(name));
  if (type->is_associative && !setting) {
    warn_of_empty_map(name, declaration.span);
  } else if (frame.disturbed.contains(declaration.name) || frame.handed_down.contains(declaration.name)) {
    result_.diagnostics.warn(
        declaration.span,
        fmt::format("a method sets `{0}`, and is not run here: give its value with --define {0}=VALUE", name));
  } else if (!setting) {
    const bool is_rand = declaration.randomness != Declaration::Randomness::none;
    result_.diagnostics.warn(
        declaration.span,
        fmt::format("`{0}` is not {1} and has no value, so it is {2}: give one with --define {0}=VALUE", name,
                    is_rand ? "drawn" : "`rand`", type->is_dynamic ? "empty" : "zero"));
  }
  return setting ? assigned(*setting->value, type, *setting->frame) : initial_value(type, declaration.span);
}

void Elaborator::warn_of_empty_map(const std::string& name, SourceRange span) {
  result_.diagnostics.warn(span, fmt::format("`{}` is an associative array, so it is empty here: to give it "
                                             "elements, declare it as a queue or with a length",
                                             name));
}

std::string Elaborator::hint_for(const std::string& name, const Frame& frame) const {
  std::vector<std::string> known = builtin_type_names();
  for (const Frame* around = &frame; around != nullptr; around = around->parent) {
    for (const Frame* part = around; part != nullptr; part = part->base) {
      for (const auto& entry : part->names) known.push_back(entry.first);
      if (part->scope == nullptr) continue;
      for (const Declaration& declaration : part->scope->declarations) known.push_back(declaration.name);
    }
  }
  terms_.spend(known.size());
  return near_miss(name, known);
}

}  // namespace sluice::floats::sv
