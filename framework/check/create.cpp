#include "framework/check/create.hpp"

#include <fmt/format.h>

#include <set>

#include "framework/check/junctions.hpp"
#include "framework/check/paths.hpp"
#include "framework/check/rates.hpp"
#include "framework/component/app_ports.hpp"
#include "framework/component/parameters.hpp"
#include "framework/function/function_file.hpp"
#include "framework/kernel_file/kernel_component.hpp"
#include "framework/system/sizes.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

using Role = ParameterBase::Role;

std::filesystem::path path_of(const Setting& setting) { return setting.folder / setting.value.as_string(); }

/// Calls `use` with a key's setting, if the section has it.
template <class Use>
void with_key(const Member& member, const std::string& key, Use use) {
  if (const Setting* setting = member.section->find(key)) at(member.place(key) + "." + key, [&] { use(*setting); });
}

void refuse_key(const Member& member, const std::string& key, const std::string& reason) {
  with_key(member, key, [&](const Setting&) { throw InputError(reason); });
}

template <class Named>
void require_distinct(const std::vector<Named*>& ports) {
  std::set<std::string> names;
  for (const Port* port : ports) {
    if (!names.insert(port->name()).second) throw InputError(fmt::format("two ports are named '{}'", port->name()));
  }
}

/// Works out the expressions in a value for a parameter that takes numbers.
Value with_numbers(const Value& value, const std::string& type, const Value::Table& scope) {
  const bool takes_integers = type.find("integer") != std::string::npos;
  if (scope.empty() || (!takes_integers && type.find("number") == std::string::npos)) return value;
  if (value.is<Value::List>()) {
    Value::List list = value.as_list();
    for (Value& item : list) item = with_numbers(item, type, scope);
    return list;
  }
  if (!is_expression(value)) return value;
  if (const Value* variable = find_entry(scope, value.as_string()); variable != nullptr && variable->is<double>())
    return *variable;
  const Sizes sizes{.constants = scope, .is_for_whole_run = true};
  return sizes.integer(value, takes_integers ? Division::truncating : Division::exact).value_or(0);
}

class Creator {
 public:
  Creator(const RunOptions& options, Platform& platform, Machine& machine, const Warn& warn)
      : options_(options), platform_(platform), machine_(machine), warn_(warn), registry_(options.registry) {}

  /// A plugin that one component names serves the others too.
  void load_plugin(Member& member) {
    with_key(member, "plugin", [&](const Setting& plugin) {
      registry_.load_plugin(member.info.input_paths["plugin"] = path_of(plugin));
    });
  }

  void create(Member& member) {
    std::size_t device = 0;
    with_key(member, "device", [&](const Setting& setting) { device = platform_.choose(setting.value); });
    make_component(member, platform_.devices()[device]);
    describe_node(member, device);
    wire(member);
    require_known_keys(member);
    read_thinning(member);
    for (ParameterBase* parameter : member.declared().parameters) set_parameter(member, *parameter);
    at(member.place(), [&] {
      member.instance.declare();
      require_distinct(member.declared().inputs);
      require_distinct(member.declared().outputs);
    });
  }

 private:
  /// From the keys that every component has.
  static void describe_node(Member& member, std::size_t device) {
    Graph::Node& node = member.node;
    node.name = member.info.name = member.section->name;
    member.info.type = node.type;
    node.fed = member.instance.as<AppSource>() != nullptr;
    if (member.declared().on_device) {
      node.device = device;
    } else {
      for (const char* key : {"device", "work"}) refuse_key(member, key, node.type + " runs on the host");
    }
    node.work_place = member.place("work");
    with_key(member, "work", [&](const Setting& setting) { node.work = Work::parse(setting.value); });
    with_key(member, "constant", [&](const Setting& setting) { node.constant = setting.value.as_bool(); });
  }

  std::function<Compiler&()> compiler_of(const Graph::Device& device) const {
    return [&machine = machine_, device]() -> Compiler& { return machine.compiler(device); };
  }

  void wire(const Member& member) const {
    const Graph::Node& node = member.node;
    Wiring& wiring = member.instance.wiring();
    wiring.name = node.name;
    wiring.warn = warn_;
    wiring.work = node.work;
    if (node.device) {
      const Graph::Device& device = platform_.devices()[*node.device];
      wiring.device = device.info;
      wiring.loops = device.loops;
      wiring.compiler = compiler_of(device);
    }
    if (!node.constant) wiring.shard = options_.shard;
  }

  void make_component(Member& member, const Graph::Device& device) {
    const Section& section = *member.section;
    const Value::Table scope = scope_of(section);
    if (is_junction(section)) {
      member.node.type = "system";
      member.instance = Instance(make_junction(section));
      return;
    }
    if (section.find("type") != nullptr)
      refuse_key(member, "kernel",
                 "a component has a type or a kernel, not both; an argument named type is given as args.type");
    if (section.find("kernel") == nullptr && !is_function_file(section))
      refuse_key(member, "entry", "only a kernel file or a function has an entry");
    with_key(member, "type", [&](const Setting& type) {
      member.node.type = type.value.as_string();
      // Of two plugins with a type of one name, the component's own wins.
      Registry own = registry_;
      if (section.find("plugin") != nullptr) own.load_plugin(member.info.input_paths["plugin"]);
      member.instance = Instance(own.create(member.node.type));
    });
    with_key(member, "entry",
             [&](const Setting& entry) { member.info.parameters["entry"] = Value(entry.value.as_string()).to_toml(); });
    if (section.find("kernel") != nullptr) {
      member.node.type = "kernel";
      with_key(member, "kernel", [&](const Setting& kernel) { member.info.input_paths["kernel"] = path_of(kernel); });
      member.instance = Instance(make_kernel_component(section, scope, device, machine_.compiler(device)));
    }
    if (is_function_file(section)) {
      member.node.type = "function";
      with_key(member, "function", [&](const Setting& file) { member.info.input_paths["function"] = path_of(file); });
      member.instance = Instance(make_function_component(section, scope, compiler_of(device)));
    }
    if (member.instance && section.find("type") == nullptr && !scope.empty())
      member.info.parameters[scope_key] = Value(scope).to_toml();
    if (member.instance) return;
    for (const Setting& setting : section.settings) {
      const std::string hint = did_you_mean(setting.key, {"type", "kernel", "function", "system"});
      if (hint.ends_with('?'))
        throw InputError(fmt::format("{}: unknown key '{}'{}", member.place(setting.key), setting.key, hint));
    }
    throw InputError(member.place() + ": a component needs a type or a kernel, or else a function or a system");
  }

  /// Unless the component has a parameter of that name.
  static void read_thinning(Member& member) {
    const auto is_own = [](const ParameterBase* parameter) { return parameter->declaration().name == "every"; };
    if (std::ranges::any_of(member.declared().parameters, is_own)) return;
    with_key(member, "every", [&](const Setting& every) {
      member.node.every = read_every(with_numbers(every.value, "integer", scope_of(*member.section)));
      member.info.parameters["every"] = Value(member.node.every).to_toml();
    });
  }

  static void require_known_keys(const Member& member) {
    std::vector<std::string> keys;
    for (const ParameterBase* parameter : member.declared().parameters) {
      const std::string& key = parameter->declaration().name;
      if (is_reserved_key(key) || std::ranges::count(keys, key) != 0) {
        throw InputError(
            fmt::format("{}: the key '{}' is taken, so that parameter needs another name", member.place(), key));
      }
      keys.push_back(key);
    }
    for (const Setting& setting : member.section->settings) {
      const bool is_of_file =
          member.section->find("type") == nullptr &&
          (setting.key == "args" || (setting.key == "function" && is_function_file(*member.section)));
      if (is_reserved_key(setting.key) || setting.key == "every" || is_of_file ||
          std::ranges::count(keys, setting.key) != 0)
        continue;
      const std::string near_reserved = did_you_mean(setting.key, {reserved_keys.begin(), reserved_keys.end()});
      const std::string hint = did_you_mean(setting.key, keys);
      throw InputError(fmt::format("{}: unknown key '{}'{}", member.place(setting.key), setting.key,
                                   !hint.ends_with('?') && near_reserved.ends_with('?') ? near_reserved : hint));
    }
  }

  void set_parameter(Member& member, ParameterBase& parameter) const {
    const ParameterBase::Declaration& declared = parameter.declaration();
    const std::optional<Setting> setting = find_setting(*member.section, declared.name);
    Value value = setting ? setting->value : declared.fallback;
    if (value.empty())
      throw InputError(
          fmt::format("{}: the key '{}' is missing ({})", member.place(), declared.name, declared.description));
    at(member.place(declared.name) + "." + declared.name, [&] {
      // `--set camera.source=2024_01_15` names a folder.
      const bool takes_text = declared.role != Role::value || declared.type == "string";
      if (takes_text && setting && !setting->typed.empty()) value = setting->typed;
      value = with_numbers(value, declared.type, scope_of(*member.section));
      if (setting) check_value(parameter, value);
      std::filesystem::path folder = setting ? setting->folder : "";
      if (declared.role == Role::value) {
        member.info.parameters[declared.name] = value.to_toml();
      } else if (value.as_string().empty()) {
        if (declared.fallback.empty()) throw InputError("must not be empty");
      } else if (value.as_string().find('\0') != std::string::npos) {
        throw InputError("a path cannot hold a zero byte");
      } else if (declared.role == Role::input_path) {
        member.info.input_paths[declared.name] = folder / value.as_string();
      } else {
        const OutputPath path = place_output(value.as_string(), member.node.name, options_);
        member.info.output_paths[declared.name] = path.path();
        return assign_value(parameter, path.written, path.folder);
      }
      if (setting) assign_value(parameter, value, folder);
    });
  }

  const RunOptions& options_;
  Platform& platform_;
  Machine& machine_;
  const Warn& warn_;
  Registry registry_;
};

void check_names(const System& system) {
  const std::string file = system.path.empty() ? "the system" : system.path.string();
  if (system.components.empty()) throw InputError(file + " has no components; each is a table [components.NAME]");
  if (system.components.size() > System::max_components) {
    throw InputError(fmt::format("{} has {} components, over the limit of {}", file, system.components.size(),
                                 System::max_components));
  }
  std::set<std::string> taken{"", "platform"};
  for (const Section& section : system.components) {
    if (taken.insert(section.name).second) continue;
    at(section.origin,
       [&] { throw InputError(fmt::format("the name '{}' is taken; give the component another", section.name)); });
  }
}

}  // namespace

Members create_members(const System& system, const RunOptions& options, Platform& platform, Machine& machine,
                       const Warn& warn) {
  check_names(system);
  if (const Shard& shard = options.shard; shard.index >= shard.count)
    throw InputError(fmt::format("there is no shard {}/{}; K counts from 0", shard.index, shard.count));
  Members members;
  Creator creator(options, platform, machine, warn);
  for (const Section& section : system.components) creator.load_plugin(members.emplace_back(Member{&section}));
  for (Member& member : members) creator.create(member);
  return members;
}

}  // namespace sluice
