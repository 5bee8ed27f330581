#include "framework/system/variables.hpp"

#include "framework/system/keys.hpp"
#include "framework/system/layers.hpp"
#include "framework/system/sizes.hpp"

namespace sluice {

Variables::Variables(const Section& platform) {
  if (const Setting* table = platform.find("vars")) {
    at(table->origin, [&] {
      for (const auto& [name, value] : at("vars", [&] { return table->value.as_table(); }))
        all_.settings.push_back({name, value, table->origin, table->folder});
    });
  }
  for (Setting setting : platform.settings) {
    if (!setting.key.starts_with("vars.")) continue;
    setting.key.erase(0, setting.key.find('.') + 1);
    lay_over(all_, setting);
  }
}

std::vector<std::string> Variables::names() const {
  std::vector<std::string> names;
  names.reserve(all_.settings.size());
  for (const Setting& variable : all_.settings) names.push_back(variable.key);
  return names;
}

Value::Table Variables::constants() const {
  Value::Table written;
  for (const Setting& variable : all_.settings) written.emplace_back(variable.key, variable.value);
  const Sizes sizes{.constants = written, .is_for_whole_run = true};
  Value::Table constants;
  for (const auto& [name, value] : written) {
    try {
      constants.emplace_back(name, sizes.integer(value).value_or(0));
    } catch (const InputError&) {
      constants.emplace_back(name, value);
    }
  }
  return constants;
}

void Variables::give(Setting given, const Value::Table& outer_constants) {
  const Value::Table own = constants();
  const Value& usual = *find_entry(own, given.key);
  if ((usual.is<std::int64_t>() || usual.is<double>()) && is_expression(given.value)) {
    const Sizes sizes{.constants = outer_constants, .is_for_whole_run = true};
    given.value = sizes.integer(given.value).value_or(0);
  }
  lay_over(all_, std::move(given));
}

const Setting* Variables::named_by(const Value& value) const {
  const bool is_reference = value.is<std::string>() && value.as_string().starts_with('$');
  return is_reference ? all_.find(value.as_string().substr(1)) : nullptr;
}

Value Variables::fill_in(const Value& value) const {
  if (const Setting* variable = named_by(value)) return variable->value;
  for (const Setting& variable : all_.settings) {
    if (value.is<std::string>() && value.as_string().find("$" + variable.key + "/") != std::string::npos)
      throw InputError("\"$" + variable.key + "\" stands for a whole value, and not for a part of a path");
  }
  if (value.is<Value::List>()) {
    Value::List list = value.as_list();
    for (Value& item : list) item = fill_in(item);
    return list;
  }
  if (!value.is<Value::Table>()) return value;
  Value::Table table = value.as_table();
  for (auto& entry : table) entry.second = fill_in(entry.second);
  return table;
}

Setting Variables::fill_in(Setting setting) const {
  if (const Setting* variable = named_by(setting.value)) {
    setting.folder = variable->folder;
    setting.typed = variable->typed;
  }
  setting.value = fill_in(setting.value);
  return setting;
}

}  // namespace sluice
