// Any text is either refused with an InputError or compiled to a kernel. Start it from the .sv files, with
// -dict=tests/fuzz/constraints.dict.
#include <sluice/error.hpp>

#include "libraries/constraints/kernel/draw_kernel.hpp"
#include "libraries/constraints/meaning/constraints.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    using namespace sluice::floats;
    const sluice::DeviceInfo device{.ieee_float = true};
    const Constraints file = compile_constraints({"fuzz.sv", {data, data + size}}, "no-such-folder", {});
    if (file.release1) draw_kernel(*file.release1, true, device);
    if (const StandardProgram* program = file.standard.get()) {
      sv::joint_kernel(program->terms, program->plan.checks, program->defined, program->lets, device);
      if (program->afterwards)
        draw_kernel_on_cells(*program->afterwards, program->afterwards_cells, program->afterwards_item_cells, device);
    }
  } catch (const sluice::InputError&) {
    return 0;
  }
  return 0;
}
