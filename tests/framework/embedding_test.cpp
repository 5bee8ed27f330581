#include <future>
#include <thread>

#include "tests/framework/numbers.hpp"

namespace sluice::test {
namespace {

/// What is pushed to "in" comes out of "results" as (ka + kb) times itself.
System multiplier() {
  System system;
  system.add("in", "app_source").set("format", "u32");
  system.add("first", "device_mixer").input("a", "in").input("b", "in").set("kb", 0);
  system.add("second", "host_mixer").input("a", "first").input("b", "in");
  system.add("results", "app_sink").set("inputs", "second").set("capacity", 2);
  return system;
}

bool push(Pipeline& pipeline, std::uint32_t value) { return pipeline.push("in", View::batch(&value, 1)); }

Numbers pull_all(Pipeline& pipeline) {
  Numbers values;
  while (const auto result = pipeline.pull("results"))
    values.push_back(result->ports.at("out").values<std::uint32_t>().at(0));
  return values;
}

TEST(Embedding, TakesAViewWithPaddedRowsAndKeepsItsStamp) {
  Numbers image(13 * 7), expected;
  for (std::uint32_t i = 0; i < image.size(); ++i) {
    image[i] = i;
    if (i % 13 >= 8 && i / 13 >= 4) expected.push_back(i);
  }
  System system;
  system.add("in", "app_source").set("format", "u32");
  system.add("results", "app_sink").set("inputs", "in");
  Pipeline pipeline(system);
  pipeline.push("in", View::image(&image[4 * 13 + 8], 5, 3, 13 * sizeof image[0]), {.timestamp_ns = -7, .tag = 99});
  const Result result = pipeline.pull("results").value();
  EXPECT_EQ(result.ports.at("frame"), Array::of(expected, Shape::image(5, 3)));
  EXPECT_EQ(result.frame.timestamp_ns, -7);
  EXPECT_EQ(result.frame.tag, 99);
  EXPECT_FALSE(pipeline.try_pull("results"));
}

TEST(Embedding, TheEnvironmentChoosesWhatTheProgramLeavesOpen) {
  System system = multiplier();
  ::setenv("SLUICE_MEMORY", "plenty", 1);
  EXPECT_CONTAINS(error_of<InputError>([&] { Pipeline(system, with_numbers()); }),
                  "$SLUICE_MEMORY: unknown memory mode");
  system.platform.set("memory", "das");
  EXPECT_EQ(Pipeline(system, with_numbers()).plan().devices[0].memory, "das");
  ::unsetenv("SLUICE_MEMORY");
}

TEST(Embedding, RefusesABadPushAndGoesOn) {
  Pipeline pipeline(multiplier(), with_numbers());
  const Numbers values(4);
  const auto refusal = [&](const char* source, const View& view) {
    return error_of<InputError>([&] { pipeline.push(source, view); });
  };
  EXPECT_CONTAINS(refusal("inn", View::batch(values.data(), 1)), "did you mean 'in'?");
  EXPECT_CONTAINS(refusal("in", View::batch("text", 4)), "an element of u32 has 4 bytes, not 1");
  EXPECT_CONTAINS(refusal("in", View::image(values.data(), 2, 2, 7)), "cannot lie 7 bytes apart");
  push(pipeline, 4);
  pipeline.close();
  EXPECT_FALSE(push(pipeline, 5));
  EXPECT_EQ(pull_all(pipeline), Numbers{8});
}

TEST(Embedding, OneThreadMayPushFarMoreThanItHasPulled) {
  Pipeline pipeline(multiplier(), with_numbers());
  push(pipeline, 1);
  EXPECT_TRUE(pipeline.pull("results"));
  for (int i = 0; i < 50; ++i) push(pipeline, 3);
  pipeline.close();
  EXPECT_EQ(pipeline.wait().frames, 51);
  EXPECT_EQ(pull_all(pipeline), Numbers(50, 6));
}

TEST(Embedding, ASlowPullerHoldsThePusherBack) {
  System system = multiplier();
  system.platform.set("in_flight", 3);
  Pipeline pipeline(system, with_numbers());
  pipeline.try_pull("results");
  std::atomic<int> pushed = 0;
  const std::jthread pusher([&] {
    while (push(pipeline, 1)) ++pushed;
  });
  for (int pulled = 1; pulled <= 30; ++pulled) {
    pipeline.pull("results");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    EXPECT_LE(pushed, pulled + 2 + 3);
  }
  pipeline.stop();
}

TEST(Embedding, AFullSinkLetsItsPullerWaitForAnotherOrForTheEnd) {
  System system;
  system.add("in", "counter").set("count", 100);
  for (const char* sink : {"preview", "results"}) system.add(sink, "app_sink").set("inputs", "in").set("capacity", 1);
  Pipeline pulled(system, with_numbers());
  pulled.try_pull("preview");
  EXPECT_EQ(pull_all(pulled).size(), 100);

  Pipeline polled(system, with_numbers());
  polled.try_pull("preview");
  EXPECT_TRUE(polled.wait_for(std::chrono::minutes(5)));
  EXPECT_TRUE(Pipeline(system, with_numbers()).wait_for(std::chrono::minutes(5)));
}

System table_of_pushes(const fs::path& path) {
  System system;
  system.add("in", "app_source").set("format", "u32");
  system.add("table", "table_writer").set("inputs", "in").set("path", path);
  return system;
}

TEST(Embedding, ACancelledOrAbandonedRunLeavesTheEarlierFile) {
  const Folder folder;
  const System system = table_of_pushes(folder.write("table.csv", "earlier"));
  Pipeline cancelled(system);
  push(cancelled, 1);
  cancelled.cancel();
  EXPECT_CONTAINS(error_of([&] { cancelled.wait(); }), "the run was cancelled");
  const auto abandon = [&] {
    Pipeline pipeline(system);
    push(pipeline, 1);
    throw Error("the program's own");
  };
  EXPECT_EQ(error_of(abandon), "the program's own");
  EXPECT_EQ(folder.read("table.csv"), "earlier");
}

TEST(Embedding, AFailureThatNoCallHasThrownIsAWarning) {
  const Folder folder;
  fs::create_symlink("/dev/full", folder / "table.csv");
  for (const bool waits : {false, true}) {
    std::string warnings;
    {
      Pipeline pipeline(table_of_pushes(folder / "table.csv"),
                        {.on_warning = [&](const std::string& message) { warnings += message; }});
      push(pipeline, 1);
      pipeline.close();
      if (waits) {
        EXPECT_THROW(pipeline.wait(), Error);
      }
    }
    EXPECT_EQ(static_cast<bool>(contains(warnings, "No space left on device")), !waits) << warnings;
  }
}

/// Warns with its own name, once `turn` has come.
class Complainer : public HostComponent {
 public:
  explicit Complainer(std::shared_future<void> turn) : turn_(std::move(turn)) {}

 private:
  void run() override {
    if (component_name() == "second") turn_.wait();
    warn("a complaint");
    out[0] = in[0];
  }

  Input<std::uint32_t> in{this, "in"};
  Output<std::uint32_t> out{this, "out"};
  std::shared_future<void> turn_;
};

// The handler stands for one that waits for an interpreter's lock, whose holder waits for a result.
TEST(Embedding, AWarningHandlerThatWaitsHoldsUpNoOtherThreadAndGetsOneWarningAtATime) {
  std::promise<void> entered, pulled;
  std::vector<std::string> calls;
  RunOptions options;
  options.registry.add("complainer", "",
                       [turn = entered.get_future().share()] { return std::make_unique<Complainer>(turn); });
  options.on_warning = [&](const std::string& message) {
    calls.push_back(message);
    if (calls.size() > 1) return;
    entered.set_value();
    const bool in_time = pulled.get_future().wait_for(std::chrono::seconds(60)) == std::future_status::ready;
    calls.emplace_back(in_time ? "pulled" : "deadlock");
  };
  System system;
  system.add("in", "app_source").set("format", "u32");
  system.add("first", "complainer").set("inputs", "in");
  system.add("second", "complainer").set("inputs", "in");
  system.add("others", "discard").set("inputs", "first");
  system.add("results", "app_sink").set("inputs", "second");
  Pipeline pipeline(system, options);
  push(pipeline, 5);
  EXPECT_TRUE(pipeline.pull("results"));
  pulled.set_value();
  pipeline.finish();
  EXPECT_EQ(calls, (std::vector<std::string>{"first: a complaint", "pulled", "second: a complaint"}));
}

TEST(Embedding, WhatIsThrownWhileWaitingLeavesTheCallAndTheRunGoesOn) {
  std::promise<void> released;
  System system = multiplier();
  system.platform.set("in_flight", 1);
  system.add("slow", "watcher").set("inputs", "in");
  Pipeline pipeline(system, with_numbers([gate = released.get_future().share()](auto&&...) { gate.wait(); }));
  pipeline.while_waiting([] { throw std::domain_error("impatient"); });
  EXPECT_THROW(pipeline.pull("results"), std::domain_error);
  EXPECT_THROW(pipeline.read("results", [](const ResultView&) {}), std::domain_error);
  EXPECT_THROW(pipeline.wait(), std::domain_error);
  push(pipeline, 3);
  EXPECT_THROW(push(pipeline, 4), std::domain_error);

  pipeline.while_waiting({});
  released.set_value();
  push(pipeline, 5);
  EXPECT_EQ(pipeline.finish().value().frames, 2);
  EXPECT_EQ(pull_all(pipeline), (Numbers{6, 10}));
}

TEST(Embedding, FinishingStartsNothingAndStopsASystemThatTakesNoPushes) {
  System system;
  system.add("numbers", "counter").set("count", std::uint64_t{1} << 60);
  system.add("results", "app_sink").set("inputs", "numbers");
  Pipeline pipeline(system, with_numbers());
  EXPECT_FALSE(pipeline.finish());
  EXPECT_TRUE(pipeline.pull("results"));
  EXPECT_TRUE(pipeline.finish().value().interrupted);
}

/// Gives the value that its parameter had in start().
class Starter : public HostComponent {
  Output<std::uint32_t> out{this, "out"};
  Parameter<std::uint32_t> value{this, "value", 1, ""};
  std::uint32_t at_start = 0;

  void start() override { at_start = value; }
  void run() override {
    out.resize(Shape::batch(1));
    out[0] = at_start;
  }
};

TEST(Embedding, AChangeBeforeTheStartReachesStartAndConstantsAndOneAfterItIsRefused) {
  System system;
  system.add("starter", "starter");
  system.add("table", "counter").set("constant", true).set("length", 1);
  system.add("sum", "host_mixer").input("a", "starter").input("b", "table");
  system.add("results", "app_sink").set("inputs", "sum");
  RunOptions options = with_numbers();
  options.registry.add<Starter>("starter");
  options.frames = 2;
  Pipeline pipeline(system, options);
  pipeline.change({{"starter.value", 40}, {"table.seed", 2}});
  EXPECT_EQ(pull_all(pipeline), (Numbers{42, 42}));
  EXPECT_CONTAINS(error_of<InputError>([&] { pipeline.change({{"starter.value", 0}}); }), "cannot change");
  EXPECT_CONTAINS(error_of<InputError>([&] { pipeline.change({{"table.seed", 0}}); }), "a constant is read once");
}

TEST(Embedding, StopFinishesEveryFrameThatWasAccepted) {
  Pipeline pipeline(multiplier(), with_numbers());
  for (const std::uint32_t value : {1, 2, 3}) push(pipeline, value);
  pipeline.stop();
  EXPECT_FALSE(push(pipeline, 4));
  EXPECT_EQ(pull_all(pipeline), (Numbers{2, 4, 6}));
}

TEST(Embedding, AChangeAppliesFromTheNextPushOrNotAtAll) {
  Pipeline pipeline(multiplier(), with_numbers());
  push(pipeline, 1);
  pipeline.change({{"first.ka", 10}, {"second.kb", 5}});
  push(pipeline, 1);
  EXPECT_CONTAINS(error_of<InputError>([&] {
                    pipeline.change({{"first.ka", 0}, {"first.shift", 32}});
                  }),
                  "first.shift: must be at most 31");
  EXPECT_CONTAINS(error_of<InputError>([&] { pipeline.change({{"in.format", "f32"}}); }), "cannot change");
  EXPECT_CONTAINS(error_of<InputError>([&] { pipeline.change({{"first.shfit", 1}}); }), "did you mean 'shift'?");
  push(pipeline, 1);
  pipeline.close();
  EXPECT_EQ(pull_all(pipeline), (Numbers{2, 15, 15}));
}

TEST(Embedding, ChangesFromAnotherThreadApplyTogether) {
  Pipeline pipeline(multiplier(), with_numbers());
  const std::jthread changer([&](const std::stop_token& stop) {
    for (int k = 0; !stop.stop_requested(); k = (k + 1) % 3) {
      pipeline.change({{"first.ka", k}, {"second.kb", 2 - k}});
      std::this_thread::yield();
    }
  });
  for (int i = 0; i < 200; ++i) push(pipeline, 1);
  pipeline.close();
  EXPECT_EQ(pull_all(pipeline), Numbers(200, 2));
}

TEST(Embedding, SeveralSystemsRunOnSeveralThreads) {
  const std::vector<std::string> memories = modes();
  std::vector<std::future<Numbers>> runs;
  runs.reserve(4);
  for (std::uint32_t k = 0; k < 4; ++k) {
    runs.push_back(std::async(std::launch::async, [k, &memories] {
      System system = multiplier();
      system.platform.set("memory", memories[k % memories.size()]);
      system["first"].set("ka", k);
      Pipeline pipeline(system, with_numbers());
      for (int i = 0; i < 30; ++i) push(pipeline, 10);
      pipeline.close();
      return pull_all(pipeline);
    }));
  }
  for (std::uint32_t k = 0; k < 4; ++k) EXPECT_EQ(runs[k].get(), Numbers(30, 10 * (k + 1)));
}

}  // namespace
}  // namespace sluice::test
