// Choosing a device and a mode, among devices that are not present.
#include <set>

#include "adapters/devices.hpp"
#include "adapters/modes.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Kind = DeviceInfo::Kind;

const std::vector<DeviceInfo> node{
    {.name = "cpu-haswell", .platform = "Portable Computing Language", .kind = Kind::cpu},
    {.name = "Old Radeon", .platform = "Clover", .opencl = 11, .kind = Kind::gpu},
    {.name = "GeForce RTX 4090", .platform = "NVIDIA CUDA", .kind = Kind::gpu},
    {.name = "GeForce RTX 4090", .platform = "NVIDIA CUDA", .kind = Kind::gpu},
};

/// Picks from `node`, of which those in `unavailable` cannot be used.
std::size_t pick(
    const std::string& wanted, std::size_t turn = 0, const std::set<std::size_t>& unavailable = {},
    const Warn& warn = [](const std::string& warning) { ADD_FAILURE() << warning; }) {
  std::vector<Device> devices;
  devices.reserve(node.size());
  for (std::size_t i = 0; i < node.size(); ++i)
    devices.push_back({.info = node[i], .obstacle = unavailable.contains(i) ? "is not available" : ""});
  return select_device(devices, wanted, warn, turn);
}

TEST(Devices, AreChosenByKindIndexOrName) {
  const std::map<std::string, std::size_t> expected{{"auto", 2}, {"gpu", 1},    {"CPU", 0},    {"3", 3},
                                                    {"4090", 2}, {"radeon", 1}, {"nvidia", 2}, {"pocl", 0}};
  for (const auto& [wanted, index] : expected) EXPECT_EQ(pick(wanted), index) << wanted;
}

TEST(Devices, RanksTakeEqualGpusInTurn) {
  EXPECT_EQ(pick("auto", 1), 3);
  EXPECT_EQ(pick("auto", 2), 2);
  EXPECT_EQ(pick("2", 1), 2);
}

TEST(Devices, OnesThatCannotBeUsedArePassedOverWithAWarningUnlessNothingElseMatches) {
  std::string warning;
  const Warn note = [&](const std::string& text) { warning = text; };
  EXPECT_EQ(pick("auto", 0, {2, 3}, note), 0);
  EXPECT_EQ(warning, "GeForce RTX 4090 is not available, and is passed over");
  EXPECT_EQ(pick("auto", 0, {2}, note), 3);
  EXPECT_EQ(pick("gpu", 0, {1}, note), 2);
  EXPECT_EQ(pick("auto", 1, {3}), 2);
  EXPECT_EQ(pick("2", 0, {2}), 2);
}

TEST(Devices, AMissingOneIsRefusedWithTheList) {
  for (const char* wanted : {"4", "mali"}) {
    EXPECT_CONTAINS(error_of<InputError>([&] { pick(wanted); }), "1: Old Radeon (Clover)");
  }
}

TEST(Modes, AutoAvoidsCopiesOnlyWhereMemoryIsUnified) {
  const auto automatic = [](bool unified, std::uint64_t svm) {
    return choose_mode({.unified_memory = unified, .svm = svm}, "auto");
  };
  EXPECT_EQ(automatic(true, 0), Mode::das);
  EXPECT_EQ(automatic(true, 1), Mode::svm);
  EXPECT_EQ(automatic(true, 3), Mode::sm);
  EXPECT_EQ(automatic(false, 1), Mode::das);
  EXPECT_EQ(automatic(false, 7), Mode::das);
}

TEST(Modes, OneThatTheDeviceLacksIsRefusedWithThoseItHas) {
  EXPECT_CONTAINS(error_of<InputError>([] { choose_mode({.name = "Mali", .svm = 1}, "sm"); }),
                  "Mali lacks; it has das, svm");
}

TEST(DidYouMean, OffersANearNameOrElseAll) {
  const std::vector<std::string> known{"width", "height"};
  for (const char* typed : {"heigth", "Height", "hight", "heights"})
    EXPECT_EQ(did_you_mean(typed, known), "; did you mean 'height'?");
  EXPECT_EQ(did_you_mean("colour", known), "; the choices are width, height");
}

}  // namespace
}  // namespace sluice::test
