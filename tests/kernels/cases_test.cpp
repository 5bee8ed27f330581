// Kernels that were written for a host program, run without `launch`: each is right, or is told how to be.
#include <sluice/component.hpp>

#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

using Floats = std::vector<float>;

class Unlaunched : public Kernels {
 protected:
  static std::string text_of(const std::string& name) {
    return read_file(source_folder() / "tests/kernels/cases" / name);
  }

  /// The only output in the last of several frames, so that pooled memory has been used before.
  Floats result(const std::string& source, const std::string& others = "") const {
    return apply_frames(keys(source, others), std::vector<Ports>(6, image)).back().begin()->second.values<float>();
  }
  Floats times(float factor) const {
    Floats values = image.at("in").values<float>();
    for (float& value : values) value *= factor;
    return values;
  }
  static Floats all(float value) { return Floats(5000, value); }

  const Ports image{{"in", ramp<float>(Shape::image(100, 50))}};
};

TEST_F(Unlaunched, AFlatIndexIsToldHowToCoverTheImage) {
  const std::string source = text_of("flat_index.cl");
  EXPECT_CONTAINS(error_of<InputError>([&] { result(source); }),
                  R"(give it launch.global = ["out.count"] and outputs.out = {})");
  EXPECT_EQ(result(source, "launch.global = ['out.count']\noutputs.out = {}"), times(2));
}

TEST_F(Unlaunched, AGroupsNumberCountsOverAllTiles) {
  EXPECT_EQ(result(text_of("group_id.cl"), "work.global = [64, 16]"), times(2));
}

TEST_F(Unlaunched, TheRangesSizeIsTheDatas) {
  EXPECT_EQ(result(text_of("global_size.cl")), times(1));
  EXPECT_EQ(result(text_of("global_size.cl"), "work = { global = [64, 16], local = [13, 3] }"), times(1));
}

TEST_F(Unlaunched, AnOutputThatIsReadStartsAsZeros) { EXPECT_EQ(result(text_of("reads_output.cl")), times(1)); }

TEST_F(Unlaunched, ARequiredGroupIsUsed) {
  EXPECT_EQ(result(text_of("required_size.cl")), all(402));
  EXPECT_EQ(result(text_of("required_size.cl"), "work = { global = [2, 2], local = [1, 1] }"), all(402));
}

TEST_F(Unlaunched, ArgsSetsAnyName) {
  EXPECT_EQ(result(text_of("own_width.cl"), "args = { width = 7, out_w = 'out.width' }"), all(7));
  EXPECT_CONTAINS(error_of<InputError>([&] { result(text_of("own_width.cl"), "width = 7\nout_w = 100"); }),
                  "write args.width");
  EXPECT_EQ(result(text_of("named_type.cl"), "args.type = 3"), all(3));
}

TEST_F(Unlaunched, OnlyABarrierThatRunsIsRefused) {
  EXPECT_EQ(result(text_of("sibling_barrier.cl"), "entry = 'twice'"), times(2));
  const std::string source = R"(kernel void k(global const float* in, global float* out, int width) {
      #ifdef WAIT
        barrier(CLK_LOCAL_MEM_FENCE);
      #endif
      out[get_global_id(1) * width + get_global_id(0)] = 1; })";
  EXPECT_EQ(result(source), all(1));
  EXPECT_CONTAINS(error_of<InputError>([&] { result(source, "defines.WAIT = true"); }),
                  "has a barrier, so it needs `launch`");
}

TEST_F(Unlaunched, AKernelKeepsItsOwnLocalArray) {
  const char* source = R"(kernel void k(global const float* in, global float* out, int width) {
      volatile local float own[64][4];
      const int i = get_global_id(1) * width + get_global_id(0);
      own[get_local_id(0)][get_local_id(1)] = 2 * in[i];
      out[i] = own[get_local_id(0)][get_local_id(1)]; })";
  EXPECT_EQ(result(source), times(2));
}

TEST_F(Unlaunched, ATypedefIsTakenForWhatItIs) {
  const Ports frame{{"frame", Array::of(std::vector<rgb8>{{1, 2, 3}, {4, 5, 6}}, Shape::image(1, 2))}};
  EXPECT_TRUE(apply_once(keys(text_of("typedef_arg.cl"), ""), frame).at("red") ==
              Array::of(std::vector<gray8>{1, 4}, Shape::image(1, 2)));
}

constexpr const char* group_sums = R"(
    __attribute__((reqd_work_group_size(4, 1, 1))) kernel void sums(global const int* in, global int* out) {
      local int values[4];
      values[get_local_id(0)] = in[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (get_local_id(0) == 0) out[get_group_id(0)] = values[0] + values[1] + values[2] + values[3]; })";

template <class AnyKernel>
class GroupSums : public DeviceComponent {
  Input<int> in{this, "in"};
  Output<int> out{this, "out"};
  AnyKernel sums{this, {"sums.cl", group_sums}, "sums"};

  void run() override {
    out.resize(Shape::batch(in.count() / 4));
    sums.launch_over(Range(in.count()), in, out);
  }
};

TEST_F(Unlaunched, AClassWithABarrierIsRightOrRefused) {
  RunOptions options;
  options.registry.add<GroupSums<GroupKernel>>("grouped");
  options.registry.add<GroupSums<Kernel>>("guarded");
  const auto sums = [&](const char* type, std::size_t count) {
    const Value::Table component{{"type", type}, {"work", Value::Table{{"global", 8}}}};
    return apply_frames(component, {{{"in", ramp<int>(Shape::batch(count))}}}, "auto", options)
        .at(0)
        .at("out")
        .values<int>();
  };
  EXPECT_EQ(sums("grouped", 16), (std::vector{6, 22, 38, 54}));
  EXPECT_EQ(sums("guarded", 16), (std::vector{6, 22, 38, 54}));
  EXPECT_CONTAINS(error_of<InputError>([&] { sums("guarded", 15); }), "make it a GroupKernel");
}

}  // namespace
}  // namespace sluice::test
