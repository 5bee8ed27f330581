// The example files' constraints, written again in plain C++.
#include <cmath>

#include "tests/components/floats/samples.hpp"

namespace sluice::test {
namespace {

std::uint64_t many() { return small() ? 60 : 1'000'000; }

double step(double from, int ulps) {
  auto x = static_cast<float>(from);
  for (int i = 0; i < std::abs(ulps); ++i) x = std::nextafter(x, ulps < 0 ? -INFINITY : INFINITY);
  return x;
}

TEST(Examples, NeedlesMeetTheirConstraintsAndShares) {
  const Ports ports = draw_file(example("needle.sv"), many());
  const auto as = ports.at("a").values<float>(), bs = ports.at("b").values<float>(), cs = ports.at("c").values<float>();
  ASSERT_EQ(as.size(), many());
  std::vector<double> items(7);
  for (std::size_t i = 0; i < as.size(); ++i) {
    const float a = as[i], b = bs[i], c = cs[i];
    ASSERT_TRUE(1 <= a && a <= 1023 && a / 1024 <= b && b <= a && !std::signbit(c)) << i;
    ++items[std::isnan(c)                                 ? 5
            : std::isinf(c)                               ? 4
            : c == 0                                      ? 3
            : c == a - b                                  ? 2
            : step(a + b, -4) <= c && c <= step(a + b, 4) ? 1
            : a - b <= c && c <= a + b                    ? 0
                                                          : 6];
  }
  EXPECT_TRUE(fits(items, {40, 50, 7, 1, 1, 1, 0}));
}

double to_f16(double x) {
  const double ulp = std::ldexp(1, std::max(x == 0 ? 0 : std::ilogb(x), -14) - 10);
  const double rounded = std::nearbyint(x / ulp) * ulp;
  return std::abs(rounded) > 65504 ? x * INFINITY : rounded;
}

TEST(Examples, AdderOperandsMeetTheirGoalsAndShares) {
  const Ports ports = draw_file(example("adder.sv"), many());
  const auto goal = values_of(ports.at("goal")), as = values_of(ports.at("a")), bs = values_of(ports.at("b"));
  const auto b_bits = ports.at("b").values<std::uint16_t>();
  ASSERT_EQ(as.size(), many());
  std::vector<double> goals(5), specials(7);
  for (std::size_t i = 0; i < as.size(); ++i) {
    const double a = as[i], b = bs[i], sum = std::isfinite(b) ? to_f16(a + b) : b;
    ASSERT_TRUE(std::isfinite(a) && (std::isfinite(b) || goal[i] == 4)) << i;
    ASSERT_TRUE(goal[i] != 1 || sum == 0) << i;
    ASSERT_TRUE(goal[i] != 2 || (std::abs(a) <= 0.01 && sum > 0 && sum < 0x1p-14)) << i;
    ASSERT_TRUE(goal[i] != 3 || (a >= 1 && b > 0 && sum == a)) << i;
    ++goals.at(static_cast<std::size_t>(goal[i]));
    const int bits = b_bits[i];
    if (goal[i] == 4)
      ++specials[bits == 0x7C00      ? 0
                 : bits == 0xFC00    ? 1
                 : bits == 0x8000    ? 2
                 : bits == 0x7BFF    ? 3
                 : bits >> 9 == 0x3F ? 4
                 : bits >> 9 == 0x3E ? 5
                                     : 6];
  }
  EXPECT_TRUE(fits(goals, {4, 1, 2, 2, 1}));
  EXPECT_TRUE(fits(specials, {1, 1, 1, 1, 1, 1, 0}));
}

/// One batch of scenes. The columns and the methods speak of the scene in `row`.
struct Scenes {
  class Column {
   public:
    Column(const Scenes* scenes, const char* name) : row_(scenes->row) {
      if (!scenes->ports.contains(name)) return;
      values_ = values_of(scenes->ports.at(name));
      data_ = values_.data();
      length_ = scenes->ports.at(name).type.channels;
    }
    double operator[](int element) const { return data_[row_ * length_ + element]; }
    operator double() const { return data_[row_ * length_]; }

    /// With zeros after the first `size`.
    bool is_within(double size, double low, double high) const {
      const double* x = data_ + row_ * length_;
      for (int i = 0; i < length_; ++i)
        if (i < size ? !(low <= x[i] && x[i] <= high) : x[i] != 0) return false;
      return true;
    }

   private:
    const std::size_t& row_;
    std::vector<double> values_;
    const double* data_ = nullptr;
    int length_ = 0;
  };

  const Ports& ports;
  std::size_t row = 0;
  Column width{this, "width"}, height{this, "height"}, left{this, "left"}, right{this, "right"}, top{this, "top"},
      bottom{this, "bottom"}, split{this, "split"}, apart{this, "apart"}, overlap{this, "overlap"},
      sliver{this, "sliver"}, fan_x_size{this, "fan_x_size"}, fan_y_size{this, "fan_y_size"}, fan_x{this, "fan_x"},
      fan_y{this, "fan_y"}, strip_x_size{this, "strip_x_size"}, strip_y_size{this, "strip_y_size"},
      strip_x{this, "strip_x"}, strip_y{this, "strip_y"}, point_size_size{this, "point_size_size"},
      point_x_size{this, "point_x_size"}, point_y_size{this, "point_y_size"}, point_size{this, "point_size"},
      point_x{this, "point_x"}, point_y{this, "point_y"}, line_width{this, "line_width"}, line_x{this, "line_x"},
      line_y{this, "line_y"};

  bool has_a_screen_and_a_box() const {
    const bool is_screen = width == 1920                  ? height == 1080
                           : width == 3840                ? height == 2160
                           : width == 1 || width == 65536 ? height == width
                                                          : 1 <= height && height <= width && width < 1920;
    return is_screen && 0 <= left && left < split && split < right && right <= width && 0 <= top && top < bottom &&
           bottom <= height;
  }

  bool has_a_fan_and_a_strip() const {
    const double fan = fan_x_size, strip = strip_x_size;
    return fan >= 3 && fan <= 8 && strip >= 3 && strip <= 8 && fan_y_size == fan && strip_y_size == strip &&
           fan_x.is_within(fan, left, apart != 0 ? step(split, -1) : right) &&
           strip_x.is_within(strip, apart != 0 ? step(split, 1) : left, right) && fan_y.is_within(fan, top, bottom) &&
           strip_y.is_within(strip, top, bottom) &&
           (sliver == 0 || (fan_y[1] == fan_y[0] && step(fan_y[0], -2) <= fan_y[2] && fan_y[2] <= step(fan_y[0], 2)));
  }

  bool shares_a_vertex() const { return strip_x[0] == fan_x[0] && strip_y[0] == fan_y[0]; }

  /// The fan's first triangle has an area, and its centre is strictly inside the strip's first.
  bool overlaps() const {
    const auto turn = [&](const Column& x, const Column& y, int i, int j) {
      return (x[i] - fan_x[0]) * (y[j] - fan_y[0]) - (y[i] - fan_y[0]) * (x[j] - fan_x[0]);
    };
    const double first = turn(strip_x, strip_y, 0, 1);
    return first * turn(strip_x, strip_y, 1, 2) > 0 && first * turn(strip_x, strip_y, 2, 0) > 0 &&
           turn(fan_x, fan_y, 1, 2) != 0;
  }

  bool has_points_and_a_line() const {
    const auto side = static_cast<float>(std::min(right - left, bottom - top));
    const auto fits_in = [](double x, double size, double low, double high) {
      return static_cast<float>(low + size / 2) <= x && x <= static_cast<float>(high - size / 2);
    };
    for (int i = 0; i < point_size_size; ++i)
      if (!fits_in(point_x[i], point_size[i], left, right) || !fits_in(point_y[i], point_size[i], top, bottom))
        return false;
    return point_x_size == point_size_size && point_y_size == point_size_size &&
           point_size.is_within(point_size_size, 0, side / 8) && line_x.is_within(2, left, right) &&
           line_y.is_within(2, top, bottom) && (line_width == 1 || line_width.is_within(1, 0, side / 16));
  }
};

TEST(Examples, ScenesMeetTheirConstraintsAndSharesWithNoRetry) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  std::vector<double> widths(5), slivers(2), sizes(6);
  for_each_batch(example("scene.sv"), many(), {{"retries", 0}}, [&](const Ports& batch) {
    const std::size_t rows = batch.at("width").shape.count();
    for (Scenes scene{batch}; scene.row < rows; ++scene.row) {
      ASSERT_TRUE(scene.has_a_screen_and_a_box() && scene.has_a_fan_and_a_strip());
      ASSERT_TRUE(scene.apart != 0 || scene.shares_a_vertex());
      const double width = scene.width;
      ++widths[width == 1 ? 0 : width == 1920 ? 1 : width == 3840 ? 2 : width == 65536 ? 3 : 4];
      ++slivers[scene.sliver != 0];
      ++sizes[static_cast<std::size_t>(scene.fan_x_size) - 3];
    }
  });
  EXPECT_EQ(slivers[0] + slivers[1], many());
  EXPECT_TRUE(fits(widths, {1, 8, 4, 1, 6}));
  EXPECT_TRUE(fits(slivers, {3, 1}));
  EXPECT_TRUE(fits(sizes, {1, 1, 1, 1, 1, 1}));
}

TEST(SceneApp, AddsPointsALineAndATrueOverlap) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  std::vector<double> placements(3);
  for_each_batch(source_folder() / "apps/scene/scene.sv", 50'000, {}, [&](const Ports& batch) {
    const std::size_t rows = batch.at("width").shape.count();
    for (Scenes scene{batch}; scene.row < rows; ++scene.row) {
      ASSERT_TRUE(scene.has_a_screen_and_a_box() && scene.has_a_fan_and_a_strip() && scene.has_points_and_a_line());
      const int placement = scene.apart != 0 ? 0 : scene.overlap != 0 ? 1 : 2;
      ASSERT_TRUE(placement == 0 || (placement == 1 ? scene.overlaps() : scene.shares_a_vertex()));
      ++placements[placement];
    }
  });
  EXPECT_TRUE(fits(placements, {1, 1, 1}));
}

TEST(SceneApp, PicturesFansAndStrips) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  System system = System::load(source_folder() / "apps/scene/scene.toml");
  system["save"] = {"save"};
  system["save"].set("type", "app_sink").set("inputs", "picture");
  const Folder out;
  Pipeline pipeline(system, {.out = out.path()});
  const auto pixels = pipeline.pull("save").value_or(Result()).ports.at("frame").values<rgb8>();
  EXPECT_FALSE(pipeline.pull("save"));
  pipeline.wait();
  std::set<std::size_t> with_fan, with_strip;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::size_t panel = i / 1280 / 240 * 4 + i % 1280 / 320;
    if (pixels[i].r > pixels[i].b + 100) with_fan.insert(panel);
    if (pixels[i].b > pixels[i].r + 100) with_strip.insert(panel);
  }
  EXPECT_EQ(with_fan.size(), 12U);
  EXPECT_EQ(with_strip.size(), 12U);
  EXPECT_EQ(std::ranges::count(out.read("scenes.jsonl"), '\n'), 12);
}

}  // namespace
}  // namespace sluice::test
