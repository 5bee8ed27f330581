#include <random>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Bytes = std::vector<gray8>;

Bytes noise(std::size_t count) {
  std::mt19937 random(count);
  Bytes values(count);
  for (gray8& value : values) value = static_cast<gray8>(random());
  return values;
}

class KernelAlone : public ::testing::Test {
 protected:
  /// The keys of a component with this kernel and, in TOML, these other keys.
  Value::Table keys(const std::string& source, const std::string& others = "{}") const {
    Value::Table table = Value::parse(others).as_table();
    table.emplace_back("kernel", folder.write("k.cl", source));
    return table;
  }

  std::string refusal(const std::string& source, const std::string& others = "{}") const {
    return error_of<InputError>([&] {
      apply_once(keys(source, others), {{"in", Array::of(std::vector{1}, Shape::batch(1))}});
    });
  }

  static constexpr std::size_t width = 23, height = 9;
  const Bytes pixels = noise(width * height);
  const Ports image{{"frame", Array::of(pixels, Shape::image(width, height))}};
  Folder folder;
};

TEST_F(KernelAlone, BrightensAtAnyWorkSizeInEveryMode) {
  // rusticl allows a kernel 32 items in a group.
  std::vector<std::pair<Shape, std::string>> cases{{Shape::image(1, 1), "{ local = [1, 32] }"},
                                                   {Shape::image(35, 11), "{ local = [9, 3], global = [9, 3] }"}};
  if (!small()) {
    cases.back() = {Shape::image(345, 912), "{ local = [13, 3], global = [13, 3] }"};
    cases.emplace_back(Shape::image(227, 149), "{ local = [16, 16] }");
  }
  for (const auto& [shape, work] : cases) {
    const Bytes before = noise(3 * shape.count());
    Bytes after = before;
    for (gray8& value : after) value = static_cast<gray8>(std::min(value + 40, 255));
    const Value::Table brighten{
        {"kernel", source_folder() / "examples/brighten.cl"}, {"amount", 40}, {"work", Value::parse(work)}};
    for (const std::string& memory : modes()) {
      const Ports out = apply_once(brighten, {{"frame", Array::of(before, shape, element_type_of<rgb8>)}}, memory);
      EXPECT_TRUE(out.at("brighter") == Array::of(after, shape, element_type_of<rgb8>)) << work << " in " << memory;
    }
  }
}

TEST_F(KernelAlone, Resizes) {
  const auto shrink = keys(
      R"(kernel void shrink(global const gray8* frame, global gray8* out, uint width, uint height, uint frame_width, uint frame_height) {
    const size_t x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = frame[y * frame_height / height * frame_width + x * frame_width / width];
  })",
      "{ outputs.out.shape = [2, 3] }");
  const Bytes expected{
      pixels[0], pixels[11], pixels[3 * width], pixels[3 * width + 11], pixels[6 * width], pixels[6 * width + 11]};
  for (const std::string& memory : modes())
    EXPECT_EQ(apply_once(shrink, image, memory).at("out"), Array::of(expected, Shape::image(2, 3)));
}

TEST_F(KernelAlone, FiltersToSixteenBits) {
  const auto sobel = keys(R"(kernel void sobel(global const gray8* frame, global short* slope, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    int sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
      const int row = clamp(y + dy, 0, height - 1) * width;
      sum += (2 - abs(dy)) * (frame[row + min(x + 1, width - 1)] - frame[row + max(x - 1, 0)]);
    }
    slope[y * width + x] = sum;
  })");
  const Ports edge{{"frame", Array::of(Bytes{255, 0, 0, 255, 0, 10}, Shape::image(3, 2))}};
  const std::vector<std::int16_t> expected{-1020, -1010, 10, -1020, -990, 30};
  for (const std::string& memory : modes())
    EXPECT_EQ(apply_once(sobel, edge, memory).at("slope"), Array::of(expected, Shape::image(3, 2)));
}

TEST_F(KernelAlone, CountsIntoAHistogramThatIsClearedEachFrame) {
  const auto histogram = keys(R"(kernel void histogram(global const gray8* frame, global uint* bins, uint width) {
    atomic_inc(&bins[frame[get_global_id(1) * width + get_global_id(0)]]);
  })",
                              "{ outputs.bins = { shape = [256], zero = true }, over = 'frame' }");
  std::vector<std::uint32_t> expected(256);
  for (const gray8 pixel : pixels) ++expected[pixel];
  for (const std::string& memory : modes()) {
    for (const Ports& out : apply_frames(histogram, std::vector(10, image), memory))
      EXPECT_EQ(out.at("bins").values<std::uint32_t>(), expected);
  }
}

TEST_F(KernelAlone, LooksUpInAConstantThatIsUploadedOnce) {
  const Bytes table = noise(256);
  Bytes expected = pixels;
  for (gray8& pixel : expected) pixel = table[pixel];
  for (const std::string& memory : modes()) {
    System system;
    system.platform.set("memory", memory);
    system.add("table", "app_source").set("format", "u8").set("constant", true);
    system.add("camera", "app_source").set("format", "gray8");
    system
        .add_kernel(
            "look_up",
            folder.write(
                "k.cl",
                R"(kernel void look_up(constant uchar* table, global const gray8* frame, global gray8* out, uint width) {
      const size_t i = get_global_id(1) * width + get_global_id(0);
      out[i] = table[frame[i]];
    })"))
        .input("table", "table")
        .input("frame", "camera");
    system.add("sink", "app_sink").set("inputs", "look_up");
    Pipeline pipeline(system);
    EXPECT_TRUE(pipeline.push("table", View::batch(table.data(), table.size())));
    EXPECT_FALSE(pipeline.push("table", View::batch(table.data(), table.size())));
    for (int i = 0; i < 6; ++i) {
      pipeline.push("camera", View::of(image.at("frame")));
      EXPECT_EQ(pipeline.pull("sink").value().ports.at("out").values<gray8>(), expected);
    }
    pipeline.close();
    const Summary summary = pipeline.wait();
    if (memory != "das") continue;
    EXPECT_EQ(summary.adapters.at(0).bytes, 256);
  }
}

TEST_F(KernelAlone, WithNoInputsIsASourceOfRowsOrImages) {
  const std::string source =
      R"(kernel void ramp(global int* out, ulong first_index, int frame_index, int3 k, uint width) {
    out[get_global_id(1) * width + get_global_id(0)] = k.x * (first_index + get_global_id(0)) + k.y * frame_index + k.z * get_global_id(1);
  })";
  const auto values = [&](const std::string& others, const RunOptions& options = {}) {
    std::vector<std::vector<int>> frames;
    for (const Ports& out : apply_frames(keys(source, others), {}, "auto", options))
      frames.push_back(out.at("out").values<int>());
    return frames;
  };
  using Frames = std::vector<std::vector<int>>;
  EXPECT_EQ(values("{ count = 5, batch = 2, k = [1, 100, 0] }"), (Frames{{0, 1}, {102, 103}, {204}}));
  EXPECT_EQ(values("{ count = 5, batch = 2, k = [1, 0, 0] }", {.shard = {1, 2}}), (Frames{{3, 4}}));
  EXPECT_EQ(values("{ count = 2, width = 2, height = 2, k = [1, 100, -10] }"),
            (Frames{{0, 1, -10, -9}, {100, 101, 90, 91}}));
  EXPECT_EQ(values("{ constant = true, outputs.out.shape = [3], k = [2, 0, 0] }"), (Frames{{0, 2, 4}}));
}

TEST_F(KernelAlone, ReadsAnyFormatAsItsBitsAndNeverFusesAMultiplyAdd) {
  const auto widen = keys(R"(kernel void widen(global const bf16* in, global float* out, float a, float c) {
    out[get_global_id(0)] = as_float((uint)in[get_global_id(0)] << 16) * (a * a + c);
  })",
                          "{ a = 4097, c = -16785408 }");
  // 4097^2 is 16785409, which rounds to 16785408; fused, the sum would be 1.
  const Ports two{{"in", Array::of(std::vector<std::uint16_t>{0x4000}, Shape::batch(1), {ScalarType::floating(8, 7)})}};
  EXPECT_EQ(apply_once(widen, two).at("out").values<float>(), std::vector{0.0F});
}

TEST_F(KernelAlone, IncludesFilesOnceAndFromAnyFolderName) {
  const std::string odd = "my \"é\" ?\?/ -D%d";
  folder.write(odd + "/step.h", "#pragma once\r\nint step_up(int x) { return x + 2; }");
  const fs::path kernel =
      folder.write(odd + "/k.cl",
                   "\xEF\xBB\xBF#include \"step.h\"\r\n # include \"step.h\" /* again\r\n#include \"no.h\" */\r\n"
                   "#if 0\r\n#include \"no.h\"\r\n#endif\r\nkernel void other(global int* out) {}\r\n"
                   "kernel void k(global const int* in, global int* out) { out[0] = step_up(in[0]); }");
  EXPECT_EQ(
      apply_once({{"kernel", kernel}}, {{"in", Array::of(std::vector{1}, Shape::batch(1))}}).at("out").values<int>(),
      std::vector{3});
}

TEST_F(KernelAlone, ThatDoesNotBuildShowsTheUsersFileAndLine) {
  folder.write("three.h", "\n\n\n");
  const std::string message = refusal("#include \"three.h\"\nkernel void k(global int* out) {\n  out[0] = missing;\n}");
  EXPECT_CONTAINS(message, "k.cl:3");
  EXPECT_CONTAINS(message, "missing");
}

TEST_F(KernelAlone, IsRefusedWithWhatWouldWork) {
  const std::string scale =
      "kernel void k(global const int* in, global int* out, uchar gain) { out[0] = in[0] * gain; }";
  EXPECT_CONTAINS(refusal(scale), "the key 'gain' is missing");
  EXPECT_CONTAINS(refusal(scale, "{ gian = 1 }"), "did you mean 'gain'?");
  EXPECT_CONTAINS(refusal(scale, "{ gain = 256 }"), "subject.gain: must be an integer from 0 to 255");
  EXPECT_CONTAINS(refusal(scale, "{ gain = 1, over = 'inn' }"), "did you mean 'in'?");
  EXPECT_CONTAINS(refusal(scale, "{ gain = 1, outputs.out.shape = [16385, 1] }"), "limit of 16384 pixels a side");
  EXPECT_CONTAINS(refusal(scale, "{ gain = 1, work.local = [1024, 1024] }"), "1024x1024 is too large");
  EXPECT_CONTAINS(refusal("kernel void k(global const float* in, global int* out) {}"),
                  "subject.in takes f32, but in.frame gives i32");
  EXPECT_CONTAINS(refusal("kernel void k(global const int* in, global int* out, int type) {}"),
                  "still needs args.type (int)");
  EXPECT_CONTAINS(refusal("kernel void k(global int* out) { barrier(CLK_LOCAL_MEM_FENCE); }"), "GroupKernel");
  EXPECT_CONTAINS(refusal("kernel void a(global int* out) {}\nkernel void b(global int* out) {}"),
                  "pick one with entry");
}

TEST_F(KernelAlone, RefusesImagesOfUnequalSizeThatItWouldReadPast) {
  Ports unequal = image;
  unequal["other"] = Array::of(Bytes(4), Shape::image(2, 2));
  const auto both = keys("kernel void k(global const gray8* frame, global const gray8* other, global gray8* out) {}");
  EXPECT_CONTAINS(error_of<InputError>([&] { apply_once(both, unequal); }),
                  "frame.frame is 23x9 and other.frame is 2x2");
}

}  // namespace
}  // namespace sluice::test
