#include <dlfcn.h>
#include <fmt/format.h>

#include "framework/component/c_component.hpp"
#include "framework/component/parameters.hpp"
#include "framework/component/ports.hpp"
#include "framework/component/state.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

std::filesystem::path library_folder() {
  Dl_info library{};
  ::dladdr(reinterpret_cast<const void*>(&library_folder), &library);
  return std::filesystem::path(library.dli_fname).parent_path();
}

ComponentManual::Port port_manual(const Port& port, const std::string& untyped) {
  const std::optional<ElementType>& type = type_so_far(port);
  return {port.name(), type ? type->name() : untyped};
}

}  // namespace

void Registry::add(const std::string& type, std::string description, Factory factory) {
  entries_[type] = {std::move(description), std::move(factory), ""};
}

void Registry::add(const sluice_component& descriptor) {
  if (descriptor.name == nullptr || descriptor.run == nullptr) throw InputError("a C component needs a name and a run");
  add(descriptor.name, descriptor.description != nullptr ? descriptor.description : "",
      [&descriptor] { return make_c_component(descriptor); });
}

void Registry::load_plugin(const std::filesystem::path& library) {
  void* handle = ::dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw InputError(fmt::format("cannot load the plugin {}", ::dlerror()));
  const auto* version = static_cast<const int*>(::dlsym(handle, "sluice_plugin_version"));
  if (version == nullptr) {
    throw InputError(
        fmt::format("{} is no plugin: it has neither SLUICE_PLUGIN nor SLUICE_C_PLUGIN", library.string()));
  }
  if (*version != SLUICE_PLUGIN_VERSION) {
    throw InputError(fmt::format("{} was built for plugin version {}, and this Sluice has version {}; build it again",
                                 library.string(), *version, SLUICE_PLUGIN_VERSION));
  }
  if (void* add_types = ::dlsym(handle, "sluice_plugin_register"))
    reinterpret_cast<void (*)(Registry&)>(add_types)(*this);
  const auto* descriptors = static_cast<const sluice_component* const*>(::dlsym(handle, "sluice_plugin_components"));
  for (; descriptors != nullptr && *descriptors != nullptr; ++descriptors) add(**descriptors);
}

void Registry::add_module(const std::string& library_name, const std::vector<std::string>& types) {
  for (const std::string& type : types) entries_[type] = {"", {}, library_name};
}

std::vector<std::string> Registry::types() const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const auto& entry : entries_) names.push_back(entry.first);
  return names;
}

Registry::Entry Registry::find(const std::string& type) const {
  const auto found = entries_.find(type);
  if (found == entries_.end()) {
    throw InputError(fmt::format("unknown component type '{}'{}", type, did_you_mean(type, types())));
  }
  const std::string& library = found->second.module;
  if (library.empty()) return found->second;
  Registry loaded;
  at(fmt::format("'{}' needs the optional module {}", type, library),
     [&] { loaded.load_plugin(library_folder() / library); });
  return loaded.find(type);
}

std::unique_ptr<Component> Registry::create(const std::string& type) const { return find(type).factory(); }

ComponentManual Registry::manual(const std::string& type) const {
  const Entry entry = find(type);
  const std::unique_ptr<Component> component = entry.factory();
  const Declaration& own = state_of(*component).declaration;
  ComponentManual manual{type, entry.description, own.on_device, own.any_inputs, {}, {}, {}};
  for (InputPort* input : own.inputs) {
    manual.inputs.push_back(port_manual(*input, "several types"));
    if (!is_required(*input)) manual.inputs.back().type += ", optional";
  }
  for (OutputPort* output : own.outputs) {
    const InputPort* model = model_of(*output);
    manual.outputs.push_back(port_manual(*output, model != nullptr ? "shaped like " + model->name() : "several types"));
  }
  for (const ParameterBase* parameter : own.parameters) {
    const ParameterBase::Declaration& declared = parameter->declaration();
    manual.parameters.push_back(
        {declared.name, declared.type, declared.fallback.to_toml(), accepted_values(declared), declared.description});
  }
  return manual;
}

}  // namespace sluice
