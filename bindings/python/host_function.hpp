// A Python function as a host component.
#pragma once

#include <sluice/registry.hpp>

#include "interpreter.hpp"

namespace sluice::python {

/// The built-in types, and one for each `_host.Runner`. Those have to outlive the registry and its pipelines.
Registry registry_with(const nb::list& runners);

/// Whether a pipeline has called Python on this thread, which therefore must not wait for a pipeline's end.
bool is_component_thread();

}  // namespace sluice::python
