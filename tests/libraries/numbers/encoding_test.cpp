#include <map>

#include "libraries/numbers/arithmetic.hpp"
#include "mpfr_oracle.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {
namespace {

using oracle::format_named;

std::string corner(const std::string& name, Corner wanted, bool negative = false) {
  const Format format = format_named(name);
  const auto codes = corner_encodings(format, wanted, negative);
  return codes ? to_hex(codes->first, format.bits) + ".." + to_hex(codes->last, format.bits) : "none";
}

TEST(Encoding, LargestValuesAreThoseOfTheFormatsDefinitions) {
  const std::map<std::string, double> largest{{"f16", 65504}, {"e4m3fn", 448}, {"e4m3fnuz", 240}, {"e5m2fnuz", 57344},
                                              {"e3m2fn", 28}, {"e2m3fn", 7.5}, {"e2m1fn", 6}};
  for (const auto& [name, value] : largest) {
    EXPECT_EQ(to_double(format_named(name), max_finite(format_named(name))), value) << name;
  }
}

TEST(Encoding, CornersAreTheirRangesOfCodes) {
  EXPECT_EQ(corner("f16", Corner::nan), "7C01..7FFF");
  EXPECT_EQ(corner("f16", Corner::snan), "7C01..7DFF");
  EXPECT_EQ(corner("f16", Corner::qnan, true), "FE00..FFFF");
  EXPECT_EQ(corner("f16", Corner::subnormal), "0001..03FF");
  EXPECT_EQ(corner("f16", Corner::normal, true), "8400..FBFF");
  EXPECT_EQ(corner("f32", Corner::zero, true), "80000000..80000000");
  EXPECT_EQ(corner("e4m3fn", Corner::nan, true), "FF..FF");
  EXPECT_EQ(corner("e4m3fnuz", Corner::nan), "80..80");
}

TEST(Encoding, CornersThatAFormatLacksAreAbsent) {
  EXPECT_EQ(corner("e4m3fn", Corner::inf), "none");
  EXPECT_EQ(corner("e4m3fn", Corner::snan), "none");
  EXPECT_EQ(corner("e4m3fnuz", Corner::zero, true), "none");
  EXPECT_EQ(corner("e2m1fn", Corner::nan), "none");
  EXPECT_EQ(corner("e3m1", Corner::snan), "none");
}

}  // namespace
}  // namespace sluice::numbers
