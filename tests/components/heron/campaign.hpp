#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {

using nlohmann::json;

/// Runs commands in an empty folder.
class Campaign : public testing::Test {
 protected:
  Outcome attempt(const std::string& command) const { return shell(command, folder.path()); }
  Outcome run(const std::string& command) const {
    Outcome outcome = attempt(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.err;
    return outcome;
  }
  json report(const std::string& name = "heron.json") const { return json::parse(folder.read(name)); }
  json report_of(const std::string& command) const {
    run(command);
    return report();
  }

  /// Runs a case's own command, from another folder, and expects that case alone.
  void expect_replay(const json& found) const {
    run(fmt::format("mkdir -p elsewhere && cd elsewhere && {}", found.at("replay").get<std::string>()));
    const json again = report(fmt::format("elsewhere/replay-{}/heron.json", found.at("index").dump()));
    EXPECT_EQ(again.at("covers"), json::array({{{"first", found.at("index")}, {"count", 1}}}));
    EXPECT_EQ(std::ranges::count(again.at("worst"), found), 1) << found << again.at("worst");
  }

  const Folder folder;
  const std::uint64_t count = small() ? 400 : 200'000;
  const std::string needles = fmt::format("sluice run $SOURCE/examples/heron.toml --set triangles.count={}", count);
};
using ExhaustiveCampaign = Campaign;

}  // namespace sluice::test
