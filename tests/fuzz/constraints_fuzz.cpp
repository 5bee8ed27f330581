// Any text is either refused with an InputError or compiled to a kernel. Start it from the .sv files, with
// -dict=tests/fuzz/constraints.dict.
#include <sluice/error.hpp>

#include "libraries/constraints/kernel/draw_kernel.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const sluice::floats::Program program = sluice::floats::compile({"fuzz.sv", {data, data + size}});
    sluice::floats::draw_kernel(program, true, {.ieee_float = true});
  } catch (const sluice::InputError&) {
    return 0;
  }
  return 0;
}
