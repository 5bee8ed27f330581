#include <fmt/format.h>

#include <sluice/tune.hpp>

#include "framework/system/layers.hpp"

namespace sluice {
namespace {

Value work_of(const std::array<int, 2>& local) { return Value::Table{{"local", Value{local[0], local[1]}}}; }

}  // namespace

void Tuning::apply_to(System& system) const {
  for (const auto& [name, local] : local_sizes) lay_over_component(system, name, {"work", work_of(local)});
}

std::string Tuning::to_toml() const {
  const std::string quoted_device = Value(device).to_toml();
  if (local_sizes.empty()) return fmt::format("# No work sizes beat the system's own on {}.\n", quoted_device);
  std::string text = fmt::format("# These work sizes ran {:.2f} times as fast on {}.\n", gain, quoted_device);
  for (const auto& [name, local] : local_sizes)
    text += fmt::format("\n[components.{}]\nwork = {}\n", Value(name).to_toml(), work_of(local).to_toml());
  return text;
}

}  // namespace sluice
