// Replaces each component that is a system by that system's components. Two junctions stand for its ports:
// "NAME.inputs" for the inputs, and "NAME" for the outputs. They go once all is connected.
#include <fmt/format.h>

#include <sluice/files.hpp>

#include "framework/system/keys.hpp"
#include "framework/system/layers.hpp"
#include "framework/system/toml.hpp"
#include "framework/system/variables.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

/// Leaves what is no connection for the connector to refuse.
Value with_prefix(const std::string& prefix, const Value& inputs) {
  if (inputs.is<std::string>()) return prefix + inputs.as_string();
  if (inputs.is<Value::List>()) {
    Value::List list = inputs.as_list();
    for (Value& item : list) item = with_prefix(prefix, item);
    return list;
  }
  if (!inputs.is<Value::Table>()) return inputs;
  Value::Table table = inputs.as_table();
  for (auto& entry : table) entry.second = with_prefix(prefix, entry.second);
  return table;
}

/// The component of `inner` that a key such as "blur.size" or "blur" is for; null if there is none.
Section* component_for(System& inner, const std::string& key) {
  Section* longest = nullptr;
  for (Section& section : inner.components) {
    const bool fits = key == section.name || key.starts_with(section.name + ".");
    if (fits && (longest == nullptr || section.name.size() > longest->name.size())) longest = &section;
  }
  return longest;
}

/// A value for a variable sees the outer variables, and one for an inner component sees the inner ones.
void pass_down(const Setting& setting, const Variables& outer, System& inner, Variables& variables) {
  std::vector<std::string> names = variables.names();
  if (std::ranges::count(names, setting.key) != 0) return variables.give(outer.fill_in(setting), outer.constants());
  for (const Section& section : inner.components) names.push_back(section.name);
  if (setting.key == "every") {
    for (Section& section : inner.components) lay_over(section, outer.fill_in(setting));
    return;
  }
  Section* component = component_for(inner, setting.key);
  if (component == nullptr || (component->name == setting.key && !setting.value.is<Value::Table>()))
    throw InputError(fmt::format("{} has no such variable or component{}", inner.path.string(),
                                 did_you_mean(setting.key.substr(0, setting.key.find('.')), names)));
  if (component->name == setting.key) {
    for (const auto& [key, value] : setting.value.as_table())
      lay_over(*component, {key, value, setting.origin, setting.folder});
    return;
  }
  Setting passed = setting;
  passed.key.erase(0, component->name.size() + 1);
  lay_over_by_path(*component, passed);
}

void require_no_platform(const System& inner) {
  for (const Setting& setting : inner.platform.settings) {
    if (Variables::is_among(setting) || setting.key == inputs_key || setting.key == outputs_key) continue;
    throw InputError(setting.origin + ": only the outermost system has a [platform]");
  }
}

Section input_junction(const Section& outer, const System& inner) {
  Value::List names;
  if (const Setting* inputs = inner.platform.find(inputs_key)) {
    at(inputs->origin + ": inputs", [&] {
      for (const Value& name : items_of(inputs->value)) names.emplace_back(name.as_string());
    });
  }
  Section junction{outer.name + ".inputs", outer.origin, {{junction_key, names, outer.origin}}};
  const Setting* given = outer.find("inputs");
  if (given != nullptr && names.empty())
    throw InputError(fmt::format(R"({}: {} has no inputs; list them at its top, as in inputs = ["frame"])",
                                 place_of(outer, "inputs"), inner.path.string()));
  if (given != nullptr) junction.settings.push_back(*given);
  return junction;
}

Section output_junction(const Section& outer, const System& inner) {
  const Setting* outputs = inner.platform.find(outputs_key);
  if (outputs == nullptr) return {outer.name, outer.origin, {{junction_key, Value::List(), outer.origin}}};
  Value::List names;
  for (const std::string& name : at(outputs->origin + ": outputs", [&] { return keys_of(outputs->value.as_table()); }))
    names.emplace_back(name);
  const Value connections = with_prefix(outer.name + ".", outputs->value);
  return {
      outer.name, outputs->origin, {{junction_key, names, outputs->origin}, {"inputs", connections, outputs->origin}}};
}

class Flattener {
 public:
  explicit Flattener(System& flat) : flat_(flat) {
    if (!flat.path.empty()) open_files_.push_back(flat.path);
  }

  void add(const std::deque<Section>& components, const Variables& variables, const std::string& prefix) {
    const Value::Table constants = variables.constants();
    for (Section section : components) {
      section.name.insert(0, prefix);
      for (Setting& setting : section.settings) {
        const bool is_passed_down = is_system_file(section) && setting.key != "system" && setting.key != "inputs";
        if (!is_passed_down) setting = at_key(section, setting.key, [&] { return variables.fill_in(setting); });
        if (setting.key == "inputs") setting.value = with_prefix(prefix, setting.value);
      }
      if (!constants.empty()) section.settings.push_back({scope_key, constants, section.origin});
      if (is_system_file(section)) {
        add_system(section, variables);
      } else {
        flat_.components.push_back(std::move(section));
      }
    }
  }

 private:
  System read(const Setting& file) const {
    const fs::path path = file.folder / file.value.as_string();
    const std::string text = read_text_file(path);
    std::error_code unsaved;
    const auto open =
        std::ranges::find_if(open_files_, [&](const fs::path& one) { return fs::equivalent(one, path, unsaved); });
    if (open != open_files_.end()) {
      const std::vector<std::string> cycle(open, open_files_.end());
      throw InputError(fmt::format("a system includes itself: {} -> {}", fmt::join(cycle, " -> "), path.string()));
    }
    if (flat_.components.size() > System::max_components)
      throw InputError(fmt::format("the system grows past the limit of {} components", System::max_components));
    System inner = parse_sections(text, path);
    if (inner.components.empty()) throw InputError(path.string() + " has no components");
    require_no_platform(inner);
    return inner;
  }

  void add_system(const Section& outer, const Variables& outer_variables) {
    System inner = at_key(outer, "system", [&] { return read(*outer.find("system")); });
    Variables variables(inner.platform);
    for (const Setting& setting : outer.settings) {
      if (setting.key == "system" || setting.key == "inputs" || setting.key == scope_key) continue;
      const std::string name = outer.name + "." + setting.key;
      at(setting.origin.empty() ? name : setting.origin + ": " + name,
         [&] { pass_down(setting, outer_variables, inner, variables); });
    }
    flat_.components.push_back(input_junction(outer, inner));
    open_files_.push_back(inner.path);
    add(inner.components, variables, outer.name + ".");
    open_files_.pop_back();
    flat_.components.push_back(output_junction(outer, inner));
  }

  System& flat_;
  std::vector<fs::path> open_files_;  ///< The outermost first
};

}  // namespace

System System::flattened() const {
  if (const Setting* inputs = platform.find(inputs_key))
    throw InputError(inputs->origin +
                     R"(: a system with inputs is a component; name it in another, with system = "FILE")");
  System flat{path, platform, {}, arguments};
  std::erase_if(flat.platform.settings,
                [](const Setting& setting) { return Variables::is_among(setting) || setting.key == outputs_key; });
  Flattener(flat).add(components, Variables(platform), "");
  return flat;
}

}  // namespace sluice
