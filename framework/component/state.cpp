#include "framework/component/state.hpp"

#include <fmt/format.h>

#include "framework/component/access.hpp"
#include "framework/kernel/launch_sizes.hpp"

namespace sluice {

std::vector<OutputPort*> Declaration::written_ports() const {
  std::vector<OutputPort*> ports = outputs;
  ports.insert(ports.end(), statuses.begin(), statuses.end());
  return ports;
}

std::vector<detail::KernelState*> Declaration::defined_kernels() const {
  std::vector<detail::KernelState*> defined = kernels;
  std::erase_if(defined, [](const detail::KernelState* kernel) { return kernel->code.entry.empty(); });
  return defined;
}

std::optional<ImageUse> Declaration::image_use(const Port& port) const {
  const auto found = images.find(&port);
  return found == images.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Declaration::parameter_index(const std::string& key) const {
  std::vector<std::string> names;
  for (const ParameterBase* parameter : parameters) {
    if (parameter->declaration().name == key) return names.size();
    names.push_back(parameter->declaration().name);
  }
  throw InputError(fmt::format("unknown parameter '{}'{}", key, did_you_mean(key, names)));
}

void detail::ComponentState::open_settings() {
  if (frame.commands.queue() == nullptr) throw Error("settings() is known from start() on");
  const std::vector<OutputPort*>& outputs = declaration.outputs;
  const Port* covered = outputs.empty() ? static_cast<const Port*>(wiring.first_input) : outputs[0];
  const Context& context = *wiring.context;
  const auto [global, local] =
      sizes_for_settings(wiring.work, covered != nullptr ? covered->shape() : Shape(), context.info());
  frame.settings = {context.get(), context.device().id, frame.commands.queue(), global[0], global[1], local[0],
                    local[1]};
  frame.commands.barrier();
}

detail::ComponentState& state_of(const Component& component) { return detail::Access::state(component); }

}  // namespace sluice
