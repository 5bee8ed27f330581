#include "framework/system/keys.hpp"

#include <fmt/format.h>

namespace sluice {

const Value* find_entry(const Value::Table& table, std::string_view key) {
  const auto found = std::ranges::find(table, key, &Value::Table::value_type::first);
  return found == table.end() ? nullptr : &found->second;
}

std::vector<std::string> keys_of(const Value::Table& table) {
  std::vector<std::string> keys;
  for (const auto& entry : table) keys.push_back(entry.first);
  return keys;
}

void require_keys_among(const Value::Table& table, const std::vector<std::string>& known) {
  for (const std::string& key : keys_of(table)) {
    if (std::ranges::count(known, key) == 0)
      throw InputError(fmt::format("unknown key '{}'{}", key, did_you_mean(key, known)));
  }
}

Value::List items_of(const Value& value) { return value.is<Value::List>() ? value.as_list() : Value::List(1, value); }

std::optional<Setting> find_setting(const Section& section, std::string_view key) {
  if (const Setting* setting = section.find(key)) return *setting;
  const std::size_t dot = key.find('.');
  const Setting* table = section.find(key.substr(0, dot));
  if (table == nullptr || !table->value.is<Value::Table>()) return {};
  const Value* value = find_entry(table->value.as_table(), key.substr(dot + 1));
  if (value == nullptr) return {};
  return Setting{std::string(key), *value, table->origin, table->folder};
}

std::string place_of(const Section& section, std::string_view key) {
  const Setting* setting = section.find(key.substr(0, key.find('.')));
  const std::string& origin = setting != nullptr ? setting->origin : section.origin;
  return origin.empty() ? section.name : origin + ": " + section.name;
}

bool is_function_file(const Section& section) {
  return section.find("function") != nullptr && section.find("type") == nullptr && section.find("kernel") == nullptr;
}

bool is_system_file(const Section& section) {
  const auto has = [&section](const char* key) { return section.find(key) != nullptr; };
  return has("system") && !has("type") && !has("kernel") && !has("function");
}

bool is_junction(const Section& section) { return section.find(junction_key) != nullptr; }

Value::Table scope_of(const Section& section) {
  const Setting* scope = section.find(scope_key);
  return scope != nullptr ? scope->value.as_table() : Value::Table();
}

bool is_launched_as_written(const Section& section) {
  const Setting* launch = section.find("launch");
  return section.find("kernel") != nullptr && launch != nullptr && launch->value.is<Value::Table>();
}

}  // namespace sluice
