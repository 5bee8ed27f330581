#include "framework/component/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/component/access.hpp"
#include "framework/component/state.hpp"

namespace sluice {
namespace {

void check_item(const ParameterBase::Declaration& declaration, const Value& item) {
  const auto& [min, max, choices] = std::tie(declaration.min, declaration.max, declaration.choices);
  if (item.is<std::string>() && !choices.empty()) {
    if (std::ranges::count(choices, item.as_string()) != 0) return;
    throw InputError(fmt::format("cannot be {}{}", item.to_toml(), did_you_mean(item.as_string(), choices)));
  }
  if (!min && !max) return;
  const double number = item.is<std::string>() ? static_cast<double>(item.as_unsigned()) : item.as_number();
  if (number >= min.value_or(number) && number <= max.value_or(number)) return;
  throw InputError(fmt::format("must be {}, not {}", accepted_values(declaration), item.to_toml()));
}

}  // namespace

ParameterBase::ParameterBase(Component* owner, Declaration declaration) : declaration_(std::move(declaration)) {
  state_of(*owner).declaration.parameters.push_back(this);
}

std::string accepted_values(const ParameterBase::Declaration& declaration) {
  const auto& [min, max] = std::tie(declaration.min, declaration.max);
  if (min && max) return fmt::format("from {} to {}", *min, *max);
  if (min) return fmt::format("at least {}", *min);
  if (max) return fmt::format("at most {}", *max);
  return fmt::format("{}", fmt::join(declaration.choices, ", "));
}

void check_value(const ParameterBase& parameter, const Value& value) {
  detail::Access::check_type(parameter, value);
  if (!value.is<Value::List>()) return check_item(parameter.declaration(), value);
  for (const Value& item : value.as_list()) check_item(parameter.declaration(), item);
}

void assign_value(ParameterBase& parameter, const Value& value, const std::filesystem::path& folder) {
  detail::Access::assign(parameter, value, folder);
}

bool may_change(const ParameterBase& parameter) {
  return !detail::Access::is_fixed(parameter) && parameter.declaration().role == ParameterBase::Role::value;
}

}  // namespace sluice
