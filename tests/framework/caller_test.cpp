// How a program's threads and memory meet a pipeline's.
#include <atomic>
#include <thread>

#include "tests/framework/numbers.hpp"

namespace sluice::test {
namespace {

Pipeline pipeline_of(const std::string& components, const std::string& memory = "auto") {
  RunOptions options;
  options.registry.add<Counter>("counter");
  options.registry.add<DeviceMixer>("mixer");
  System system = System::parse("[components]\n" + components);
  system.platform.set("memory", memory).set("in_flight", 2);
  return Pipeline(system, options);
}

const std::string passing_on =
    "in = { type = 'app_source', format = 'u32' }\nout = { type = 'app_sink', inputs = 'in', capacity = 2 }";

bool fill_with(Pipeline& pipeline, std::uint32_t value, const void** place = nullptr) {
  return pipeline.fill("in", Shape::batch(1), [&](std::span<std::byte> bytes) {
    std::memcpy(bytes.data(), &value, sizeof value);
    if (place != nullptr) *place = bytes.data();
  });
}

std::uint32_t first_number(const ResultView& result) {
  std::uint32_t value = 0;
  std::memcpy(&value, result.ports.begin()->second.bytes.data(), sizeof value);
  return value;
}

TEST(Caller, FillsAndReadsFramesInEveryMode) {
  for (const std::string& memory : modes()) {
    Pipeline pipeline = pipeline_of(R"(in = { type = 'app_source', format = 'u32' }
        twice = { type = 'mixer', inputs = { a = 'in', b = 'in' } }
        out = { type = 'app_sink', inputs = 'twice' })",
                                    memory);
    Numbers seen, expected;
    const auto look = [&](const ResultView& result) { seen.push_back(first_number(result)); };
    // Far more frames than are in flight go in between the reads.
    for (std::uint32_t value = 0; value < 30; ++value) {
      ASSERT_TRUE(fill_with(pipeline, value));
      expected.push_back(2 * value);
      if (value % 10 == 0) pipeline.read("out", look);
    }
    pipeline.close();
    while (pipeline.read("out", look)) continue;
    EXPECT_EQ(seen, expected) << memory;
  }
}

TEST(Caller, ReadsTheVeryMemoryThatWasFilled) {
  Pipeline pipeline = pipeline_of(passing_on);
  const void *filled = nullptr, *read = nullptr;
  std::atomic<bool> is_reading = false;
  const auto look = [&](const ResultView& result) {
    read = result.ports.at("frame").bytes.data();
    is_reading = true;
  };
  std::thread reader([&] {
    while (pipeline.read("out", look)) continue;
  });
  // A result that comes before the first read() is copied.
  fill_with(pipeline, 1);
  while (!is_reading) std::this_thread::yield();
  fill_with(pipeline, 2, &filled);
  pipeline.close();
  reader.join();
  EXPECT_EQ(read, filled);
}

TEST(Caller, ThatPollsDoesNotLetResultsPileUp) {
  Pipeline pipeline = pipeline_of(
      "count = { type = 'counter', count = 1000000000, when_full = 'drop' }\n"
      "out = { type = 'app_sink', inputs = 'count', capacity = 2 }");
  pipeline.pull("out");
  // A first wait may be one for the end, and lets the sink fill.
  pipeline.wait_for(std::chrono::milliseconds(1));
  pipeline.try_pull("out");
  const std::uint64_t before = pipeline.frames_done();
  for (int round = 0; round < 20; ++round) {
    pipeline.wait_for(std::chrono::milliseconds(2));
    pipeline.try_pull("out");
  }
  EXPECT_LE(pipeline.frames_done() - before, 20U + 6);
}

TEST(Caller, ThatPullsOnceAndEndsHoldsNobodyUp) {
  Pipeline pipeline = pipeline_of(passing_on);
  fill_with(pipeline, 0);
  std::thread([&] { pipeline.pull("out"); }).join();
  for (std::uint32_t value = 1; value < 20; ++value) ASSERT_TRUE(fill_with(pipeline, value));
  pipeline.close();
  EXPECT_EQ(pipeline.wait().frames, 20U);
}

}  // namespace
}  // namespace sluice::test
