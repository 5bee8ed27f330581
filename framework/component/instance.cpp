#include "framework/component/instance.hpp"

#include "framework/component/access.hpp"
#include "framework/component/ports.hpp"

namespace sluice {
namespace {

using detail::Access;

template <class Hook>
void noting_broken_pipe(detail::ComponentState& state, Hook hook) {
  try {
    hook();
  } catch (const BrokenPipe& error) {
    if (!state.declaration.keeps_work) throw;
    state.frame.broken_pipe = error.what();
  }
}

}  // namespace

void Instance::declare() const { Access::declare(*component_); }
void Instance::add_input(std::string name) const { Access::add_input(*component_, std::move(name)); }
void Instance::configure() const { Access::configure(*component_); }

void Instance::reset_output_shapes(Shape batch) const {
  for (OutputPort* output : declaration().outputs) reset_shape(*output, wiring().first_input, batch);
  for (const auto& [output, input, rule] : declaration().shape_rules)
    set_shape(*output, input->shape().known() ? rule(input->shape()) : Shape());
  if (declaration().shape_outputs) declaration().shape_outputs();
}

void Instance::build(const Graph::Node& node, OpenDevice& device) const {
  wiring().context = &device.context();
  const std::vector<detail::KernelState*> kernels = declaration().defined_kernels();
  for (std::size_t i = 0; i < node.kernels.size(); ++i) kernels[i]->built.emplace(node.kernels[i], node.work, device);
}

void Instance::start(const RunInfo& run) const {
  wiring().run_info = &run;
  Access::start(*component_);
  Commands& commands = frame().commands;
  if (frame().settings) commands.barrier();
  commands.finish();
  Enqueued done;
  commands.hand_over(done);
  for (ParameterBase* parameter : declaration().parameters) Access::end_preparing(*parameter);
}

void Instance::run() const {
  detail::ComponentState& state = state_of(*component_);
  state.frame.stamp = {};
  state.frame.skipped = false;
  if (state.frame.settings) state.open_settings();
  noting_broken_pipe(state, [this] { Access::run(*component_); });
  state.frame.has_run = true;
  if (state.frame.settings) state.frame.commands.barrier();
}

void Instance::finish() const {
  noting_broken_pipe(state_of(*component_), [this] { Access::finish(*component_); });
}

void Instance::interrupt() const { Access::interrupt(*component_); }

}  // namespace sluice
