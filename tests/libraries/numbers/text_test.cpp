#include "libraries/numbers/text.hpp"

#include <charconv>
#include <cmath>
#include <random>

#include "mpfr_oracle.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {
namespace {

using oracle::format_named;
using oracle::Number;

const std::vector<std::string> formats{"e2m1fn", "e4m3fn", "e5m2fnuz", "e5m2",  "f16", "bf16",
                                       "tf32",   "f32",    "f64",      "e2m61", "f128"};

Bits read_with_mpfr(const Format& format, const std::string& text, mpfr_rnd_t mode = MPFR_RNDN) {
  Number value;
  const int inexact = mpfr_strtofr(value, text.c_str(), nullptr, 0, MPFR_RNDZ);
  return oracle::encode(format, value, inexact, mode);
}

std::string print_with_mpfr(Number& value, int digits, mpfr_rnd_t mode) {
  std::string text(digits + 16, ' ');
  text.resize(mpfr_snprintf(text.data(), text.size(), "%.*R*e", digits - 1, mode, static_cast<mpfr_ptr>(value)));
  return text;
}

int significant_digits(const std::string& text) {
  std::string digits = text.substr(0, text.find('e'));
  std::erase(digits, '.');
  return static_cast<int>(digits.find_last_not_of('0') - digits.find_first_not_of("-0") + 1);
}

std::string reprinted(const std::string& type, const std::string& text) {
  const auto value = from_text(format_named(type), text);
  return value ? to_text(format_named(type), *value) : "refused";
}

TEST(Text, EveryValueReadsBackAndNoShorterDecimalDoes) {
  for (const std::string& name : formats) {
    const Format format = format_named(name);
    oracle::CornerHeavy floats(format, 3);
    const bool all = format.bits <= (test::small() ? 8 : 16);
    for (int i = 0; i < (all ? 1 << format.bits : (test::small() ? 50 : 1500)); ++i) {
      const Bits x = all ? i : floats.next();
      const std::string text = to_text(format, x);
      ASSERT_TRUE(from_text(format, text) == x) << name << " " << text;
      Number value(format, x);
      if (mpfr_regular_p(value) == 0) continue;
      ASSERT_TRUE(read_with_mpfr(format, text) == x) << name << " " << text;
      for (const mpfr_rnd_t side : {MPFR_RNDU, MPFR_RNDD}) {
        if (significant_digits(text) == 1) break;
        const std::string shorter = print_with_mpfr(value, significant_digits(text) - 1, side);
        ASSERT_TRUE(read_with_mpfr(format, shorter) != x) << name << " " << text << " " << shorter;
      }
    }
  }
}

TEST(Text, ShortFormatsHaveTheirExactValueInTables) {
  for (const char* name : {"e2m1fn", "e4m3fn", "e5m2fnuz", "e8m0", "f16", "bf16"}) {
    const Format format = format_named(name);
    for (int x = 0; x < 1 << format.bits; x += format.bits <= 8 ? 1 : (test::small() ? 997 : 7)) {
      const std::string text = to_table_text(format, x);
      ASSERT_TRUE(from_text(format, text) == x) << name << " " << text;
      Number value(format, x), written;
      if (mpfr_number_p(value) == 0) continue;
      ASSERT_EQ(mpfr_strtofr(written, text.c_str(), nullptr, 10, MPFR_RNDN), 0) << name << " " << text;
      ASSERT_TRUE(mpfr_equal_p(written, value)) << name << " " << text;
    }
  }
  EXPECT_EQ(to_table_text(format_named("e4m3fn"), 0x7E), "448.0");
  EXPECT_EQ(to_table_text(f32_type, 0x3DCCCCCD), "0.1");
}

TEST(Text, LiteralsAtAndBesideMidpointsRoundAsMpfrDoes) {
  const std::map<Rounding, mpfr_rnd_t> modes{
      {Rounding::nearest, MPFR_RNDN}, {Rounding::up, MPFR_RNDU}, {Rounding::down, MPFR_RNDD}};
  for (const std::string& name : formats) {
    const Format format = format_named(name);
    oracle::CornerHeavy floats(format, 4);
    for (int i = 0; i < (test::small() ? 20 : 400); ++i) {
      const Bits x = floats.next();
      Number low(format, x), high(format, x ^ floats.below(2)), middle;
      mpfr_add(middle, low, high, MPFR_RNDN);
      mpfr_div_2ui(middle, middle, 1, MPFR_RNDN);
      if (mpfr_number_p(middle) == 0) continue;
      const std::string text = print_with_mpfr(middle, 1 + floats.below(60), i % 2 == 0 ? MPFR_RNDU : MPFR_RNDD);
      for (const auto& [rounding, mode] : modes) {
        ASSERT_TRUE(parse_literal(format, text, rounding) == read_with_mpfr(format, text, mode)) << name << " " << text;
      }
    }
  }
}

TEST(Text, ALiteralIsRoundedOnceHoweverLong) {
  const std::string midpoint = "1.00048828125";
  EXPECT_EQ(reprinted("f16", midpoint + std::string(20'000, '0')), "1.0");
  EXPECT_EQ(reprinted("f16", midpoint + std::string(20'000, '0') + "1"), "1.001");
  EXPECT_EQ(reprinted("f16", "0x1.002p0"), "1.0");
  EXPECT_EQ(reprinted("f16", "0x1.00200000000000000000000000000000000001p0"), "1.001");
  EXPECT_EQ(reprinted("f128", "1e99999999999999999999999999999999999999999"), "inf");
  EXPECT_EQ(reprinted("f128", "-1e-99999999999999999999"), "-0.0");
  EXPECT_TRUE(std::is_lt(compare_literal("0.1", f32_type, 0x3DCCCCCD)));
  EXPECT_TRUE(std::is_eq(compare_literal("-0x1.8p1", f32_type, 0xC0400000)));
}

TEST(Text, NumbersAreSpeltAsPythonSpellsThem) {
  for (const char* text : {"0.0", "-0.0", "1.5", "100.0", "0.0001", "1e-05", "1.25e+16", "5e-324", "inf", "-inf", "nan",
                           "nan(0x7FF0000000000001)", "nan(0xFFF8000000000000)"}) {
    EXPECT_EQ(reprinted("f64", text), text);
  }
  EXPECT_EQ(reprinted("f32", "+Infinity"), "inf");
  EXPECT_EQ(reprinted("i8", "-128"), "-128");
  EXPECT_EQ(reprinted("u64", "0xFFFFFFFFFFFFFFFF"), "18446744073709551615");
  EXPECT_EQ(reprinted("u3", "7.00"), "7");
}

template <class Float>
void expect_the_librarys_fixed_text(Float value) {
  std::array<char, 64> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed).ptr);
  if (text.find('.') == std::string::npos) text += ".0";
  const Format format = scalar_type_of<Float>();
  EXPECT_EQ(to_text(format, load(format, reinterpret_cast<const std::byte*>(&value))), text);
}

TEST(Text, EverydaySizesHaveTheStandardLibrarysDigits) {
  std::mt19937_64 random(1);
  for (int i = 0; i < (test::small() ? 1000 : 100'000) && !HasFailure(); ++i) {
    // Significands of few bits give ties and trailing zeros.
    const double significand = 1 + std::ldexp(static_cast<double>(random() >> 12 >> (i % 53)), i % 53 - 52);
    expect_the_librarys_fixed_text(static_cast<float>(std::ldexp(significand, i % 36 - 13)));
    expect_the_librarys_fixed_text(-std::ldexp(significand, i % 66 - 13));
    expect_the_librarys_fixed_text(static_cast<double>(1 + random() % 1'000'000) / 1000);
  }
}

TEST(Text, WhatIsNoValueOfTheTypeIsRefused) {
  for (const char* text :
       {"", ".", "-", "1e", "1e+", "1.2.3", "--1", "0x", "1 ", "1,5", "infx", "nan(0x1)", "nan(0x)"}) {
    EXPECT_EQ(reprinted("f32", text), "refused") << text;
  }
  EXPECT_EQ(reprinted("e4m3fn", "inf"), "refused");
  EXPECT_EQ(reprinted("e2m1fn", "nan"), "refused");
  EXPECT_EQ(reprinted("e8m0", "0"), "refused");
  EXPECT_EQ(reprinted("e8m0", "-2"), "refused");
  EXPECT_EQ(reprinted("i8", "128"), "refused");
  EXPECT_EQ(reprinted("u8", "-1"), "refused");
  EXPECT_EQ(reprinted("u8", "1.5"), "refused");
}

}  // namespace
}  // namespace sluice::numbers
