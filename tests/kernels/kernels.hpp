#pragma once

#include <numeric>

#include "tests/support/support.hpp"

namespace sluice::test {

/// Counts up from `first`.
template <class T>
Array ramp(Shape shape, T first = 0) {
  std::vector<T> values(shape.count());
  std::iota(values.begin(), values.end(), first);
  return Array::of(values, shape);
}

class Kernels : public ::testing::Test {
 protected:
  /// The keys of a component with this kernel and, as lines of TOML, these other keys.
  Value::Table keys(const std::string& source, const std::string& others) const {
    Value::Table table{{"kernel", folder.write("k.cl", source)}};
    const System parsed = System::parse("[components.k]\n" + others);
    for (const Setting& setting : parsed.components.at(0).settings) table.emplace_back(setting.key, setting.value);
    return table;
  }

  /// A system beside k.cl.
  System system_with(const std::string& source, const std::string& toml, const std::string& memory = "auto") const {
    folder.write("k.cl", source);
    System system = System::parse(toml, folder / "system.toml");
    system.platform.set("memory", memory);
    return system;
  }

  /// What the sink `results` gets. It reuses one pooled frame.
  static std::vector<Ports> results_of(System system) {
    system.platform.set("in_flight", 1);
    Pipeline pipeline(system);
    std::vector<Ports> results;
    while (auto result = pipeline.pull("results")) results.push_back(result->ports);
    return results;
  }

  Folder folder;
};

}  // namespace sluice::test
