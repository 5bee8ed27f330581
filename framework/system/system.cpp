#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <sluice/system.hpp>

#include "framework/system/keys.hpp"
#include "framework/system/layers.hpp"
#include "framework/system/toml.hpp"
#include "framework/system/variables.hpp"

namespace sluice {
namespace {

/// Where the dot after the name in "NAME.KEY=VALUE" is. A name may hold dots, so the longest that fits wins.
std::size_t end_of_name(const System& system, const std::string& assignment) {
  std::size_t longest = 0;
  for (const Section& section : system.components) {
    if (assignment.starts_with(section.name + ".")) longest = std::max(longest, section.name.size());
  }
  if (longest != 0) return longest;
  const std::size_t dot = assignment.find('.');
  return dot < assignment.find('=') ? dot : std::string::npos;
}

}  // namespace

Section& Section::set(const std::string& key, Value value) {
  lay_over(*this, {key, std::move(value)});
  return *this;
}

Section& Section::input(const std::string& port, const std::string& from, unsigned delay) {
  const Value edge = delay == 0 ? Value(from) : Value(Value::Table{{"from", from}, {"delay", delay}});
  return set("inputs", Value::Table{{port, edge}});
}

const Setting* Section::find(std::string_view key) const {
  const auto found = std::ranges::find(settings, key, &Setting::key);
  return found == settings.end() ? nullptr : &*found;
}

System System::load(const std::filesystem::path& file) { return parse(read_text_file(file), file); }

System System::parse(std::string_view text, const std::filesystem::path& file) {
  System system = parse_sections(text, file);
  for (const auto& [key, variable] : {std::pair("device", "SLUICE_DEVICE"), std::pair("memory", "SLUICE_MEMORY")}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') lay_over(system.platform, {key, value, fmt::format("${}", variable)});
  }
  return system;
}

void System::overlay(const std::filesystem::path& file) {
  const System above = parse_sections(read_text_file(file), file);
  for (const Setting& setting : above.platform.settings) {
    if (setting.key == "vars") {
      const std::vector<std::string> names = Variables(platform).names();
      for (const auto& [name, value] : setting.value.as_table()) {
        // A new name is of use only to keys that come with it.
        if (above.components.empty() && std::ranges::count(names, name) == 0)
          throw InputError(fmt::format("{}: [vars] has no '{}'{}", setting.origin, name, did_you_mean(name, names)));
        lay_over(platform, {"vars." + name, value, setting.origin, setting.folder});
      }
      continue;
    }
    // The environment beats any file.
    const Setting* old = platform.find(setting.key);
    if (old == nullptr || !old->origin.starts_with("$SLUICE_")) lay_over(platform, setting);
  }
  for (const Section& section : above.components) {
    const bool complete = section.find("type") != nullptr || section.find("kernel") != nullptr ||
                          is_function_file(section) || is_system_file(section);
    if (complete && std::ranges::find(components, section.name, &Section::name) == components.end()) {
      components.push_back(section);
      continue;
    }
    try {
      if (section.settings.empty()) static_cast<void>((*this)[section.name]);
      for (const Setting& setting : section.settings) lay_over_component(*this, section.name, setting);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", section.origin, error.what()));
    }
  }
  arguments.insert(arguments.end(), {"--with", file.string()});
}

void System::set(const std::string& assignment) {
  const std::size_t dot = end_of_name(*this, assignment), equals = assignment.find('=', dot);
  if (equals == std::string::npos) {
    throw InputError(fmt::format("--set takes NAME.KEY=VALUE, not '{}'", assignment));
  }
  std::string key = assignment.substr(dot + 1, equals - dot - 1);
  key.erase(key.find_last_not_of(' ') + 1);
  if (std::ranges::count(key, '.') > 200) throw InputError("--set: keys nest deeper than the limit of 200");
  std::string typed = assignment.substr(equals + 1);
  const Value value = Value::parse(typed);
  if (value.is<std::string>()) typed.clear();
  const std::string name = assignment.substr(0, dot);
  if (name == "vars" && std::ranges::count(components, name, &Section::name) == 0) {
    // A name that the file lacks would be used by nothing.
    const std::vector<std::string> names = Variables(platform).names();
    if (std::ranges::count(names, key) == 0)
      throw InputError(fmt::format("--set: [vars] has no '{}'{}", key, did_you_mean(key, names)));
    lay_over(platform, {"vars." + key, value, "--set", {}, typed});
  } else {
    lay_over_by_path((*this)[name], {key, value, "--set", {}, typed});
  }
  arguments.insert(arguments.end(), {"--set", assignment});
}

Section& System::add(const std::string& name, const std::string& type) {
  return components.emplace_back(Section{name}).set("type", type);
}

Section& System::add_kernel(const std::string& name, const std::filesystem::path& kernel_file) {
  return components.emplace_back(Section{name}).set("kernel", kernel_file);
}

Section& System::add_function(const std::string& name, const std::filesystem::path& function_file) {
  return components.emplace_back(Section{name}).set("function", function_file);
}

Section& System::operator[](const std::string& name) {
  if (name == "platform") return platform;
  const auto found = std::ranges::find(components, name, &Section::name);
  if (found != components.end()) return *found;
  std::vector<std::string> names{"platform"};
  for (const Section& section : components) names.push_back(section.name);
  throw InputError(fmt::format("the system has no component '{}'{}", name, did_you_mean(name, names)));
}

}  // namespace sluice
