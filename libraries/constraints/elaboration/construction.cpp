// The state that `new` leaves an object in. Its plain statements are followed, in order. A member that any other
// statement may set is marked as disturbed, which is warned of where a constraint uses it.
#include <fmt/format.h>

#include <algorithm>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/elaboration/touched.hpp"

namespace sluice::floats::sv {
namespace {

Frame& most_derived(Frame& part) { return part.derived == nullptr ? part : most_derived(*part.derived); }

std::span<const Expression> arguments_of(const Expression& call) {
  return call.kind == Expression::Kind::call ? std::span(call.operands).subspan(1) : std::span<const Expression>();
}

const Expression& callee_of(Expression&&) = delete;
const Expression& callee_of(const Expression& call) {
  return call.kind == Expression::Kind::call ? call.operands[0] : call;
}

bool can_be_told(const Expression& value, const std::set<std::string>& unknown) {
  const bool is_unknown = (value.kind == Expression::Kind::name && unknown.contains(value.text)) ||
                          value.kind == Expression::Kind::unreadable || value.text.ends_with("random") ||
                          value.text == "$urandom_range";
  return !is_unknown &&
         std::ranges::all_of(value.operands, [&](const Expression& one) { return can_be_told(one, unknown); });
}

/// Whether it names a variable or a function of the object, or of the file, that the frame belongs to.
bool reads_state(const Expression& value, Frame& frame) {
  if (frame.scope == nullptr) return reads_state(value, *frame.parent);
  for (Frame* part = &frame; part != nullptr && value.kind == Expression::Kind::name; part = part->base) {
    const auto found = std::ranges::find(part->scope->declarations, value.text, &Declaration::name);
    const bool is_variable = found != part->scope->declarations.end() && found->kind == Declaration::Kind::variable;
    if (is_variable || function_named(*part->scope, value.text) != nullptr) return true;
  }
  return value.text == "this" || value.text == "super" ||
         std::ranges::any_of(value.operands, [&](const Expression& one) { return reads_state(one, frame); });
}

void set_member(Frame& owner, const std::string& name, const Change& change) {
  if (change.value == nullptr) {
    owner.disturbed.insert(name);
    return;
  }
  owner.settings[name] = {change.value, change.frame};
  owner.handed_down.erase(name);
}

/// False if no part of the object has a member or a constraint of that name. An empty name stands for all.
bool set_mode(Frame& object, const std::string& name, const Change& change) {
  bool is_found = false;
  for (Frame* part = &object; part != nullptr && (name.empty() || !is_found); part = part->base) {
    const auto set = [&](const auto& all) {
      for (const auto& one : all) {
        if (!name.empty() && one.name != name) continue;
        is_found = true;
        part->switched_off.erase(one.name);
        if (!change.is_on) part->switched_off.insert(one.name);
      }
    };
    if (change.kind == Change::Kind::rand_mode) set(part->scope->declarations);
    if (change.kind == Change::Kind::constraint_mode) set(part->scope->constraints);
  }
  return is_found;
}

void apply_change(Frame& object, Change change) {
  if (change.path.empty()) {
    set_mode(most_derived(object), "", change);
    return;
  }
  const std::string name = change.path.front();
  change.path.erase(change.path.begin());
  if (change.path.empty() && change.kind != Change::Kind::assign && set_mode(object, name, change)) return;
  Frame* owner = declaring_frame(object, name);
  if (owner == nullptr) return;
  if (change.path.empty() && change.kind == Change::Kind::assign) return set_member(*owner, name, change);
  owner->handed_down[name].push_back(std::move(change));
}

/// For `a.b.rand_mode(0)` and the like.
std::optional<Change> mode_change(const Expression& call) {
  std::optional<std::vector<std::string>> path = dotted_path(callee_of(call));
  const std::span<const Expression> arguments = arguments_of(call);
  if (!path || path->empty() || (path->back() != "rand_mode" && path->back() != "constraint_mode")) return std::nullopt;
  if (arguments.size() != 1 || arguments[0].kind != Expression::Kind::integer) return std::nullopt;
  const Change::Kind kind = path->back() == "rand_mode" ? Change::Kind::rand_mode : Change::Kind::constraint_mode;
  path->pop_back();
  return Change{kind, std::move(*path), arguments[0].literal.value != 0};
}

}  // namespace

/// A setting is worked out when it is first used. It has to see the members as they are now, and none of them random.
Frame& Elaborator::frozen_for(const Expression& value, Frame& frame) {
  return reads_state(value, frame) ? frozen(frame) : frame;
}

Frame& Elaborator::frozen(Frame& frame) {
  if (frame.scope == nullptr) return new_frame({.parent = &frozen(*frame.parent), .names = frame.names});
  Frame *wanted = nullptr, *derived = nullptr;
  for (const Frame* part = &most_derived(frame); part != nullptr; part = part->base) {
    terms_.spend(1 + part->settings.size() / 4);
    Frame& copy = new_frame({.scope = part->scope,
                             .parent = part->parent,
                             .derived = derived,
                             .path = part->path,
                             .settings = part->settings,
                             .disturbed = part->disturbed,
                             .handed_down = part->handed_down});
    if (derived != nullptr) derived->base = &copy;
    if (part == &frame) wanted = &copy;
    derived = &copy;
  }
  return *wanted;
}

void Elaborator::initialise_members(Frame& part) {
  for (const Declaration& member : part.scope->declarations) {
    if (!member.value || member.kind != Declaration::Kind::variable) continue;
    if (part.settings.contains(member.name) || reads_state(*member.value, part))
      set_member(part, member.name, {.kind = Change::Kind::assign, .value = &*member.value, .frame = &frozen(part)});
    pass_over(touches_.in_passing({.kind = Action::Kind::assign, .value = *member.value}, part), part, member.span);
  }
}

/// As far as `owner`'s own constructor and its declaration say how the member's object is made and changed.
Frame& Elaborator::member_object(const Type& type, const Place& place, Frame& owner) {
  const Declaration& member = *place.declaration;
  const std::optional<Frame::Setting> setting = setting_of(member, owner);
  const bool is_allocated = setting && setting->value->kind == Expression::Kind::new_object;
  const bool is_new = !setting || is_allocated || setting->value->kind == Expression::Kind::new_array ||
                      makes_plain_object(*setting->value);
  if (owner.disturbed.contains(member.name) || !is_new) {
    result_.diagnostics.warn(member.span,
                             fmt::format("`{0}` is taken to be a new object, as what sets or changes it is "
                                         "not run: give its members with --define {0}.NAME=VALUE",
                                         place.name));
  }
  Frame& object = object_frame(type, place.name + ".", place.span);
  const Method caller{is_allocated ? setting->frame : &owner};
  construct(object, is_allocated ? std::span(setting->value->operands) : std::span<const Expression>(), caller);
  for (const Change& change : owner.handed_down[member.name]) apply_change(object, change);
  return object;
}

Frame& Elaborator::plain_object(const Type& type, SourceRange span) {
  Frame& object = object_frame(type, "", span);
  construct(object, {}, {&object});
  return object;
}

/// §8.7: the base class, then the declarations' own values, then the body.
void Elaborator::construct(Frame& part, std::span<const Expression> arguments, const Method& caller) {
  static const Function implicit;
  const Function* written = function_named(*part.scope, "new");
  const Function& constructor = written != nullptr ? *written : implicit;
  Method method = enter(constructor, part, arguments, caller);
  if (part.base != nullptr) {
    std::span<const Expression> passed = part.scope->base_arguments;
    for (const Action& action : constructor.body)
      if (action.kind == Action::Kind::evaluate && callee_of(action.value).text == "new")
        passed = arguments_of(action.value);
    construct(*part.base, passed, method);
  }
  initialise_members(part);
  follow(constructor, part, std::move(method));
  if (const Function* preparation = function_named(*part.scope, "pre_randomize")) {
    warn_if_bodiless(*preparation);
    for (const Action& action : preparation->body) pass_over(touches_.of(action, part), part, action.span);
  }
}

Elaborator::Method Elaborator::enter(const Function& function, Frame& part, std::span<const Expression> arguments,
                                     const Method& caller) {
  Method method{&new_frame({.parent = &part})};
  for (std::size_t i = 0; i < function.arguments.size(); ++i) {
    const Declaration& formal = function.arguments[i];
    const Expression* actual = actual_argument(formal, i, arguments);
    try {
      const TypePointer type = declared_type(formal, part);
      const bool is_handle = type->is(Type::Kind::object);
      if (actual == nullptr && formal.value && !is_handle)
        method.frame->names[formal.name] = assigned(*formal.value, type, frozen_for(*formal.value, part));
      if (actual != nullptr && can_be_told(*actual, caller.unknown) && !is_handle)
        method.frame->names[formal.name] = assigned(*actual, type, frozen_for(*actual, *caller.frame));
    } catch (const Mistake&) {
      // Most often the object's name, a string.
    }
    if (!method.frame->names.contains(formal.name)) method.unknown.insert(formal.name);
  }
  return method;
}

void Elaborator::follow(const Function& function, Frame& part, Method method) {
  const Deeper deeper(*this, function.span);
  warn_if_bodiless(function);
  bool may_have_returned = false;
  for (const Action& action : function.body) {
    const bool is_run = !may_have_returned && is_followed(action, part, method);
    const Touches::Names touched = is_run ? touches_.in_passing(action, part) : touches_.of(action, part);
    pass_over(touched, part, action.span);
    for (const std::string& name : touched) {
      may_have_returned |= name == "return";
      if (method.frame->names.contains(name)) method.unknown.insert(name);
    }
    for (const Declaration& local : action.declarations) method.unknown.insert(local.name);
  }
}

/// For `f`, `this.f`, `super.f` or `base_class::f`. None for a function of anything but the object.
std::pair<const Function*, Frame*> Elaborator::own_function(const Expression& callee, Frame& part) {
  if (callee.kind == Expression::Kind::scoped) {
    Frame* named = &part;
    while (named != nullptr && named->scope->name != callee.operands[0].text) named = named->base;
    return inherited_function(named, callee.text);
  }
  if (dotted_path(callee) != std::vector{callee.text}) return {};
  const auto [function, owner] = find_function(callee, part);
  if (function == nullptr || &most_derived(*owner) != &most_derived(part)) return {};
  return {function, owner};
}

bool Elaborator::is_followed(const Action& action, Frame& part, const Method& method) {
  if (action.kind == Action::Kind::assign) {
    const std::optional<std::vector<std::string>> path = dotted_path(action.target);
    const bool is_local =
        action.target.kind == Expression::Kind::name &&
        (method.frame->names.contains(action.target.text) || method.unknown.contains(action.target.text));
    if (!path || path->empty() || is_local) return false;
    const bool is_known = makes_plain_object(action.value) || can_be_told(action.value, method.unknown);
    apply_change(part, {Change::Kind::assign, *path, false, is_known ? &action.value : nullptr,
                        &frozen_for(action.value, *method.frame)});
    return true;
  }
  if (action.kind != Action::Kind::evaluate) return false;
  if (const std::optional<Change> change = mode_change(action.value)) {
    apply_change(part, *change);
    return true;
  }
  const Expression& callee = callee_of(action.value);
  if (callee.text == "new" && dotted_path(callee) == std::vector{callee.text}) return true;
  const auto [function, owner] = own_function(callee, part);
  if (function == nullptr) return false;
  follow(*function, *owner, enter(*function, *owner, arguments_of(action.value), method));
  return true;
}

void Elaborator::pass_over(const Touches::Names& touched, Frame& part, SourceRange span) {
  terms_.spend(touched.size() + part.scope->functions.size());
  for (const std::string& name : touched) {
    if (Frame* owner = declaring_frame(part, name)) owner->disturbed.insert(name);
    if (name == "rand_mode" || name == "constraint_mode")
      result_.diagnostics.warn(span, fmt::format("this is not run, so its `{}` is left out", name));
    if (name == unknown_macro)
      result_.diagnostics.warn(span, "a macro here is not defined, so what it does to the object is left out");
    if (name == Touches::whole_object)
      result_.diagnostics.warn(span, "what this does to the object, through `this`, is left out");
  }
}

void Elaborator::warn_if_bodiless(const Function& function) {
  if (!function.awaits_body) return;
  result_.diagnostics.warn(function.span,
                           fmt::format("`{}` has no body in the file, so what it does is left out", function.name));
}

}  // namespace sluice::floats::sv
