// The keys of a function's component, its mistakes, and the commands on fused systems.
#include <sluice/function.hpp>

#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

class FunctionFiles : public Kernels {
 protected:
  /// Of a function that reads a camera.
  std::string refusal(const std::string& source, const std::string& others = "") const {
    const System system = system_with(
        source,
        "[components]\ncamera.type = 'synthetic_camera'\n[components.k]\nfunction = 'k.cl'\ninputs = 'camera'\n" +
            others);
    return error_of<InputError>([&] { Pipeline{system}; });
  }
  Outcome run(const std::string& command) const { return shell(command, folder.path()); }
};

TEST_F(FunctionFiles, AreRefusedWithWhatWouldWork) {
  const std::string gain = "uchar k(rgb8 p, int gain) { return p.r * gain; }";
  EXPECT_CONTAINS(refusal(gain), "An argument that the system gives no value is an input");
  EXPECT_CONTAINS(refusal(gain, "gian = 1"), "unknown key 'gian'; did you mean 'gain'?");
  EXPECT_CONTAINS(refusal(gain, "gain = 0.5"), "k.gain: must be an integer");
  EXPECT_CONTAINS(refusal(gain, "gain = 1\nborder = 'miror'"), "did you mean 'mirror'?");
  EXPECT_CONTAINS(refusal(gain, "gain = 1\nradius = 1"), "declare one as TYPE NAME[2 * RADIUS + 1]");
  EXPECT_CONTAINS(refusal("uchar k(float p) { return p; }"), "k.p takes f32, but camera.frame gives rgb8");
  EXPECT_CONTAINS(refusal("uchar k(rgb8 p[2][3]) { return 0; }"), "an array of rows with odd sides");
  EXPECT_CONTAINS(refusal("uchar k(rgb8 p) { return get_global_id(0); }"), "a function has no work-item");
  EXPECT_CONTAINS(refusal("int a(rgb8 p) { return 0; }\nint b(rgb8 p) { return 0; }"),
                  "has the functions a, b; pick one");
  EXPECT_CONTAINS(refusal("uchar k(uchar x) { return x; }"), "x and y are a pixel's place");
  EXPECT_CONTAINS(refusal("uchar k(float16 p[31][31]) { return 0; }"), "over the limit of 16384 bytes");
  EXPECT_CONTAINS(refusal("kernel void k(global int* p) {}"), "has no plain function");
}

TEST_F(FunctionFiles, ThatWouldGiveLeftOversAreRefused) {
  EXPECT_CONTAINS(refusal("uchar k(rgb8 p[3][5]) { return p[-1][0].r; }"),
                  "p[-1] has the subscript -1, outside the neighbourhood; they count from 0, so the pixel is p[1][2]");
  EXPECT_CONTAINS(refusal("uchar k(rgb8 p[3][5]) { return p[2][4].r + p[3][0].r; }"), "p[3] has the subscript 3");
  EXPECT_CONTAINS(refusal(R"(int k(rgb8 p[3][3]) {
                               int sum = 0;
                               for (int dy = 0; dy < 3; ++dy)
                                 for (int dx = -1; dx <= 1; ++dx) sum += p[dy][dx].r;
                               return sum;
                             })"),
                  "p[dy][dx] has the subscript -1");
  EXPECT_CONTAINS(refusal("uchar k(rgb8 p) { if (p.r > 9) return 1; }"), "k.cl: 'k' can end without a result");
}

TEST_F(FunctionFiles, MayCountFromTheMiddleIfTheyStayInside) {
  const char* source = R"(
      int draw(int x, int y) { return 1; }
      int sum(int p[3][3]) {
        int total = 0;
        for (int d = -1; d <= 1; ++d) total += p[d + 1][1 + d];
        for (int d = -1; d <= 1; ++d) if (d >= 0) total += p[d][d];
        for (int d = 2; d >= 0; --d) total += p[d][0];
        return total;
      })";
  const auto results = results_of(system_with(source, R"([components]
      draw = { function = 'k.cl', width = 1, height = 1, count = 1 }
      sum = { function = 'k.cl', inputs = 'draw' }
      results = { type = 'app_sink', inputs = 'sum' })"));
  EXPECT_EQ(results.at(0).at("out").values<int>(), std::vector{8});
}

TEST_F(FunctionFiles, VerifyAlsoRunsThemUnfused) {
  // The counter goes on from file to file of one program.
  folder.write("first.cl", "int first(int x, int y) { return __COUNTER__; }");
  folder.write("second.cl", "int second(int value) { return __COUNTER__; }");
  folder.write("system.toml", R"([components]
      first = { function = 'first.cl', width = 9, height = 2, count = 1 }
      second = { function = 'second.cl', inputs = 'first' })");
  const Outcome outcome = run("sluice verify system.toml --device pocl --memory das");
  EXPECT_EQ(outcome.status, 3) << outcome.err;
  EXPECT_CONTAINS(outcome.out, R"x(is 0, not 1 (with fuse = false and loops = "pixels"))x");
}

TEST_F(FunctionFiles, ThatDoNotBuildShowTheUsersFileAndLine) {
  EXPECT_CONTAINS(refusal("\nuchar k(rgb8 p) {\n  return missing;\n}"), "k.cl:3");
  EXPECT_CONTAINS(refusal("\n\nuchar k(rgb8 p { return 0; }"), "k.cl:3");
}

TEST_F(FunctionFiles, RadiusIsAMacroAndASizeIsAnExpression) {
  const char* source = R"(
      int draw(int x, int y) { return 10 * y + x; }
      int halve(global const int* whole, int whole_width, int x, int y) { return whole[2 * y * whole_width + 2 * x]; }
      int corner(int around[2 * RADIUS + 1][2 * RADIUS + 1]) { return around[0][2 * RADIUS]; })";
  const auto results = results_of(system_with(source, R"([components]
      draw = { function = 'k.cl', width = 6, height = 4, count = 1, defines.RADIUS = 0 }
      halve = { function = 'k.cl', inputs = 'draw', width = 'whole.width / 2', height = 'whole.height / 2', defines.RADIUS = 0 }
      corner = { function = 'k.cl', inputs = 'halve', radius = 1, border = 'mirror' }
      results = { type = 'app_sink', inputs = 'corner' })"));
  EXPECT_EQ(results.at(0).at("out").values<int>(), (std::vector{22, 24, 22, 2, 4, 2}));
}

class Offset : public FunctionComponent {
  Input<int> in{this, "in"};
  OutputPort out{this, "out"};
  Parameter<int> by{this, "by", 1, ""};

  void configure() override {
    bind(by);
    define_function({{"offset.cl", "int offset(int in, int by) { return in + by; }"}}, {"offset"});
  }
};

TEST_F(FunctionFiles, FuseWithClassesAndChangeWithoutCompiling) {
  RunOptions options;
  options.registry.add<Offset>("offset");
  Pipeline pipeline(
      system_with("int offset(int value, int other, int times) { return value * times + other; }", R"([components]
      in = { type = 'app_source', format = 'i32' }
      other = { type = 'app_source', format = 'i32' }
      first = { type = 'offset', inputs = 'in' }
      second = { function = 'k.cl', inputs = { value = 'first', other = 'other' }, times = 10 }
      results = { type = 'app_sink', inputs = 'second' })"),
      options);
  EXPECT_EQ(pipeline.plan_details().groups, (std::vector<std::vector<std::string>>{{"first", "second"}}));
  const auto next = [&](std::size_t others) {
    pipeline.push("in", View::of(ramp<int>(Shape::batch(2))));
    pipeline.push("other", View::of(ramp<int>(Shape::batch(others))));
    return pipeline.pull("results").value_or(Result()).ports.at("out").values<int>();
  };
  EXPECT_EQ(next(2), (std::vector{10, 21}));
  pipeline.change({{"first.by", 2}, {"second.times", 100}});
  EXPECT_EQ(next(2), (std::vector{200, 301}));
  EXPECT_CONTAINS(error_of<InputError>([&] { next(3); }), "second: frame 2: other.frame is 3 and the result is 2");
}

TEST_F(FunctionFiles, TheCommandsWorkOnAFusedSystem) {
  const std::string grade =
      " $SOURCE/examples/grade.toml --set camera.width=70 --set camera.height=9 --set camera.count=2";
  EXPECT_CONTAINS(run("sluice plan" + grade).out,
                  "Launches: 1 a frame\n  fused: linearise, balance, unmix, enrich, tone, encode\n");
  EXPECT_CONTAINS(run("sluice plan --json" + grade).out, R"("launches": 1)");
  EXPECT_CONTAINS(run("sluice verify --device pocl" + grade).out, " 0 different, 0 failed");
  EXPECT_EQ(run("sluice tune --frames 2" + grade).status, 0);
  EXPECT_CONTAINS(run("sluice run --dump unmix.out --trace trace.json --json" + grade).out, R"("name": "unmix")");
  EXPECT_CONTAINS(folder.read("trace.json"), "linearise+balance+unmix");
  const Outcome unfused = run("sluice run --dump unmix.out --out unfused --set platform.fuse=false" + grade +
                              " && diff -r dump unfused/dump");
  EXPECT_EQ(unfused.status, 0) << unfused.err;
}

}  // namespace
}  // namespace sluice::test
