#include <future>

#include "tests/support/support.hpp"

namespace sluice::test {

const DeviceInfo& device() {
  static const DeviceInfo info = [] {
    System system;
    system.add("source", "app_source").set("format", "u8");
    return Pipeline(system).plan().devices.at(0).info;
  }();
  return info;
}

std::vector<std::string> modes() { return memory_modes(device()); }

std::vector<Ports> apply_frames(const Value::Table& keys, const std::vector<Ports>& frames, const std::string& memory,
                                const RunOptions& options) {
  System system;
  system.platform.set("memory", memory);
  Section& subject = system.components.emplace_back(Section{"subject"});
  for (const auto& [key, value] : keys) (key == "loops" ? system.platform : subject).set(key, value);
  for (const auto& [port, array] : frames.empty() ? Ports() : frames[0]) {
    system.add(port, "app_source").set("format", array.type.name());
    subject.input(port, port + ".frame");
  }
  system.add("results", "app_sink").set("inputs", "subject");

  Pipeline pipeline(system, options);
  auto pulling = std::async(std::launch::async, [&pipeline] {
    std::vector<Ports> results;
    while (auto result = pipeline.pull("results")) results.push_back(std::move(result->ports));
    return results;
  });
  try {
    for (const Ports& frame : frames) {
      for (const auto& [port, array] : frame) pipeline.push(port, View::of(array));
    }
  } catch (...) {
    pipeline.stop();
    throw;
  }
  pipeline.close();
  auto results = pulling.get();
  pipeline.wait();
  return results;
}

Ports apply_once(const Value::Table& keys, const Ports& inputs, const std::string& memory) {
  return apply_frames(keys, {inputs}, memory).at(0);
}

}  // namespace sluice::test
