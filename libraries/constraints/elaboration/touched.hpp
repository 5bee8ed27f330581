// What a method may change, judged from its text alone.
#pragma once

#include "libraries/constraints/elaboration/values.hpp"

namespace sluice::floats::sv {

/// The names in `this.a.b`, without the `this` or `super`. Nothing for any other kind of expression.
std::optional<std::vector<std::string>> dotted_path(const Expression& written);
/// `new` with no arguments but a name, or the factory's `create`.
bool makes_plain_object(const Expression& written);
/// The names that an action assigns to or calls, and those of the object's functions that it calls. `rand_mode`,
/// `constraint_mode` and `return` are among them if it has one.
std::set<std::string> touched_by(const Action& action, const Frame& object);

const Function* function_named(const Scope& scope, std::string_view name);
/// The object, or its nearest base class, that has a member of that name.
Frame* declaring_frame(Frame& object, const std::string& name);

}  // namespace sluice::floats::sv
