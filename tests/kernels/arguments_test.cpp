// What `args`, `defines`, `options` and `include_dirs` give a kernel.
#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

using Floats = std::vector<float>;

class Arguments : public Kernels {
 protected:
  /// What one work-item of a source stores in `out`.
  Floats stored(const std::string& source, std::size_t count, const std::string& others) const {
    const std::string common = "count = 1\nlaunch.global = 1\noutputs.out.shape = " + std::to_string(count) + "\n";
    return apply_frames(keys(source, common + others), {}).at(0).at("out").values<float>();
  }
};

TEST_F(Arguments, TypedefsAndMacrosAreWhatTheCompilerMakesOfThem) {
  const char* source = R"(
      typedef REAL real;
      typedef global real* reals;
      typedef unsigned int uint32;
      typedef short2 u8;
      typedef enum { off, on } mode;
      kernel void k(reals out, real type, uint32 width, u8 pair, float3 three, mode device) {
        out[0] = type; out[1] = width; out[2] = pair.y; out[3] = three.z; out[4] = device; })";
  EXPECT_EQ(stored(source, 5,
                   "defines.REAL = 'float'\nargs = { type = 0.5, width = 'out.count', pair = [1, -2], three = [1, 2, "
                   "'out.bytes'], device = 1 }"),
            (Floats{0.5, 5, -2, 20, 1}));
}

constexpr const char* takes_a_struct = R"(
    typedef struct { char tag; struct { short x; float2 v; } inner; int list[3]; struct { uchar a; } pairs[2]; } settings;
    kernel void k(global float* out, settings s, constant settings* more) {
      out[0] = s.tag; out[1] = s.inner.x; out[2] = s.inner.v.y; out[3] = s.list[2]; out[4] = s.pairs[1].a; out[5] = more[1].tag; })";

TEST_F(Arguments, AStructIsGivenByItsFields) {
  if (device().platform == "rusticl") GTEST_SKIP() << "rusticl refuses the size of this padded struct";
  if (device().platform == "Oclgrind") GTEST_SKIP() << "Oclgrind's padding is taken for a field";
  const std::string rest =
      "inner = { x = -2, v = [3, 4.5] }, list = [5, 6, 'out.count'], pairs = [{ a = 8 }, { a = 9 }] }";
  const std::string fixed = "inner = { x = 0, v = [0, 0] }, list = [0, 0, 0], pairs = [{ a = 0 }, { a = 0 }] }";
  EXPECT_EQ(stored(takes_a_struct, 6,
                   "args.s = { tag = 1, " + rest + "\nargs.more.values = [{ tag = 2, " + fixed + ", { tag = 3, " +
                       fixed + "]"),
            (Floats{1, -2, 4.5, 6, 9, 3}));
}

TEST_F(Arguments, ScratchStartsAsZerosAndIsKeptAndValuesAreThere) {
  const char* source = R"(kernel void k(global int* out, global int* total, constant int2* steps, int frame) {
      *out = *total += steps[frame].y; })";
  for (const std::string& mode : modes()) {
    const auto results =
        apply_frames(keys(source,
                          "count = 3\nlaunch.global = 1\noutputs.out.shape = 1\nargs = { total.scratch = 4, "
                          "steps.values = [0, 1, 0, 10, 0, 100], frame = 'frame_index' }"),
                     {}, mode);
    ASSERT_EQ(results.size(), 3U);
    EXPECT_EQ(results[0].at("out").values<int>()[0], 1) << mode;
    EXPECT_EQ(results[2].at("out").values<int>()[0], 111) << mode;
  }
}

TEST_F(Arguments, APointerTakesAnyPortWhoseScalarsAgreeOrIfItIsToBytesOrAStruct) {
  const char* source = R"(typedef struct { float a, b; } pair;
      kernel void k(global float4* fours, global pair* pairs, global uchar* bytes, global float* out) {
        out[0] = fours[0].w; out[1] = pairs[1].a; out[2] = bytes[7]; })";
  const Array floats = ramp<float>(Shape::batch(4));
  const Ports out = apply_once(keys(source, "outputs.out.shape = 3\nlaunch.global = 1"),
                               {{"fours", floats}, {"pairs", floats}, {"bytes", floats}});
  EXPECT_EQ(out.at("out").values<float>(), (Floats{3, 2, 0x3F}));
}

TEST_F(Arguments, BuildKeysWorkWithAndWithoutLaunch) {
  folder.write("my headers/a.h", "#define A 1");
  folder.write("more/b.h", "#define B 20");
  const bool ignores_float_options = device().platform == "Oclgrind";
  const char* source =
      "#include <a.h>\n#include \"b.h\"\nkernel void k(global int* out) { *out = A + B + C + D + E + "
      "(sizeof(1.0) == 4); }";
  for (const std::string launch : {"", "launch.global = 'one'"}) {
    const System system = system_with(source, R"([vars]
        one = 1
        [components]
        results = { type = 'app_sink', inputs = 'k' }
        [components.k]
        kernel = 'k.cl'
        count = 'one'
        outputs.out.shape = ['one']
        include_dirs = ['my headers']
        options = '-I more -DC=300 -D "D=2000 * 2" -cl-single-precision-constant'
        defines.E = 'one * 50000'
        )" + launch);
    EXPECT_EQ(results_of(system).at(0).at("out").values<int>()[0], ignores_float_options ? 54321 : 54322) << launch;
  }
}

TEST_F(Arguments, NothingOfSluicesStandsBeforeALaunchedKernel) {
  const char* source = "typedef float rgb8;\nkernel void k(global rgb8* out, int gray8) { *out = gray8; }";
  EXPECT_EQ(stored(source, 1, "args.gray8 = 3"), Floats{3});
}

TEST_F(Arguments, AParameterMayStillBeNamedLikeAKey) {
  const char* source =
      "kernel void k(global int* out, int launch, int args, int2 options) { *out = launch + args + options.y; }";
  const auto results = apply_frames(keys(source, "count = 1\nlaunch = 1\nargs = 20\noptions = [0, 300]"), {});
  EXPECT_EQ(results.at(0).at("out").values<int>()[0], 321);
}

TEST_F(Arguments, AKernelAndItsArgumentsMayBeNamedLikeBuiltInFunctions) {
  const char* source = "kernel void step(global float* out, float length, float min) { *out = length + min; }";
  EXPECT_EQ(stored(source, 1, "entry = 'step'\nargs = { length = 1, min = 2 }"), Floats{3});
}

TEST_F(Arguments, ChangeBetweenFrames) {
  Pipeline pipeline(system_with("kernel void k(global int* values, int by) { *values += by; }", R"([components]
      in = { type = 'app_source', format = 'i32' }
      k = { kernel = 'k.cl', inputs = 'in', outputs.values = {}, args.by = 1, launch.global = 1 }
      results = { type = 'app_sink', inputs = 'k' })"));
  const auto next = [&] {
    pipeline.push("in", View::of(ramp<int>(Shape::batch(1))));
    return pipeline.pull("results").value_or(Result()).ports.at("values").values<int>()[0];
  };
  EXPECT_EQ(next(), 1);
  pipeline.change({{"k.args.by", "values.bytes"}});
  EXPECT_EQ(next(), 4);
  EXPECT_CONTAINS(error_of<InputError>([&] {
                    pipeline.change({{"k.args.by", "value.bytes"}});
                  }),
                  "did you mean 'values.bytes'?");
  EXPECT_CONTAINS(error_of<InputError>([&] { pipeline.change({{"k.launch", Value::Table()}}); }), "cannot change");
}

}  // namespace
}  // namespace sluice::test
