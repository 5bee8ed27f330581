// The order of the bits of linked variables. It is the order of the solutions too, and so part of the stream.
#pragma once

#include "libraries/constraints/diagrams/sums.hpp"
#include "libraries/constraints/joint/arrangement.hpp"

namespace sluice::floats::sv {

/// Whether the variables that meet in a comparison follow each other, or have their bits of equal weight side by side.
enum class Weave {
  by_estimate,  ///< Whichever promises the smaller diagram, for each such cluster
  apart,
  together,
};

Layout lay_out_bits(const Arrangement& arrangement, const std::vector<int>& variables,
                    const std::vector<const Clause*>& clauses, Weave weave, const Terms& terms);

}  // namespace sluice::floats::sv
