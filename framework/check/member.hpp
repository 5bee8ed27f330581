#pragma once

#include <sluice/system.hpp>

#include "framework/component/instance.hpp"

namespace sluice {

/// A component while its system is being checked.
struct Member {
  const Section* section;
  Instance instance{};
  Graph::Node node{};
  RunInfo::Member info{};

  const Declaration& declared() const { return instance.declaration(); }
  /// "vision.toml:12: merger", with the line of `key` if the section has that, for the start of a message.
  std::string place(std::string_view key = "") const {
    const Setting* setting = section->find(key);
    const std::string& origin = setting != nullptr ? setting->origin : section->origin;
    return origin.empty() ? section->name : origin + ": " + section->name;
  }
};

using Members = std::vector<Member>;

}  // namespace sluice
