#pragma once

#include <memory>
#include <sluice/component.hpp>

#include "components/vectors/classes.hpp"

namespace sluice::vectors {

/// A sink for the ports `a`, `b`, `c`, `result` and `flags`. It writes their lines to its `path`, and counts their
/// classes in `tally`, which has to outlive it.
std::unique_ptr<Component> make_vector_writer(const Operation& operation, ClassTally& tally);

}  // namespace sluice::vectors
