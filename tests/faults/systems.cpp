#include "tests/faults/systems.hpp"

#include <cstdlib>

namespace sluice::test {
namespace {

class LoadFaultLayer : public ::testing::Environment {
  // Last in the list is nearest the program, so only Sluice's calls are counted and failed, not another layer's.
  void SetUp() override {
    const char* given = std::getenv("OPENCL_LAYERS");
    const std::string others = given != nullptr ? given : "";
    const std::string layer = build_folder() / "tests/lib/libsluice_faults.so";
    ::setenv("OPENCL_LAYERS", (others.empty() ? layer : others + ":" + layer).c_str(), 1);
    device();
    ASSERT_FALSE(faults::calls().empty()) << "the ICD loader did not load " << layer;
    ::setenv("OPENCL_LAYERS", others.c_str(), 1);
  }
};
const auto* const environment = ::testing::AddGlobalTestEnvironment(new LoadFaultLayer);

}  // namespace

System small_system(const std::string& name, const std::string& memory, int frames) {
  System system = System::load(source_folder() / "tests/drivers" / (name + ".toml"));
  system.platform.set("memory", memory).set("in_flight", 2);
  if (name == "heron") {
    system["triangles"].set("batch", 16).set("count", 16 * frames);
  } else {
    system["left"].set("count", frames);
    system["right"].set("count", frames);
  }
  return system;
}

CacheFolder::CacheFolder(const fs::path& path) : shared(std::getenv("XDG_CACHE_HOME")) {
  ::setenv("XDG_CACHE_HOME", path.c_str(), 1);
}

CacheFolder::~CacheFolder() { ::setenv("XDG_CACHE_HOME", shared.c_str(), 1); }

Files run_to_files(const System& system) {
  const Folder out;
  Pipeline(system, {.out = out.path(), .on_warning = [](const std::string&) {}}).run();
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(out.path())) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(out.path())] = read_file(entry.path());
  }
  return files;
}

faults::Counts calls_like(const std::vector<std::string>& parts) {
  faults::Counts found;
  for (const auto& [function, count] : faults::calls()) {
    for (const std::string& part : parts) {
      if (function.find(part) != std::string::npos) found[function] = count;
    }
  }
  return found;
}

void OverFaultLayer::SetUp() { faults::start(); }

void OverFaultLayer::TearDown() {
  faults::start();
  EXPECT_EQ(faults::live_objects(), faults::Counts());
}

}  // namespace sluice::test
