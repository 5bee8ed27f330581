// Sluice's log, on standard error.
#pragma once

#include <sluice/export.h>

#include <string_view>

namespace sluice {

/// For the whole process, in place of $SPDLOG_LEVEL, and by spdlog's names:
///
///   warn    warnings alone, which is the default
///   info    also the devices chosen and why, the plan, and each program that is built or taken from the cache
///   debug   also the graph, and each step's thread, queue and waits
///   error   nothing; a run's summary still holds its warnings
///
/// `trace` equals `debug`, and `critical` and `off` equal `error`. Throws InputError for another name.
SLUICE_API void set_log_level(std::string_view level);

}  // namespace sluice
