#include <sluice/component.hpp>

#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

using Images = Kernels;

constexpr const char* mirrors = R"(
    #define MIRROR(kind) kernel void mirror##kind(read_only image2d_t in, write_only image2d_t out) { \
      const int x = get_global_id(0), y = get_global_id(1); \
      write_image##kind(out, (int2)(get_image_width(in) - 1 - x, y), read_image##kind(in, (int2)(x, y))); }
    MIRROR(f) MIRROR(i) MIRROR(ui))";

Array pixels_of(const std::string& type_name, Shape shape) {
  const ElementType type = ElementType::parse(type_name).value_or(ElementType());
  const Shape scalars = Shape::batch(shape.count() * type.channels);
  Array array = type.scalar.is_float()  ? ramp<float>(scalars)
                : type.scalar.bits == 8 ? ramp<std::uint8_t>(scalars)
                                        : ramp<std::int16_t>(scalars, -9);
  return {type, shape, array.bytes};
}

Array mirrored(const Array& image) {
  Array result = image;
  const std::size_t size = image.type.bytes(), width = image.shape.width;
  for (std::size_t i = 0; i < image.shape.count(); ++i)
    std::memcpy(&result.bytes[i * size], &image.bytes[(i - i % width + width - 1 - i % width) * size], size);
  return result;
}

TEST_F(Images, EachKindOfPortGoesInAndComesOutInEveryModeAndShape) {
  const std::vector<std::pair<std::string, std::string>> kinds{
      {"f32", "entry = 'mirrorf'"},
      {"f32x4", "entry = 'mirrorf'"},
      {"f32x3", "entry = 'mirrorf'"},
      {"u8", "entry = 'mirrorui'"},
      {"rgb8", "entry = 'mirrorui'"},
      {"i16", "entry = 'mirrori'"},
      {"rgba8", "entry = 'mirrorf'\nargs = { in.normalized = true, out.normalized = true }"}};
  for (const std::string& mode : modes()) {
    for (const auto& [type, entry] : kinds) {
      // A width of 256 lets an image lie in its buffer, on a device that can do that.
      const std::vector<Ports> frames{{{"in", pixels_of(type, Shape::image(5, 3))}},
                                      {{"in", pixels_of(type, Shape::image(256, 2))}},
                                      {{"in", pixels_of(type, Shape::image(3, 5))}}};
      const auto results = apply_frames(
          keys(mirrors, entry + "\noutputs.out = {}\nlaunch.global = ['in.width', 'in.height']"), frames, mode);
      for (std::size_t i = 0; i < frames.size(); ++i)
        EXPECT_TRUE(results.at(i).at("out") == mirrored(frames[i].at("in")))
            << type << " in " << mode << ", frame " << i;
    }
  }
}

TEST_F(Images, PassBetweenKernelsAsTheyAreAndAcrossADelay) {
  const std::string source = std::string(mirrors) + R"(
      kernel void draw(write_only image2d_t out, int frame_index) { write_imagef(out, (int2)(get_global_id(0), 0), get_global_id(0) + 10 * frame_index); })";
  for (const std::string& mode : modes()) {
    const System system = system_with(source, R"([components]
        draw = { kernel = 'k.cl', entry = 'draw', outputs.out = { shape = [3, 1], type = 'f32' }, count = 3 }
        late = { kernel = 'k.cl', entry = 'mirrorf', inputs.in = { from = 'draw', delay = 1 } }
        results = { type = 'app_sink', inputs = 'thrice' }
        [components.thrice]
        kernel = 'k.cl'
        entry = 'mirrorf'
        inputs = 'late'
        outputs.out = {}
        launch = { global = [3, 1], repeat = 3, swap = ['in', 'out'] })",
                                      mode);
    EXPECT_EQ(Pipeline(system).plan_details().conversions.size(), 1U);
    const auto results = results_of(system);
    EXPECT_EQ(results.at(0).at("out").values<float>(), (std::vector<float>{0, 0, 0})) << mode;
    EXPECT_EQ(results.at(2).at("out").values<float>(), (std::vector<float>{10, 11, 12})) << mode;
  }
}

constexpr const char* samples = R"(kernel void k(read_only image2d_t in, sampler_t how, global float* out) {
    out[0] = read_imagef(in, how, (float2)(1.0f, 0.5f)).x;
    out[1] = read_imagef(in, how, (float2)(-1.25f, 0.5f)).x; })";

TEST_F(Images, ASamplerFiltersAndAddressesAsItIsTold) {
  const auto sampled = [&](const std::string& sampler) {
    return apply_once(keys(samples, "outputs.out.shape = 2\nlaunch.global = 1\nargs.how = " + sampler),
                      {{"in", ramp<float>(Shape::image(2, 1), 2)}})
        .at("out")
        .values<float>();
  };
  EXPECT_EQ(sampled("{}"), (std::vector<float>{3, 0}));
  EXPECT_EQ(sampled("{ addressing = 'clamp_to_edge', filter = 'linear' }"), (std::vector<float>{2.5, 2}));
  EXPECT_EQ(sampled("{ addressing = 'repeat', normalized = true }"), (std::vector<float>{2, 3}));
}

class Sampling : public DeviceComponent {
  Input<float> in{this, "in"};
  Output<float> out{this, "out"};
  Kernel sample{this, {"samples.cl", samples}, "k"};

  void configure() override { use_image(in); }
  void run() override {
    sample.launch_over(Range(1), in, Sampler{.addressing = Sampler::Addressing::clamp_to_edge}, out);
  }
};

TEST_F(Images, AreOpenToClasses) {
  RunOptions options;
  options.registry.add<Sampling>("sampling");
  const auto results =
      apply_frames({{"type", "sampling"}}, {{{"in", ramp<float>(Shape::image(2, 1), 2)}}}, "auto", options);
  EXPECT_EQ(results.at(0).at("out").values<float>(), (std::vector<float>{3, 2}));
}

}  // namespace
}  // namespace sluice::test
