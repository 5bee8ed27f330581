#pragma once

#include "tests/support/support.hpp"

namespace sluice::test {

/// Runs a reader `in` into a writer `out`, with further settings as for --set. Returns the warnings, a line each.
inline std::string copy_table(const Folder& folder, const fs::path& from, const std::string& to,
                              const std::vector<std::string>& settings = {}, Shard shard = {}) {
  System system;
  system.add("in", "table_reader").set("path", folder / from);
  system.add("out", "table_writer").set("inputs", "in").set("path", to);
  for (const std::string& setting : settings) system.set(setting);
  std::string warnings;
  const auto note = [&warnings](const std::string& warning) { warnings += warning + "\n"; };
  Pipeline(system, {.out = folder.path(), .shard = shard, .on_warning = note}).run();
  return warnings;
}

/// Runs a script with Debian's own Python, which has NumPy.
inline std::string python(const Folder& folder, const std::string& script) {
  const Outcome outcome = shell("/usr/bin/python3 -c " + quote("import json, numpy as np\n" + script), folder.path());
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

}  // namespace sluice::test
