// A component's `work` key.
#pragma once

#include <array>
#include <optional>
#include <sluice/kernel.hpp>
#include <sluice/value.hpp>

namespace sluice {

using Sides = std::array<std::size_t, 2>;

struct Work {
  std::optional<Range> global{}, local{};

  /// Reads `{ global = [...], local = [...] }`.
  static Work parse(const Value& value);
};

}  // namespace sluice
