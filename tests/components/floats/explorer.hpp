// Follows every path through a compiled program on the host, to test the solver with no kernel to build.
#pragma once

#include <set>

#include "libraries/constraints/solver/program.hpp"

namespace sluice::test {

struct Exploration {
  /// Every sample that the draws allow: the bits of each value, column after column.
  std::set<std::vector<numbers::Bits>> samples;
  std::size_t dead_ends = 0;  ///< Paths that end in a retry
};

/// For programs over a few small types.
Exploration explore(const floats::Program& program);

}  // namespace sluice::test
