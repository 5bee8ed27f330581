#pragma once

#include <set>
#include <sluice/system.hpp>

#include "framework/component/instance.hpp"
#include "framework/system/keys.hpp"

namespace sluice {

/// A component while its system is being checked.
struct Member {
  const Section* section;
  Instance instance{};
  Graph::Node node{};
  RunInfo::Member info{};
  std::set<std::string> takes_latest{};  ///< Those of its inputs that say so

  const Declaration& declared() const { return instance.declaration(); }
  std::string place(std::string_view key = "") const { return place_of(*section, key); }
};

using Members = std::vector<Member>;

}  // namespace sluice
