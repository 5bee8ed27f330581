#include "apps/cli/projects/system_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "copy_adapter_cpp_in.hpp"
#include "map_adapter_cpp_in.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

std::string real_folder(const fs::path& folder) { return fs::weakly_canonical(fs::current_path() / folder / "."); }

std::string cpp_strings(std::vector<std::string> texts) {
  for (std::string& text : texts) text = cpp_string(text);
  return fmt::format("{}", fmt::join(texts, ", "));
}

/// A number from --set is text to a parameter that takes a path or a string.
Value value_as_taken(const Setting& setting, const RunInfo::Member& member) {
  const Value text = setting.typed;
  const auto parameter = member.parameters.find(setting.key);
  const bool is_text = member.input_paths.contains(setting.key) || member.output_paths.contains(setting.key) ||
                       (parameter != member.parameters.end() && parameter->second == text.to_toml());
  return is_text && !setting.typed.empty() ? text : setting.value;
}

std::string settings_source(const Section& section, const RunInfo::Member& member, const std::string& inputs) {
  std::string lines;
  for (const Setting& setting : section.settings) {
    lines += fmt::format("      {{{}, {}", cpp_string(setting.key), cpp_value(value_as_taken(setting, member)));
    // What a variable or an inner system does with a value cannot be told here.
    const bool is_passed_on =
        setting.key.starts_with("vars") || (member.name.empty() && section.find("system") != nullptr);
    const bool may_name_folders = is_passed_on || (section.find("type") == nullptr &&
                                                   (setting.key == "include_dirs" || setting.key == "options"));
    if (member.input_paths.contains(setting.key) || may_name_folders) {
      const std::string folder = real_folder(setting.folder);
      lines += ", {}, " + (folder == inputs ? "inputs" : cpp_string(folder));
    }
    lines += "},\n";
  }
  return lines;
}

std::string function_name(const Plan::Crossing& adapter, std::set<std::string>& taken) {
  const std::string stem = identifier_from((adapter.method == Plan::Method::copy ? "copy " : "unmap ") + adapter.name);
  std::string name = stem;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}_{}", stem, number);
  return name;
}

std::string served_component(const Plan& plan, const Plan::Crossing& adapter) {
  for (const Plan::Component& component : plan.components) {
    const auto has = [&component](const auto& ports, const std::string& end) {
      return std::ranges::any_of(ports, [&](const auto& port) { return component.name + "." + port.name == end; });
    };
    const bool to_host = adapter.direction == Plan::Direction::to_host;
    if (to_host ? has(component.outputs, adapter.from) : has(component.inputs, adapter.to.at(0))) return component.name;
  }
  return adapter.from;
}

}  // namespace

Fields system_fields(System system, const Plan& plan, const RunInfo& run) {
  // The adapters hold for one mode. Devices differ in theirs only under "auto", which then has to stay.
  const std::string& memory = plan.devices[0].memory;
  if (std::ranges::count(plan.devices, memory, &Plan::Device::memory) == std::ssize(plan.devices)) {
    system.platform.set("memory", memory);
  }
  const std::string inputs = real_folder(system.path.parent_path());
  std::string components;
  for (const Section& section : system.components) {
    const auto member = std::ranges::find(run.components, section.name, &RunInfo::Member::name);
    components +=
        fmt::format("  system.components.emplace_back({}).settings = {{\n{}  }};\n",
                    "sluice::Section{" + cpp_string(section.name) + "}",
                    settings_source(section, member != run.components.end() ? *member : RunInfo::Member(), inputs));
  }
  return {{"inputs", cpp_string(inputs)},
          {"file", cpp_string(system.path.filename().string())},
          {"arguments", cpp_strings(system.arguments)},
          {"platform", settings_source(system.platform, {}, inputs)},
          {"components", components}};
}

std::vector<AdapterSource> adapter_sources(const Plan& plan) {
  std::vector<AdapterSource> sources;
  std::set<std::string> taken;
  for (const Plan::Crossing& adapter : plan.adapters) {
    const bool copies = adapter.method == Plan::Method::copy, to_host = adapter.direction == Plan::Direction::to_host;
    const std::string function = function_name(adapter, taken);
    const Fields fields{{"function", function},
                        {"from", cpp_string(adapter.from)},
                        {"readers", cpp_strings(adapter.to)},
                        {"place", to_host ? "host" : "device"},
                        {"to_side", to_host ? "host" : "buffer"},
                        {"from_side", to_host ? "buffer" : "host"}};
    sources.push_back({served_component(plan, adapter), fill(copies ? copy_adapter_cpp_in : map_adapter_cpp_in, fields),
                       fmt::format("      {{{}, {{sluice::Plan::Method::{}, {}}}}},\n", cpp_string(adapter.name),
                                   copies ? "copy" : "map", function)});
  }
  return sources;
}

}  // namespace sluice::cli
