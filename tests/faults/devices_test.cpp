// Platforms and devices that fail, or cannot be used.
#include "tests/faults/systems.hpp"

namespace sluice::test {
namespace {

class BrokenDevices : public OverFaultLayer {
 protected:
  /// The warnings of a system that runs to its end.
  static std::string warnings_of_a_run(const faults::Script& script) {
    const Folder folder;
    std::string warnings;
    faults::start(script);
    Pipeline pipeline(small_system("heron", "auto"),
                      {.out = folder.path(), .on_warning = [&](const std::string& text) { warnings += text + "\n"; }});
    EXPECT_EQ(pipeline.run().frames, 3);
    return warnings;
  }
};

TEST_F(BrokenDevices, APlatformThatFailsIsLeftOutWithAWarning) {
  const faults::Fault first_listing{faults::Fault::call, "clGetDeviceIDs", 1};
  EXPECT_CONTAINS(warnings_of_a_run({.fault = first_listing, .platforms_twice = true}),
                  "is left out: clGetDeviceIDs failed with CL_OUT_OF_RESOURCES");

  faults::start({.fault = first_listing, .platforms_twice = true});
  sluice_settings* settings = apiOpen(nullptr, nullptr, nullptr);
  EXPECT_NE(settings, nullptr) << apiLastError();
  apiClose(settings);
}

TEST_F(BrokenDevices, ADeviceThatFailsAQueryIsLeftOutWithAWarning) {
  EXPECT_CONTAINS(warnings_of_a_run({.fault = {{faults::Fault::call, "clGetDeviceInfo", 1}}, .platforms_twice = true}),
                  "is left out: clGetDeviceInfo failed");
}

TEST_F(BrokenDevices, WithNoneLeftTheErrorNamesTheCause) {
  faults::start({.fault = {{faults::Fault::call, "clGetDeviceIDs", 1, true}}});
  EXPECT_CONTAINS(error_of([] { list_devices(); }), "clGetDeviceIDs failed with CL_OUT_OF_RESOURCES");
}

TEST_F(BrokenDevices, AutoPassesOverThoseThatAreUnavailableOrHaveNoCompiler) {
  const std::size_t count = list_devices().size();
  for (const auto& [query, cause] : std::map<cl_device_info, std::string>{
           {CL_DEVICE_AVAILABLE, "is not available"}, {CL_DEVICE_COMPILER_AVAILABLE, "has no compiler"}}) {
    EXPECT_CONTAINS(warnings_of_a_run({.platforms_twice = true, .denied_query = query, .denials = count}),
                    cause + ", and is passed over");
    faults::start({.denied_query = query, .denials = count});
    EXPECT_CONTAINS(error_of<InputError>([] { Pipeline(small_system("heron", "auto")); }),
                    cause + ", so it cannot run a system");
  }
}

// Permissions do not bind root, who often runs the tests, so this home is where nobody can write.
TEST_F(BrokenDevices, AReadOnlyHomeIsNamedWithItsCure) {
  if (device().platform != "Portable Computing Language") GTEST_SKIP() << "needs PoCL";
  const Folder folder;
  const std::string sample = " sluice sample $SOURCE/examples/uniform.sv -n 1";
  const std::string home = "unset XDG_CACHE_HOME POCL_CACHE_DIR; HOME=/proc/self OCL_ICD_VENDORS=pocl.icd";
  const Outcome refused = shell(home + sample);
  EXPECT_EQ(refused.status, 1);
  EXPECT_CONTAINS(refused.err, "PoCL cannot write its cache folder /proc/self/.cache/pocl/kcache");
  EXPECT_CONTAINS(refused.err, "set POCL_CACHE_DIR");
  EXPECT_EQ(shell(home + " POCL_CACHE_DIR=$BUILD/tests/cache/pocl/kcache" + sample).status, 0);
}

}  // namespace
}  // namespace sluice::test
