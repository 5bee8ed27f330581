// What the framework does to a component's parameters.
#pragma once

#include <sluice/parameter.hpp>

namespace sluice {

/// A parameter's limits or choices in words, such as "from 1 to 5"; empty if it has none.
std::string accepted_values(const ParameterBase::Declaration& declaration);
/// Throws InputError unless the parameter accepts the value.
void check_value(const ParameterBase& parameter, const Value& value);
/// `folder` is what a path is relative to.
void assign_value(ParameterBase& parameter, const Value& value, const std::filesystem::path& folder = {});
/// False for a path, and for a parameter that was read before the first run().
bool may_change(const ParameterBase& parameter);

}  // namespace sluice
