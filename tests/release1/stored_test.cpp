// What release 1 wrote: Heron reports, which users keep and merge, and the JSON keys that their scripts read.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

class Release1Report : public testing::TestWithParam<std::string> {
 protected:
  Release1Report() { fs::copy(source_folder() / "tests/release1/campaigns", folder.path()); }

  /// Runs a command, with {0} for the campaign, and expects the stored report in new/. That names the folder
  /// /campaigns in its commands.
  void expect_stored_report(const std::string& command) const {
    const std::string& name = GetParam();
    ASSERT_TRUE(succeeds(shell(fmt::format(fmt::runtime(command), name), folder.path())));
    EXPECT_EQ(shell(fmt::format(R"(sed "s|$(pwd -P)|/campaigns|" new/{}.json)", name), folder.path()).out,
              folder.read(name + ".json"));
  }

  const Folder folder;
};

TEST_P(Release1Report, OpensWhole) { expect_stored_report("sluice merge {0}.json -o new/{0}.json"); }
TEST_P(Release1Report, IsWrittenAgainByteForByte) { expect_stored_report("sluice run {0}.toml --out new"); }
TEST_P(Release1Report, OfAShardMergesWithANewOne) {
  expect_stored_report(
      "sluice run {0}.toml --shard 1/2 && sluice merge {0}.0-of-2.json {0}.1-of-2.json -o new/{0}.json");
}
INSTANTIATE_TEST_SUITE_P(, Release1Report, testing::Values("drawn", "table"));

/// Adds a line such as ".adapters[].name string" for each value within `json`.
void list_keys(const nlohmann::json& json, const std::string& path, std::set<std::string>& keys) {
  keys.insert(path + " " + json.type_name());
  if (!json.is_structured()) return;
  for (const auto& item : json.items())
    list_keys(item.value(), path + (json.is_array() ? "[]" : "." + item.key()), keys);
}

void expect_keys(const std::string& list, const std::string& command) {
  const Folder folder;
  const Outcome outcome = shell(command, folder.path());
  ASSERT_TRUE(succeeds(outcome));
  std::set<std::string> keys;
  list_keys(nlohmann::json::parse(outcome.out), "", keys);
  std::istringstream stored(read_file(source_folder() / "tests/release1/json_keys" / list));
  for (std::string key; std::getline(stored, key);) EXPECT_TRUE(keys.contains(key)) << list << ": " << key;
}

TEST(Release1Json, OfDevicesKeepsItsKeys) { expect_keys("devices.txt", "sluice devices --json"); }

TEST(Release1Json, OfAPlanARunAndItsTargetsKeepsItsKeys) {
  if (!fs::exists(build_folder() / "lib/libsluice_opencv.so")) GTEST_SKIP() << "needs the OpenCV module";
  const std::string system = "\"$SOURCE/apps/vision/synthetic.toml\" --memory svm --json";
  expect_keys("plan.txt", "sluice plan " + system);
  expect_keys("run.txt", "sluice run --frames 3 " + system);
  expect_keys("buoys.txt", "sluice run --frames 3 " + system + " >&2 && echo \"[$(paste -sd, buoys.jsonl)]\"");
}

}  // namespace
}  // namespace sluice::test
