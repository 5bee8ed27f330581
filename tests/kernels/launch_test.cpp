// Ranges, repeats, and which memory a launched kernel works on.
#include <fmt/format.h>

#include <algorithm>
#include <sluice/component.hpp>

#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

using Ints = std::vector<int>;
using Launches = Kernels;

std::vector<double> spread_heat(int width, int height, int rounds) {
  std::vector<double> plate(static_cast<std::size_t>(width) * height), next = plate;
  plate[height / 2 * width + width / 2] = 1000;
  const auto at = [&](int x, int y) {
    return plate[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
  };
  for (int round = 0; round < rounds; ++round, plate.swap(next)) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x)
        next[y * width + x] =
            at(x, y) + 0.2 * (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1) - 4 * at(x, y));
    }
  }
  return plate;
}

TEST_F(Launches, TheHeatExampleAgreesWithAHostLoopInEveryMode) {
  const int width = small() ? 21 : 150, height = small() ? 9 : 100, rounds = small() ? 4 : 50;
  const std::vector<double> expected = spread_heat(width, height, rounds);
  for (const std::string& mode : modes()) {
    System system = System::load(source_folder() / "examples/heat.toml");
    system.platform.set("memory", mode);
    system.components.pop_back();
    system.add("results", "app_sink").set("inputs", "halve");
    if (small()) {
      for (const char* change :
           {"plate.outputs.plate.shape=[21, 9]", "spread.launch.repeat=4", "spread.defines.TILE=4"})
        system.set(change);
    }
    const std::vector<float> found = results_of(system).at(0).at("values").values<float>();
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) ASSERT_NEAR(found[i], expected[i] / 2, 1e-4) << mode << " at " << i;
  }
}

TEST_F(Launches, TheRangeIsExactlyAsGivenInThreeDimensions) {
  const char* source = R"(kernel void k(global int* out) {
      const size_t x = get_global_id(0) - 5, y = get_global_id(1), z = get_global_id(2) - 1;
      out[(z * get_global_size(1) + y) * get_global_size(0) + x] = get_group_id(0) * 100 + get_num_groups(1) * 10 + get_local_id(2); })";
  const auto results = apply_frames(keys(source,
                                         "count = 1\noutputs.out.shape = [24]\nlaunch = { global = [4, 3, 2], local = "
                                         "[2, 1, 2], offset = [5, 0, 1] }"),
                                    {});
  Ints expected;
  for (int i = 0; i < 24; ++i) expected.push_back(i % 4 / 2 * 100 + 30 + i / 12);
  EXPECT_EQ(results.at(0).at("out").values<int>(), expected);
}

TEST_F(Launches, SizesFollowTheFramesShapes) {
  const char* source =
      "kernel void k(global int* in, global int* out, int last) { out[get_global_id(0)] = in[last - get_global_id(0)]; "
      "}";
  const auto results = apply_frames(
      keys(source, "outputs.out.shape = ['in.count / 2']\nargs.last = 'in.count - 1'\nlaunch.global = ['out.count']"),
      {{{"in", ramp<int>(Shape::image(2, 2))}},
       {{"in", ramp<int>(Shape::batch(7))}},
       {{"in", ramp<int>(Shape::batch(1))}}});
  ASSERT_EQ(results.size(), 3U);
  EXPECT_EQ(results[0].at("out").values<int>(), (Ints{3, 2}));
  EXPECT_EQ(results[1].at("out").values<int>(), (Ints{6, 5, 4}));
  EXPECT_EQ(results[2].at("out").values<int>(), Ints());
}

constexpr const char* changers = R"(
    kernel void count(global int* out) { out[get_global_id(0)] = get_global_id(0); }
    kernel void add(global int* values) { values[get_global_id(0)] += 10; }
    kernel void spoil(global int* in, global int* out) { out[get_global_id(0)] = in[get_global_id(0)]++; }
    kernel void grow(global int* from, global int* to) { to[get_global_id(0)] = 2 * from[get_global_id(0)] + 1; })";

/// Writes its frame only when the memory is new, as Port::is_fresh allows.
class StillSource : public HostComponent {
  Output<int> out{this, "out"};

  void configure() override {
    out.resize(Shape::batch(3));
    declare_frames(3);
  }
  void run() override {
    if (frame_info().index == 3) return end_stream();
    if (out.is_fresh()) std::iota(out.begin(), out.end(), 0);
  }
};

TEST_F(Launches, NoOtherReaderAndNoLaterFrameSeesAnInputChange) {
  const std::vector<std::pair<std::string, Ints>> subjects{
      {"entry = 'add', inputs.values = 'source', outputs.values = {}, launch.global = 3", {10, 11, 12}},
      {"entry = 'add', inputs = 'source', outputs.values = {}, launch = { global = 3, repeat = 2 }", {20, 21, 22}},
      {"entry = 'spoil', inputs.in = 'source', outputs.out = {}, launch.global = 3", {0, 1, 2}},
      {"entry = 'grow', inputs = 'source', outputs.to = {}, launch = { global = 3, repeat = 2, swap = ['from', 'to'] }",
       {3, 7, 11}},
      {"entry = 'grow', inputs = 'source', outputs.to = {}, launch = { global = 3, repeat = 3, swap = ['from', 'to'] }",
       {7, 15, 23}}};
  const std::string counter = "kernel = 'k.cl', entry = 'count', outputs.out.shape = 3, ";
  RunOptions options{.frames = 3};
  options.registry.add<StillSource>("still");
  for (const std::string& mode : modes()) {
    for (const std::string& source :
         {std::string("type = 'still'"), counter + "count = 3", counter + "constant = true"}) {
      for (const auto& [subject, expected] : subjects) {
        for (const bool is_shared : {false, true}) {
          SCOPED_TRACE(fmt::format("{}: {}: {}{}", mode, source, subject, is_shared ? ", shared" : ""));
          System system = system_with(changers,
                                      fmt::format("[platform]\nin_flight = 1\n[components]\nsource = {{{}}}\n"
                                                  "subject = {{ kernel = 'k.cl', {} }}",
                                                  source, subject),
                                      mode);
          system.add("results", "app_sink").input("changed", "subject");
          if (is_shared) system["results"].input("original", "source");
          Pipeline pipeline(system, options);
          for (int frame = 0; frame < 3; ++frame) {
            const Ports ports = pipeline.pull("results").value_or(Result()).ports;
            EXPECT_EQ(ports.at("changed").values<int>(), expected);
            if (is_shared) {
              EXPECT_EQ(ports.at("original").values<int>(), (Ints{0, 1, 2}));
            }
          }
        }
      }
    }
  }
}

TEST_F(Launches, WhatAKernelDoesNotStoreIsZeroWhateverThePoolHeld) {
  const char* source = R"(
      kernel void turn(global int* out, int frame_index) { out[get_global_id(0)] = get_global_id(0) == frame_index; }
      kernel void by_data(global int* in, global int* out) { if (in[get_global_id(0)]) out[get_global_id(0)] = 7; }
      kernel void by_value(global int* in, global int* out, int where) { out[where] = 7; }
      kernel void sum(global int* in, global int* out) { out[get_global_id(0)] += 7 * in[get_global_id(0)]; })";
  for (const std::string subject :
       {"entry = 'by_data', launch.global = 3", "entry = 'sum', launch.global = 3", "entry = 'sum'",
        "entry = 'by_value', args.where = 'frame_index', launch.global = 1"}) {
    const auto results = results_of(system_with(source, R"([components]
        turn = { kernel = 'k.cl', entry = 'turn', outputs.out.shape = 3, count = 3 }
        results = { type = 'app_sink', inputs = 'subject' }
        subject = { kernel = 'k.cl', inputs.in = 'turn', outputs.out = {}, )" +
                                                            subject + "}"));
    ASSERT_EQ(results.size(), 3U);
    EXPECT_EQ(results[1].at("out").values<int>(), (Ints{0, 7, 0})) << subject;
    EXPECT_EQ(results[2].at("out").values<int>(), (Ints{0, 0, 7})) << subject;
  }
}

TEST_F(Launches, NewerOpenClCRunsWhereTheDeviceHasIt) {
  const char* source = "kernel void k(global int* out) { out[get_global_linear_id()] = __OPENCL_C_VERSION__; }";
  const auto run = [&] {
    return apply_frames(keys(source, "count = 1\noutputs.out.shape = 1\nlaunch.global = 1\noptions = '-cl-std=CL3.0'"),
                        {});
  };
  if (device().opencl >= 30) {
    EXPECT_EQ(run().at(0).at("out").values<int>(), Ints{300});
  } else if (device().platform != "Oclgrind") {
    EXPECT_CONTAINS(error_of<InputError>(run), "CL3.0");
  }
}

/// Reverses each group of its input, through local memory.
class Reverser : public DeviceComponent {
  Input<int> in{this, "in"};
  Output<int> out{this, "out"};
  LaunchedKernel reverse{
      this,
      {"reverse.cl", R"(kernel void reverse(global int* in, global int* out, local int* tile, float bias) {
                            tile[get_local_id(0)] = in[get_global_id(0)];
                            barrier(CLK_LOCAL_MEM_FENCE);
                            out[get_global_id(0)] = tile[GROUP - 1 - get_local_id(0)] + bias; })"},
      "reverse",
      "-D GROUP=3"};

  void run() override { reverse.launch({.global = {in.count()}, .local = {3}}, in, out, Local{3 * sizeof(int)}, 10); }
};

TEST_F(Launches, AreOpenToClasses) {
  RunOptions options;
  options.registry.add<Reverser>("reverser");
  const auto reverse = [&](std::size_t count) {
    return apply_frames({{"type", "reverser"}}, {{{"in", ramp<int>(Shape::batch(count))}}}, "auto", options)
        .at(0)
        .at("out");
  };
  EXPECT_EQ(reverse(6).values<int>(), (Ints{12, 11, 10, 15, 14, 13}));
  EXPECT_CONTAINS(error_of<InputError>([&] { reverse(7); }), "a group of 3 does not divide the range of 7");
}

}  // namespace
}  // namespace sluice::test
