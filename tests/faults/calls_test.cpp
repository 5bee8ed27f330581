// What Sluice asks of the driver, as counted beneath it, and what it makes of the driver's answers.
#include <algorithm>

#include "tests/faults/systems.hpp"

namespace sluice::test {
namespace {

using Calls = OverFaultLayer;
using faults::Counts;
using Names = std::vector<std::string>;

Counts calls_of_run(const std::string& name, const std::string& memory, int frames, const Names& parts) {
  faults::start();
  run_to_files(small_system(name, memory, frames));
  return calls_like(parts);
}

TEST_F(Calls, SharedMemoryEnqueuesNoCopyAndNoMap) {
  if (modes().back() != "sm") GTEST_SKIP() << "the device has no sm";
  const Names transfers{"Read", "Write", "Copy", "Memcpy", "Map", "Unmap", "Migrate"};
  EXPECT_EQ(calls_of_run("vision", "sm", 5, transfers), Counts());
  // A `stimulus` reads the counts of its survey for skew, once in a run.
  EXPECT_EQ(calls_of_run("heron", "sm", 5, transfers), (Counts{{"clEnqueueSVMMemcpy", 1}}));
}

TEST_F(Calls, DistinctAddressSpacesCopyEachCrossingOnceAFrame) {
  const Counts expected{{"clEnqueueWriteBuffer", 2 * 5}, {"clEnqueueReadBuffer", 2 * 5}};
  EXPECT_EQ(calls_of_run("vision", "das", 5, {"Read", "Write", "Copy"}), expected);
}

TEST_F(Calls, SteadyFramesAllocateAndCompileNothing) {
  const Names making{"clCreateBuffer", "clSVMAlloc", "clCreateProgram", "clBuild", "clCreateKernel", "clCreateCommand"};
  for (const std::string& memory : modes()) {
    for (const char* name : {"vision", "heron"}) {
      run_to_files(small_system(name, memory));
      const Counts few = calls_of_run(name, memory, 8, making);
      EXPECT_TRUE(few.contains("clCreateKernel"));
      EXPECT_EQ(calls_of_run(name, memory, 60, making), few) << name << " in " << memory;
    }
  }
}

TEST_F(Calls, ASecondStartCompilesNothingFromSource) {
  for (const char* name : {"vision", "heron"}) {
    const Files first = run_to_files(small_system(name, "auto"));
    faults::start();
    EXPECT_TRUE(run_to_files(small_system(name, "auto")) == first);
    EXPECT_EQ(calls_like({"WithSource", "clCompile"}), Counts()) << name;
    EXPECT_NE(calls_like({"WithBinary"}), Counts());
  }
}

Names modes_now() {
  const std::vector<DeviceInfo> devices = list_devices();
  return memory_modes(*std::ranges::find(devices, device().name, &DeviceInfo::name));
}

TEST_F(Calls, ModesFollowTheCapabilityMaskAndNotTheVersion) {
  const Names all{"das", "svm", "sm"};
  const std::map<std::uint64_t, Names> offered{{0, {"das"}}, {1, {"das", "svm"}}, {3, all},
                                               {7, all},     {11, all},           {15, all}};
  for (const auto& [mask, expected] : offered) {
    SCOPED_TRACE(mask);
    faults::start({.svm_capabilities = mask});
    EXPECT_EQ(modes_now(), expected);
    if (expected == all) continue;
    EXPECT_CONTAINS(error_of<InputError>([] { run_to_files(small_system("vision", "sm")); }),
                    mask == 0 ? "it has das" : "it has das, svm");
  }
}

TEST_F(Calls, SharedMemoryIsPlainHeapMemoryOnlyWithSystemSvm) {
  for (const std::uint64_t mask : {3, 7, 11, 15}) {
    faults::start({.svm_capabilities = mask});
    sluice_settings* settings = apiOpen(nullptr, "sm", nullptr);
    ASSERT_NE(settings, nullptr) << apiLastError();
    EXPECT_NE(apiCreateBuffer(settings->context, CL_MEM_READ_WRITE, 64, nullptr, nullptr), nullptr);
    const Counts expected = (mask & 4) != 0 ? Counts() : Counts{{"clSVMAlloc", 1}};
    EXPECT_EQ(calls_like({"clSVMAlloc", "clCreateBuffer"}), expected) << mask;
    apiClose(settings);
  }
}

TEST_F(Calls, ADeviceThatDeniesSvmOrFailsTheQueryRunsWithoutIt) {
  const Files right = run_to_files(small_system("vision", "auto"));
  for (const faults::Script& script :
       {faults::Script{.svm_capabilities = 0}, faults::Script{.svm_query_fails = true}}) {
    faults::start(script);
    EXPECT_EQ(modes_now(), Names{"das"});
    EXPECT_TRUE(run_to_files(small_system("vision", "auto")) == right);
    EXPECT_EQ(calls_like({"SVM"}), Counts());
  }
}

}  // namespace
}  // namespace sluice::test
