// What tells one campaign from another, and the commands that run parts of one.
#pragma once

#include <cstdint>
#include <map>
#include <sluice/run_info.hpp>
#include <string>
#include <vector>

namespace sluice::campaigns {

/// What is being checked, and how to run any part of it.
struct Campaign {
  /// By "component.key": all that the findings depend on, but for the choice of rows. Files stand as digests.
  std::map<std::string, std::string> settings;
  /// The start of a shell command that runs it. Empty if there is none, as for a system built in C++.
  std::string command;
  /// Each source of rows, with what to add to a sample's index to get that source's own.
  std::map<std::string, std::int64_t> sources;

  /// The campaign that the rows belong to once these changes hold.
  Campaign after(const std::vector<ChangedParameter>& changes) const;
  /// False for a report of release 1 on components with dots in their names, which it left out of `settings`.
  bool records_a_source() const;
  /// The shell command that runs just these rows and writes into `folder`, or nothing.
  std::string command_for(Rows rows, const std::string& folder) const;
  /// Likewise for one row, into `replay-INDEX`.
  std::string replay_command(std::uint64_t index) const;
};

/// The campaign of the report component `name`.
Campaign campaign_of(const RunInfo& run, const std::string& name);

/// Whether another device might give the component `name` other findings.
bool tests_the_device(const RunInfo& run, const std::string& name);

}  // namespace sluice::campaigns
