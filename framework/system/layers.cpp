#include "framework/system/layers.hpp"

#include "framework/system/keys.hpp"

namespace sluice {
namespace {

Value laid_over(const Value& below, const Value& above) {
  if (!below.is<Value::Table>() || !above.is<Value::Table>()) return above;
  Value::Table table = below.as_table();
  for (const auto& [key, value] : above.as_table()) {
    const auto found = std::ranges::find(table, key, &Value::Table::value_type::first);
    if (found == table.end()) {
      table.emplace_back(key, value);
    } else {
      found->second = laid_over(found->second, value);
    }
  }
  return table;
}

}  // namespace

void lay_over(Section& section, Setting setting) {
  // A component is one or the other, so either replaces both.
  if (setting.key == "type" || setting.key == "kernel") {
    std::erase_if(section.settings, [](const Setting& old) { return old.key == "type" || old.key == "kernel"; });
  }
  const auto found = std::ranges::find(section.settings, setting.key, &Setting::key);
  if (found == section.settings.end()) return section.settings.push_back(std::move(setting));
  setting.value = laid_over(found->value, setting.value);
  *found = std::move(setting);
}

// A system's own keys stay apart until its file is read, so that each keeps its origin and its folder.
void lay_over_by_path(Section& section, Setting setting) {
  std::string& key = setting.key;
  const bool stays_whole = is_system_file(section) && !key.starts_with("inputs.");
  for (std::size_t last = key.rfind('.'); last != std::string::npos && !stays_whole; last = key.rfind('.')) {
    setting.value = Value::Table{{key.substr(last + 1), setting.value}};
    setting.typed.clear();
    key.erase(last);
  }
  lay_over(section, std::move(setting));
}

void lay_over_component(System& system, const std::string& name, Setting setting) {
  const auto holds_it = [&name](const Section& outer) {
    return is_system_file(outer) && name.starts_with(outer.name + ".");
  };
  const auto outer = std::ranges::find_if(system.components, holds_it);
  if (outer == system.components.end() || std::ranges::count(system.components, name, &Section::name) != 0)
    return lay_over(system[name], std::move(setting));
  setting.key = name.substr(outer->name.size() + 1) + "." + setting.key;
  lay_over(*outer, std::move(setting));
}

}  // namespace sluice
