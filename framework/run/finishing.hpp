#pragma once

#include "framework/run/job.hpp"
#include "framework/run/recorder.hpp"

namespace sluice {

/// Calls each component's finish(), and gives the run's files their names. If the run has failed or fails here, it
/// keeps what was done under partial names, and throws the first failure with those in its message.
void finish_components(const Job& job, Recorder& recorder, std::exception_ptr failure, Summary& summary);

}  // namespace sluice
