#include "libraries/support/digest.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace sluice::test {
namespace {

TEST(Digest, GivesThePublishedValuesOfFnv1a) {
  EXPECT_EQ(digest(""), 0xcbf29ce484222325);
  EXPECT_EQ(digest("a"), 0xaf63dc4c8601ec8c);
  EXPECT_EQ(hex_digest("foobar"), "85944171f73967e8");
}

TEST(Digest, TakesEveryByteOfAStreamAsUnsigned) {
  const std::string bytes("\xff\x00\x00\x01", 4);
  std::istringstream stream(bytes);
  EXPECT_EQ(digest(stream), 0x6961196491cc682d);
  EXPECT_EQ(digest(bytes), 0x6961196491cc682d);
}

}  // namespace
}  // namespace sluice::test
