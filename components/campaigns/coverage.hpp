// Which rows of which campaign a report stands for.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "components/campaigns/identity.hpp"

namespace sluice::campaigns {

/// The base of every kind of report.
struct Coverage {
  Campaign campaign;
  Rows planned;               ///< By all shards together
  std::vector<Rows> covered;  ///< In order, and not touching
  std::uint64_t shard_count = 1;
  std::set<std::uint64_t> shards;  ///< Those that went into this report

  /// Adds rows that come after all that are covered.
  void cover(Rows rows);
  std::uint64_t covered_count() const;

  /// The planned rows that are not covered.
  std::vector<Rows> missing() const;
  std::vector<std::uint64_t> missing_shards() const;
  /// The shell command that runs rows that are missing, or nothing.
  std::string command_for_missing(Rows rows) const;
  /// Says what is missing and how to run it. Empty if nothing is.
  std::string describe_missing() const;
};

struct NamedCoverage {
  std::string name;
  Coverage coverage;
};

/// Throws an InputError that names two parts if they overlap or belong to different campaigns.
Coverage join(std::vector<NamedCoverage> parts);

}  // namespace sluice::campaigns
