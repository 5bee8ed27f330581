// Sources and branches that run at different rates.
#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "tests/framework/numbers.hpp"

namespace sluice::test {
namespace {

/// A live source whose frame N holds N, and comes once `allowed` is over N.
class Ticker : public HostComponent {
 public:
  struct Gate {
    std::atomic<std::uint64_t> allowed = 0, asked = 0;

    /// Returns once the source has handed that many frames on.
    void let_through(std::uint64_t count) {
      for (allowed = count; asked <= count;) std::this_thread::yield();
    }
  };
  explicit Ticker(Gate& gate) : gate_(gate) {}

 private:
  void configure() override {
    declare_live();
    out_.resize(Shape::batch(1));
  }
  void run() override {
    for (gate_.asked = frame_info().index + 1; gate_.allowed < gate_.asked;
         std::this_thread::sleep_for(std::chrono::microseconds(200))) {
      if (is_interrupted_) return end_stream();
    }
    out_[0] = static_cast<std::uint32_t>(frame_info().index);
  }
  void interrupt() override { is_interrupted_ = true; }

  Output<std::uint32_t> out_{this, "out"};
  Gate& gate_;
  std::atomic<bool> is_interrupted_ = false;
};

class Rates : public ::testing::Test {
 protected:
  Rates() {
    options.registry.add<Counter>("counter");
    options.registry.add<DeviceMixer>("mixer");
    options.registry.add("fast", "", [this] { return std::make_unique<Ticker>(fast); });
    options.registry.add("slow", "", [this] { return std::make_unique<Ticker>(slow); });
  }

  Pipeline build(const std::string& components, const std::string& memory = "auto") const {
    return Pipeline(System::parse(fmt::format("platform.memory = '{}'\n[components]\n{}", memory, components)),
                    options);
  }
  std::string refusal(const std::string& components) const {
    return error_of<InputError>([&] { build(components); });
  }
  /// The first number of the next result's port.
  static std::uint32_t next(Pipeline& pipeline, const std::string& sink = "out") {
    return pipeline.pull(sink).value_or(Result()).ports.at("out").values<std::uint32_t>().at(0);
  }

  Ticker::Gate fast, slow;
  RunOptions options;
};

TEST_F(Rates, DroppingSourcesPairTheirNewestFrames) {
  for (const std::string& memory : modes()) {
    fast.allowed = fast.asked = slow.allowed = slow.asked = 0;
    Pipeline pipeline = build(R"(fast = { type = 'fast', when_full = 'drop' }
        slow = { type = 'slow', when_full = 'drop' }
        mix = { type = 'mixer', inputs = { a = 'fast', b = 'slow' }, kb = 1000 }
        out = { type = 'app_sink', inputs = 'mix' })",
                              memory);
    pipeline.start();
    for (std::uint32_t frame = 0; frame < 5; ++frame) {
      fast.let_through(6 * (frame + 1));
      slow.let_through(frame + 1);
      ASSERT_EQ(next(pipeline), 1000 * frame + 6 * frame + 5) << memory;
    }
    pipeline.stop();
    const Summary summary = pipeline.wait();
    EXPECT_EQ(summary.frames, 5U);
    EXPECT_EQ(summary.dropped, 25U);
  }
}

TEST_F(Rates, TheLatestFrameOfASlowerSourceIsUsedAgain) {
  for (const std::string& memory : modes()) {
    Pipeline pipeline = build(R"(frames = { type = 'app_source', format = 'u32' }
        depth = { type = 'app_source', format = 'u32' }
        mix = { type = 'mixer', inputs = { a = 'frames', b = { from = 'depth', take = 'latest' } } }
        out = { type = 'app_sink', inputs = 'mix' })",
                              memory);
    const auto push = [&](const char* source, std::uint32_t value) {
      EXPECT_TRUE(pipeline.push(source, View::batch(&value, 1)));
    };
    push("frames", 1);
    push("depth", 100);
    EXPECT_EQ(next(pipeline), 101U) << "the first frame waits for it";
    push("frames", 2);
    EXPECT_EQ(next(pipeline), 102U);
    for (const std::uint32_t depth : {200, 300, 400, 500, 600, 700}) push("depth", depth);
    push("frames", 3);
    EXPECT_EQ(next(pipeline), 703U);
    pipeline.close();
    const Summary summary = pipeline.wait();
    EXPECT_EQ(summary.frames, 3U);
    EXPECT_TRUE(summary.warnings.empty());
  }
}

TEST_F(Rates, EveryThinsABranchAndLeavesTheOthersWhole) {
  for (const std::string& memory : modes()) {
    Pipeline pipeline = build(R"(count = { type = 'counter', count = 40 }
        twice = { type = 'mixer', inputs = { a = 'count', b = 'count' } }
        some = { type = 'mixer', inputs = { a = 'twice', b = 'count' }, every = 2 }
        few = { type = 'mixer', inputs = { a = { from = 'some', every = 3 }, b = { from = 'some', delay = 2 } } }
        all = { type = 'app_sink', inputs = 'twice' }
        out = { type = 'app_sink', inputs = 'few' })",
                              memory);
    pipeline.wait();
    for (std::uint32_t frame = 0; frame < 40; ++frame) EXPECT_EQ(next(pipeline, "all"), 2000 * frame);
    for (std::uint32_t frame = 0; frame < 40; frame += 6)
      EXPECT_EQ(next(pipeline), frame == 0 ? 0 : 3000 * (2 * frame - 2)) << memory;
    EXPECT_FALSE(pipeline.pull("out"));
  }
}

TEST_F(Rates, ThatCannotWorkAreRefused) {
  const std::string sources = "fast = { type = 'fast' }\nslow = { type = 'slow' }\n";
  const auto sink = [](const std::string& inputs) {
    return "out = { type = 'discard', inputs = { " + inputs + " } }\n";
  };
  const std::string latest = "b = { from = 'slow', take = 'latest' }";
  EXPECT_CONTAINS(refusal(sources + sink("a = 'slow', " + latest)), "slow has another reader that waits");
  EXPECT_CONTAINS(refusal("slow = { type = 'slow' }\n" + sink(latest)), "none sets the pace");
  EXPECT_CONTAINS(refusal("fast = { type = 'fast' }\nslow = { type = 'synthetic_camera' }\n" + sink(latest)),
                  "give it an fps");
  EXPECT_CONTAINS(refusal("fast = { type = 'fast' }\nslow = { type = 'mixer', inputs = { a = 'fast', b = 'fast' } }\n" +
                          sink(latest)),
                  "slow is no source on the host");
  EXPECT_CONTAINS(refusal("fast = { type = 'fast', every = 2 }\n" + sink("a = { from = 'fast', delay = 1 }")),
                  "has a result only every 2 frames");
  EXPECT_CONTAINS(refusal("fast = { type = 'fast', every = 0 }"), "fast.every");
}

}  // namespace
}  // namespace sluice::test
