// Finding keys in sections and tables.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <sluice/system.hpp>

#include "libraries/support/errors.hpp"

namespace sluice {

/// Those that any component may have, and that no parameter can be named.
inline constexpr std::array reserved_keys{"type",   "kernel", "entry",    "plugin",   "inputs",
                                          "device", "work",   "constant", "when_full"};

/// Sluice's own keys. In a flattened system they hold the constants that a component's expressions see, and the names
/// of a junction's ports. In `[platform]` they hold a file's `inputs` and `outputs`.
inline constexpr const char *scope_key = "[vars]", *junction_key = "[ports]";
inline constexpr const char *inputs_key = "[inputs]", *outputs_key = "[outputs]";

inline bool is_reserved_key(std::string_view key) {
  return std::ranges::count(reserved_keys, key) != 0 || key == scope_key || key == junction_key;
}

/// Null if the table lacks the key.
const Value* find_entry(const Value::Table& table, std::string_view key);
std::vector<std::string> keys_of(const Value::Table& table);
/// Throws InputError, with a hint, for a key that is none of `known`.
void require_keys_among(const Value::Table& table, const std::vector<std::string>& known);
/// A list's items, or any other value alone.
Value::List items_of(const Value& value);

/// As Section::find, and "args.rate" finds `rate` in the table `args`.
std::optional<Setting> find_setting(const Section& section, std::string_view key);
/// "vision.toml:12: merger", with the line of `key` if the section has that, for the start of a message.
std::string place_of(const Section& section, std::string_view key = "");

/// Runs `body`, and puts the key's place in front of what it throws.
template <class Body>
decltype(auto) at_key(const Section& section, const std::string& key, Body body) {
  return at(place_of(section, key) + "." + key, body);
}

/// Beside a `type` or a `kernel`, the key `function` is a parameter.
bool is_function_file(const Section& section);

/// Likewise for `system`.
bool is_system_file(const Section& section);
/// Whether it only passes its inputs on, as the inputs or the outputs of a system that was flattened.
bool is_junction(const Section& section);
/// The constants that its expressions see, once the system is flattened.
Value::Table scope_of(const Section& section);

/// Whether it is a kernel file with a `launch` table, and so takes no `work`.
bool is_launched_as_written(const Section& section);

}  // namespace sluice
