// Finds what earlier slots have to meet so that later ones have a value.
#pragma once

#include "libraries/constraints/solver/analysis.hpp"

namespace sluice::floats {

/// Adds such rules to the analysis, from the last slot to the first. False if the constraints contradict each other.
[[nodiscard]] bool look_ahead(Model& model, Analysis& analysis);

}  // namespace sluice::floats
