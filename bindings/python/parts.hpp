// The parts of the module `sluice._native`. sluice/_native.pyi has their signatures.
#pragma once

#include "interpreter.hpp"

namespace sluice::python {

void bind_pipeline(nb::module_& module);
void bind_commands(nb::module_& module);

}  // namespace sluice::python
