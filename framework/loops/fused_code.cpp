#include "framework/loops/fused_code.hpp"

#include "framework/loops/loops.hpp"
#include "framework/loops/stages.hpp"
#include "libraries/support/arithmetic.hpp"
#include "loop_helpers_cl.hpp"

namespace sluice {

// A taller band computes fewer of its neighbours' rows again, but every core should have several, and as many as
// the others.
std::size_t FusedCode::band_for(const Shape& shape, const DeviceInfo& device) const {
  constexpr std::size_t fewest_bands_a_core = 4, least = 16, most = 64;
  if (loops == Loops::pixels) return 1;
  const std::size_t rows_a_core = divide_up(shape.height, device.compute_units);
  const std::size_t bands_a_core = std::max(divide_up(rows_a_core, most), fewest_bands_a_core);
  return std::max(divide_up(rows_a_core, bands_a_core), least);
}

Range FusedCode::range_for(const Shape& shape, std::size_t band) const {
  if (is_flat) return Range(divide_up(shape.count(), pixels_across));
  return {divide_up(shape.width, pixels_across), divide_up(shape.height, band)};
}

FusedCode write_fused_code(const Graph& graph, const Group& group, const Graph::Device& device) {
  const loops::Values values(graph, group, device.loops);
  FusedCode fused{.slots = values.slots(), .loops = device.loops, .passes = values.kept().size() + 1};
  const std::string loop =
      device.loops == Loops::rows ? loops::row_loop(values, fused) : loops::pixel_loop(values, fused);
  fused.code.sources = loops::stage_sources(values, device.loops);
  fused.code.sources.insert(fused.code.sources.begin(), loop_helpers_cl);
  fused.code.sources.emplace_back("loop", loop);
  fused.code.entry = loops::kernel_name;
  fused.code.guarded = false;
  fused.code.options = values.options();
  return fused;
}

std::size_t passes_of(const Graph& graph, const Group& group, const Graph::Device& device) {
  return loops::Values(graph, group, device.loops).kept().size() + 1;
}

}  // namespace sluice
