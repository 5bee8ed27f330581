// Each of these is refused while the pipeline is made, so before its first frame.
#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

class LaunchRefusals : public Kernels {
 protected:
  std::string heat_with(const std::string& assignment) const {
    System system = System::load(source_folder() / "examples/heat.toml");
    system.set(assignment);
    return error_of<InputError>([&] { Pipeline{system}; });
  }

  /// For a kernel whose `in` is a 64x32 image of f32, or of rgb8 if it asks for `camera`.
  std::string refusal(const std::string& kernel, const std::string& others) const {
    folder.write("plate.cl", "kernel void plate(global float* out) {}");
    const System system = system_with(kernel, R"([components]
        plate = { kernel = 'plate.cl', width = 64, height = 32 }
        camera = { type = 'synthetic_camera', width = 4096, height = 4096 }
        [components.k]
        kernel = 'k.cl'
        )" + others);
    return error_of<InputError>([&] { Pipeline{system}; });
  }

  const std::string ports = "inputs.in = 'plate'\noutputs.out = {}\n", launch = ports + "launch.global = 1\n";
};

TEST_F(LaunchRefusals, NameTheKeyAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"args.columns=before.widht",
       R"(spread.args.columns: in "before.widht": unknown name 'before.widht'; did you mean 'before.width'?)"},
      {"args.colums=1", "spread.args: unknown argument 'colums'; did you mean 'columns'?"},
      {"args.rate='1 / 5'", "would lose its fraction"},
      {"rate=1", "both rate and args.rate are given"},
      {"launch.global=['before.width', 'before.height']",
       "launch: a group of 16x16 does not divide the range of 150x100"},
      {"launch.global=[160, .5]", "no list that TOML reads"},
      {"launch.global=['160 +', 112]", R"(launch.global: in "160 +": it ends where it needs a number or a name)"},
      {"launch.local=[16]", "local needs as many sizes as global, which has 2"},
      {"launch.local=[160, 112]", "a group of 160x112 is too large"},
      {"launch.repeat=-1", "launch.repeat: must be an integer from 0"},
      {"launch.swap=['before', 'tile']", "unknown port 'tile'"},
      {"launch.globl=1", "did you mean 'global'?"},
      {"args.tile.local=1073741824", "kernel 'spread' needs 10737418"},
      {"args.tile=16", "local memory takes { local = BYTES }"},
      {"outputs.after.shape=[4, 4]",
       "the output 'after' is f32 4x4, so it cannot take the place of the input 'before', which is f32 150x100"},
      {"outputs.after.type=i32", "outputs.after.type: the kernel writes f32, not i32"},
      {"defines.REAL=int", "spread.args.rate: must be an integer"},
      {"work.local=[8, 8]", "spread.work: `launch` gives the range and the group"},
      {"include_dirs=nowhere", "nowhere is no folder"},
      {"options=-cl-no-such-option", "-cl-no-such-option"},
      {"options=3", "spread.options: must be a string"}};
  for (const auto& [assignment, message] : cases) EXPECT_CONTAINS(heat_with("spread." + assignment), message);
  EXPECT_CONTAINS(heat_with("halve.launch.global=['round_up(values.count, 64)']"),
                  "each of 15040 work-items touches its own real of 'values', which has only 15000");
}

TEST_F(LaunchRefusals, ListEveryArgumentThatIsMissing) {
  EXPECT_CONTAINS(
      refusal("kernel void k(global float* in, global float* out, global int* more, int width, local int* tile) {}",
              launch),
      "kernel 'k' still needs 'more' (global int*) in inputs or outputs; and args.width (int); and args.tile (local "
      "int*)");
}

TEST_F(LaunchRefusals, CoverPointersOfTheWrongType) {
  EXPECT_CONTAINS(refusal("kernel void k(global int4* in, global float* out) {}", launch),
                  "k.in takes i32, but plate.out gives f32");
  EXPECT_CONTAINS(refusal("kernel void k(global float* in, global const float* out) {}", launch), "cannot write it");
}

TEST_F(LaunchRefusals, CoverAStructsFields) {
  const std::string source =
      "typedef struct { char a; float b; short c; } abc;\nkernel void k(global float* in, global float* out, abc s) {}";
  EXPECT_CONTAINS(refusal(source, launch + "args.s = { a = 1, c = 3 }"), "abc has a field after a that is not given");
  EXPECT_CONTAINS(refusal(source, launch + "args.s = { a = 1, b = 2, c = 3, d = 4 }"), "k.args.s: no member named 'd'");
  EXPECT_CONTAINS(refusal(source, launch + "args.s = { a = 128, b = 2, c = 3 }"),
                  "a: must be an integer from -128 to 127");
  EXPECT_CONTAINS(refusal(source, launch + "args.s = 1"), "must be a table of the fields of abc");
}

TEST_F(LaunchRefusals, CoverImagesThatWouldBeReadAsAnotherKind) {
  const std::string source =
      "kernel void k(read_only image2d_t in, write_only image2d_t out) { write_imageui(out, 0, "
      "convert_uint4(read_imagef(in, 0))); }";
  EXPECT_CONTAINS(refusal(source, "inputs = 'camera'"),
                  "the image 'in' holds rgb8, which is for read_imageui, but the kernel calls read_imagef; give "
                  "args.in = { normalized = true }");
  EXPECT_CONTAINS(refusal(source, launch), "the kernel calls write_imageui; give another outputs.out.type");
  EXPECT_CONTAINS(refusal(source, "inputs = 'plate'\nargs.in.normalized = true\noutputs.out.type = 'u8'"),
                  "only integers of 8 or 16 bits can be normalized");
  EXPECT_CONTAINS(refusal("kernel void k(read_only image3d_t in, global float* out) {}", launch),
                  "can be an image2d_t and no image3d_t");
}

TEST_F(LaunchRefusals, CoverConstantMemoryWithOrWithoutLaunch) {
  const std::string source = "kernel void k(constant rgb8* in, global float* out) {}";
  for (const std::string others : {"", "outputs.out = {}\nlaunch.global = 1"})
    EXPECT_CONTAINS(refusal(source, "inputs = 'camera'\n" + others), "in: 50331648 bytes are over the limit of");
}

}  // namespace
}  // namespace sluice::test
