#include "tests/components/vision/images.hpp"

namespace sluice::test {
namespace {

Array merge_on_host(const Array& a, const Array& b) {
  Array merged{a.type, a.shape};
  for (long y = 0; y < static_cast<long>(a.shape.height); ++y) {
    for (long x = 0; x < static_cast<long>(a.shape.width); ++x) {
      for (int c = 0; c < a.type.channels; ++c) {
        int sum = 0;
        for (int i = 0; i < 9; ++i) {
          const int dx = i % 3 - 1, dy = i / 3 - 1;
          sum += (2 - dx * dx) * (2 - dy * dy) * (level_at(a, x + dx, y + dy, c) + level_at(b, x + dx, y + dy, c));
        }
        merged.bytes.push_back(static_cast<std::byte>((sum + 16) >> 5));
      }
    }
  }
  return merged;
}

/// Sizes on each side of a work-item's block, and ones with inner blocks.
std::vector<Shape> awkward_shapes() {
  std::vector<Shape> shapes{Shape::image(1, 1), Shape::image(1, 19), Shape::image(19, 1), Shape::image(5, 3),
                            Shape::image(6, 4), Shape::image(16, 5), Shape::image(17, 9), Shape::image(37, 14)};
  if (!small()) shapes.push_back(Shape::image(227, 149));
  return shapes;
}

void expect_merger_equals_host(const char* type, const std::string& memory) {
  std::vector<Ports> pairs;
  for (const Shape& shape : awkward_shapes()) {
    pairs.push_back({{"a", random_image(shape.width, shape.height, 1, type)},
                     {"b", random_image(shape.width, shape.height, 2, type)}});
  }
  const auto merged = apply_frames({{"type", "image_merger"}}, pairs, memory);
  ASSERT_EQ(merged.size(), pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    EXPECT_TRUE(merged[i].at("frame") == merge_on_host(pairs[i]["a"], pairs[i]["b"]))
        << type << " in " << memory << " at " << pairs[i]["a"].shape.name();
  }
}

TEST(ImageMerger, EqualsTheHostInEveryMode) {
  for (const std::string& memory : modes()) expect_merger_equals_host("rgb8", memory);
}

TEST(ImageMerger, EqualsTheHostForEveryPixelType) {
  for (const char* type : {"gray8", "u8x2", "bgr8", "rgba8"}) expect_merger_equals_host(type, "auto");
}

TEST(ImageMerger, RefusesUnequalFrames) {
  const auto error = [](const Array& b) {
    return error_of([&] { apply_once({{"type", "image_merger"}}, {{"a", random_image(4, 3, 1)}, {"b", b}}); });
  };
  EXPECT_CONTAINS(error(random_image(3, 4, 1)), "a.frame is 4x3 and b.frame is 3x4");
  EXPECT_CONTAINS(error(random_image(4, 3, 1, "bgr8")), "bgr8");
}

TEST(ColorFilter, KeepsRedInEitherChannelOrderAtAnySize) {
  // Red, a red on the far side of hue 0; then blue, pink, a dark red and orange, each outside one range.
  const std::vector<rgb8> colors{{255, 0, 0}, {200, 10, 40}, {0, 0, 255}, {255, 200, 200}, {60, 0, 0}, {255, 128, 0}};
  for (const bool blue_first : {false, true}) {
    std::vector<Ports> frames, masks;
    std::mt19937 random(1);
    for (const Shape& shape : awkward_shapes()) {
      std::vector<rgb8> pixels;
      std::vector<gray8> mask;
      while (pixels.size() < shape.count()) {
        const std::size_t pick = random() % colors.size();
        const rgb8 c = colors[pick];
        pixels.push_back(blue_first ? rgb8{c.b, c.g, c.r} : c);
        mask.push_back(pick < 2 ? 255 : 0);
      }
      frames.push_back(
          {{"frame", Array::of(pixels, shape, blue_first ? element_type_of<bgr8> : element_type_of<rgb8>)}});
      masks.push_back({{"mask", Array::of(mask, shape)}});
    }
    EXPECT_TRUE(apply_frames({{"type", "color_filter"}}, frames) == masks);
  }
}

TEST(ColorFilter, RefusesWhatItCannotMean) {
  const auto error = [](const char* key, const Value& value, const char* type) {
    return error_of<InputError>([&] {
      apply_once({{"type", "color_filter"}, {key, value}}, {{"frame", random_image(2, 2, 1, type)}});
    });
  };
  EXPECT_CONTAINS(error("hue", {340, 20}, "rgb8"), "180");
  EXPECT_CONTAINS(error("value", {200, 100}, "rgb8"), "only hue wraps");
  EXPECT_CONTAINS(error("value", {0, 255}, "gray8"), "rgb8 or bgr8");
}

TEST(ColorBalance, TurnsAnyEvenCastGrey) {
  std::vector<Ports> frames, grey;
  for (const Shape& shape : awkward_shapes()) {
    frames.push_back({{"frame", Array::of(std::vector(shape.count(), rgb8{3, 170, 255}), shape)}});
    grey.push_back({{"frame", Array::of(std::vector(shape.count(), rgb8{128, 128, 128}), shape)}});
  }
  EXPECT_TRUE(apply_frames({{"type", "color_balance"}}, frames) == grey);
}

TEST(ColorBalance, BringsOutAFaintSpotInASlopingCast) {
  const Shape shape = Shape::image(96, 40);
  std::vector<rgb8> pixels;
  pixels.reserve(shape.count());
  for (std::size_t i = 0; i < shape.count(); ++i) {
    pixels.push_back({20, static_cast<gray8>(100 + i % shape.width), static_cast<gray8>(150 + i / shape.width)});
  }
  pixels[20 * shape.width + 48].r += 10;
  const Array out = apply_once({{"type", "color_balance"}}, {{"frame", Array::of(pixels, shape)}}).at("frame");
  EXPECT_NEAR(level_at(out, 48, 20, 0), 128 + 4 * 10, 1);
  for (int channel = 0; channel < 3; ++channel) {
    for (long x = 12; x < 84; ++x) EXPECT_NEAR(level_at(out, x, 12, channel), 128, 1) << x;
  }
}

TEST(ColorBalance, ScalesTheStrongestColourToAFixedStrength) {
  std::vector<rgb8> pixels(64 * 64, {0, 90, 90});
  pixels[32 * 64 + 32].r = 250;
  const Array frame = Array::of(pixels, Shape::image(64, 64));
  EXPECT_NEAR(level_at(apply_once({{"type", "color_balance"}}, {{"frame", frame}}).at("frame"), 32, 32, 0), 228, 1);
}

TEST(VisionKernels, GiveTheSameBytesAtEveryWorkSize) {
  struct Case {
    std::size_t width, height;
    const char* work;
  };
  // rusticl allows a kernel 32 items in a group.
  std::vector<Case> cases{
      {41, 23, small() ? "{ global = [9, 3], local = [9, 3] }" : "{ global = [13, 3], local = [13, 3] }"}};
  if (!small()) {
    cases.insert(cases.end(), {{1, 1, "{ local = [1, 32] }"},
                               {345, 912, "{ local = [13, 3] }"},
                               {227, 149, "{ local = [16, 16] }"},
                               {227, 149, "{ global = [2, 5] }"}});
  }
  for (const auto& [width, height, work] : cases) {
    const Array a = random_image(width, height, 1), b = random_image(width, height, 2);
    for (const auto& [type, inputs] : std::map<std::string, Ports>{{"image_merger", {{"a", a}, {"b", b}}},
                                                                   {"color_filter", {{"frame", a}}},
                                                                   {"color_balance", {{"frame", a}}}}) {
      EXPECT_TRUE(apply_once({{"type", type}, {"work", Value::parse(work)}}, inputs) ==
                  apply_once({{"type", type}}, inputs))
          << type << " with " << work;
    }
  }
}

}  // namespace
}  // namespace sluice::test
