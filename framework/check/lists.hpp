// Ports whose length varies from frame to frame.
#pragma once

#include "framework/check/member.hpp"

namespace sluice {

/// Once the member's outputs are settled: marks those that are lists. A function of a list gives one too.
void find_lists(Members& members, std::size_t member);

/// Gives each host component a further input for the length of each list that it reads.
void add_length_inputs(Graph& graph);

}  // namespace sluice
