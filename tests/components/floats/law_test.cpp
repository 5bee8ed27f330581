// The law of the draw by value: a uniform real between the bounds, rounded to nearest.
#include <fmt/format.h>

#include <cmath>
#include <sluice/component.hpp>

#include "enumerate_cl.hpp"
#include "libraries/constraints/kernel/draw_kernel.hpp"
#include "libraries/numbers/device_library.hpp"
#include "tests/components/floats/samples.hpp"
#include "tests/libraries/numbers/mpfr_oracle.hpp"

namespace sluice::test {
namespace {

using numbers::Format;
using numbers::Ordinal;

std::vector<Format> narrow_formats() {
  std::vector<Format> formats{oracle::format_named("e2m1fn"), oracle::format_named("e3m1")};
  if (small()) return formats;
  formats.pop_back();
  for (const char* name : {"e2m3fn", "e3m2fn", "e4m3fn", "e4m3fnuz", "e5m2fnuz"})
    formats.push_back(oracle::format_named(name));
  for (int exponent = 2; exponent <= 6; ++exponent)
    for (int mantissa = 1; exponent + mantissa <= 7; ++mantissa)
      formats.push_back(ScalarType::floating(exponent, mantissa));
  return formats;
}

/// Each job is a format's number, two ordinals, and whether to plant a bias.
class Enumerate : public DeviceComponent {
  InputPort jobs{this, "jobs"}, sizes{this, "sizes"};
  Output<std::uint32_t> wrong{this, "wrong", like(jobs)};
  GroupKernel kernel{this};

  void configure() override {
    std::vector<Source> sources = floats::draw_library(narrow_formats(), device());
    std::string entry =
        "kernel void enumerate(global const int4* jobs, global const ulong* sizes, global uint* wrong, uint count) {\n"
        "if (get_global_id(0) >= count) return;\nconst int4 job = jobs[get_global_id(0)];\n";
    int number = 0;
    for (const Format& format : narrow_formats()) {
      sources.emplace_back("enumerate.cl", numbers::instantiate(enumerate_cl.text, format));
      entry += fmt::format(
          "if (job.x == {0}) wrong[get_global_id(0)] = {1}_wrong_shares(job.y, job.z, sizes + 128 * {0}, job.w);\n",
          number++, format.name());
    }
    sources.emplace_back("entry.cl", entry + "}\n");
    kernel.define(sources, "enumerate");
    kernel.prefer_local(1);
  }
  void run() override { kernel.launch(jobs, sizes, wrong, static_cast<cl_uint>(jobs.count())); }
};

TEST(Law, IsExactOnEveryIntervalOfEveryFormatUpTo8Bits) {
  std::vector<std::int32_t> jobs;
  std::vector<std::uint64_t> sizes;
  int number = 0;
  for (const Format& format : narrow_formats()) {
    const auto real = [&](int code) { return mpfr_get_d(oracle::Number(format, code), MPFR_RNDN); };
    int top = 0;
    for (int code = 0; code < 1 << (format.bits - 1) && std::isfinite(real(code)); top = code++)
      sizes.push_back(static_cast<std::uint64_t>(real(code) / real(1) * 2));
    for (int low = -top; low < top; ++low)
      for (int high = low + 1; high <= top; ++high) jobs.insert(jobs.end(), {number, low, high, 0});
    sizes.resize(128 * ++number);
  }
  const std::size_t fair = jobs.size() / 4;
  jobs.insert(jobs.end(), {number - 1, 1, 12, 1});

  RunOptions options;
  options.registry.add<Enumerate>("enumerate");
  const Ports inputs{{"jobs", Array::of(jobs, Shape::batch(fair + 1), {ScalarType::signed_integer(32), 4})},
                     {"sizes", Array::of(sizes, Shape::batch(sizes.size()))}};
  const auto wrong =
      apply_frames({{"type", "enumerate"}}, {inputs}, "auto", options).at(0).at("wrong").values<std::uint32_t>();
  for (std::size_t i = 0; i < fair; ++i)
    ASSERT_EQ(wrong[i], 0U) << narrow_formats()[jobs[4 * i]].name() << " from " << jobs[4 * i + 1] << " to "
                            << jobs[4 * i + 2];
  EXPECT_GT(wrong[fair], 0U) << "the planted bias went unseen";
  RecordProperty("intervals", static_cast<int>(fair));
}

Ordinal place_of(const Format& format, Bits bits) {
  const Bits sign = Bits{1} << (format.bits - 1);
  return bits < sign ? static_cast<Ordinal>(bits) : -static_cast<Ordinal>(bits - sign);
}

Bits bits_at_place(const Format& format, Ordinal place) {
  return place < 0 ? Bits{1} << (format.bits - 1) | -place : place;
}

Ordinal place_near(const Format& format, double value) {
  oracle::Number number;
  mpfr_set_d(number, value, MPFR_RNDN);
  return place_of(format, oracle::encode(format, number, 0));
}

/// Over classes of neighbouring floats: even steps, halvings toward zero, and the floats at the ends by themselves.
::testing::AssertionResult follows_the_law(const Array& port, std::size_t element, Ordinal low, Ordinal high) {
  const Format format = port.type.scalar;
  const double from = value_of(format, bits_at_place(format, low)), to = value_of(format, bits_at_place(format, high));
  std::set<Ordinal> lasts{low - 1, high};
  for (int i = 0; i < 32; ++i)
    for (const Ordinal last : {low + i, high - i, place_near(format, from + (to - from) * i / 32),
                               place_near(format, std::ldexp(from, -i)), place_near(format, std::ldexp(to, -i))})
      if (low <= last && last < high) lasts.insert(last);

  const std::vector<Ordinal> ends(lasts.begin(), lasts.end());
  std::vector<double> counts(ends.size() + 1), weights(ends.size() + 1);
  oracle::Number start(format, bits_at_place(format, low)), length, previous, edge;
  mpfr_sub(length, oracle::Number(format, bits_at_place(format, high)), start, MPFR_RNDN);
  mpfr_set(previous, static_cast<mpfr_ptr>(start), MPFR_RNDN);
  for (std::size_t i = 1; i < ends.size(); ++i) {
    mpfr_add(edge, oracle::Number(format, bits_at_place(format, ends[i])),
             oracle::Number(format, bits_at_place(format, std::min(ends[i] + 1, high))), MPFR_RNDN);
    mpfr_div_2ui(edge, edge, 1, MPFR_RNDN);
    mpfr_sub(previous, edge, previous, MPFR_RNDN);
    mpfr_div(previous, previous, length, MPFR_RNDN);
    weights[i] = mpfr_get_d(previous, MPFR_RNDN);
    mpfr_swap(previous, edge);
  }
  for (std::size_t row = 0; row < port.shape.count(); ++row)
    ++counts[std::ranges::lower_bound(ends, place_of(format, bits_at(port, row, element))) - ends.begin()];
  return fits(counts, weights);
}

/// A draw that scales a fixed number of random bits leaves the last bits of small values zero.
::testing::AssertionResult fills_the_last_bits(const Array& port, std::size_t element) {
  const Format format = port.type.scalar;
  const Ordinal limit = place_near(format, 32);
  std::vector<double> counts(8);
  for (std::size_t row = 0; row < port.shape.count(); ++row)
    if (const Bits bits = bits_at(port, row, element); place_of(format, bits) < limit) ++counts[bits % 8];
  return fits(counts, std::vector<double>(8, 1));
}

class WideLaw : public ::testing::TestWithParam<const char*> {};

TEST_P(WideLaw, PassesChiSquareTestsThatABiasedDrawFails) {
  if (small() && GetParam() != std::string("f32")) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  const Format format = oracle::format_named(GetParam());
  const Ports ports = draw(fmt::format(R"(
      rand {0} x[5];
      x[0] inside {{[-1 : 1023]}};
      x[1] inside {{[0 : 1024]}};
      x[2] inside {{[$ulps(2, -5) : $ulps(2, 4)]}};
      x[3] inside {{[$ulps(0, -7) : $ulps(0, 12)]}};
      x[4] inside {{[$ulps(0.125, 3) : $ulps(1, 1)]}};
      (* spread = "bits" *) rand {0} biased;
      biased inside {{[$ulps(1, 1) : $ulps(1, 9)]}};)",
                                       GetParam()),
                           small() ? 600 : 200'000);
  const auto at = [&](double value) { return place_near(format, value); };
  const Array& x = ports.at("x");
  EXPECT_TRUE(follows_the_law(x, 0, at(-1), at(1023)));
  EXPECT_TRUE(follows_the_law(x, 1, 0, at(1024)));
  EXPECT_TRUE(follows_the_law(x, 2, at(2) - 5, at(2) + 4));
  EXPECT_TRUE(follows_the_law(x, 3, -7, 12));
  EXPECT_TRUE(follows_the_law(x, 4, at(0.125) + 3, at(1) + 1));
  EXPECT_TRUE(fills_the_last_bits(x, 1));
  // Its only fault is that the two ends have whole shares.
  EXPECT_FALSE(follows_the_law(ports.at("biased"), 0, at(1) + 1, at(1) + 9));
}

INSTANTIATE_TEST_SUITE_P(Formats, WideLaw, ::testing::Values("f16", "f32", "f64", "f128"),
                         [](const auto& test) { return test.param; });

TEST(Law, TellsSluiceFromTheTwoBaselines) {
  System system = System::load(source_folder() / "apps/distributions/distributions.toml");
  system["sluice"].set("count", small() ? 1000 : 100'000);
  system.add("results", "app_sink").set("inputs", system["page"].find("inputs")->value);
  const Folder out;
  Pipeline pipeline(system, {.out = out.path()});
  const Ports ports = pipeline.pull("results").value_or(Result()).ports;
  while (pipeline.pull("results")) continue;
  pipeline.wait();

  for (const auto& [range, low, high] :
       {std::tuple("balanced", -1023, 1023), {"lopsided", -1, 1023}, {"to_1024", 0, 1024}}) {
    for (const std::string method : {"raw_bits_", "chooser_", "sluice_"}) {
      const Array& port = ports.at(method + range);
      const auto [least, most] = std::ranges::minmax(port.values<float>());
      EXPECT_TRUE(low <= least && most <= high) << method << range;
      if (small() && method + range == "chooser_balanced") continue;
      EXPECT_EQ(follows_the_law(port, 0, place_near(port.type.scalar, low), place_near(port.type.scalar, high)),
                method == "sluice_")
          << method << range;
      EXPECT_CONTAINS(out.read("distributions.html"), "<h2>" + method + range);
    }
  }
  // The paper's own account of its method.
  const auto share = [&](const char* port, auto test) {
    const std::vector<float> x = ports.at(port).values<float>();
    const auto hits = static_cast<double>(std::ranges::count_if(x, test));
    return std::vector<double>{hits, static_cast<double>(x.size()) - hits};
  };
  EXPECT_TRUE(fits(share("chooser_to_1024", [](float x) { return x == 1024; }), {1, 1}));
  EXPECT_TRUE(fits(share("chooser_lopsided", [](float x) { return x < 0; }), {1, 10}));
  EXPECT_TRUE(fits(share("chooser_balanced", [](float x) { return std::abs(x) < 2; }), {0, 1}));
}

}  // namespace
}  // namespace sluice::test
