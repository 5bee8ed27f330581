// If a test here fails, seeds in users' bug reports no longer replay. Mend the code, never the digests.
#include <fmt/format.h>

#include "tests/release1/pins.hpp"
#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

std::vector<Pin> pins_of(const std::string& family) {
  return read_pins(source_folder() / "tests/release1/samples" / (family + ".pins"));
}

void expect_on_host(const std::string& family, std::size_t count) {
  const std::vector<Pin> pins = pins_of(family);
  EXPECT_EQ(pins.size(), count);
  for (const Pin& pin : pins) EXPECT_EQ(digest_on_host(pin), pin.digest) << pin.name;
}

TEST(Release1Samples, OfEachSolverRule) { expect_on_host("rules", 110); }
TEST(Release1Samples, OfRandomFiles) { expect_on_host("random", 216); }
TEST(Release1Samples, OnBothSidesOfEachConstant) { expect_on_host("constants", 30); }

TEST(ExhaustiveRelease1Samples, OfAShareOfTheFilesOnTheDevice) {
  const Folder folder;
  int drawn = 0;
  for (const char* family : {"rules", "random", "constants"}) {
    for (const Pin& pin : pins_of(family)) {
      if (!pin.on_device) continue;
      folder.write("pin.sv", pin.constraints);
      const std::string command =
          fmt::format("sluice sample pin.sv -n {} --seed {} --first {} -o pin.hex", pin.count, pin.seed, pin.first);
      ASSERT_TRUE(succeeds(shell(command, folder.path()))) << pin.name;
      EXPECT_EQ(digest_of(folder.read("pin.hex")), pin.digest) << pin.name;
      ++drawn;
    }
  }
  EXPECT_EQ(drawn, 22);
}

}  // namespace
}  // namespace sluice::test
