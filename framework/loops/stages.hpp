#pragma once

#include "framework/loops/values.hpp"

namespace sluice::loops {

/// The users' files, each once, with their names and macros kept apart. After each file stands, for every value N that
/// it computes, `sluice_stageN(arguments..., result)`, which takes and gives pixels as arrays of words.
std::vector<Source> stage_sources(const Values& values, Loops loops);

}  // namespace sluice::loops
