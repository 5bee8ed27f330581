#pragma once

#include "framework/kernel/compiler.hpp"

namespace sluice {

/// What in a kernel limits how Sluice may round and cut its range.
struct GroupUse {
  bool asks_size_of_range = false;
  bool declares_local_memory = false;
  bool waits_for_group = false;
  bool has_barrier = false;  ///< It waits, and at a barrier()

  /// Whether another kernel may call it, for some items only. Local memory is undefined in a kernel that is called.
  bool allows_guard() const { return !asks_size_of_range && !declares_local_memory && !waits_for_group; }
};

GroupUse group_use_of(const KernelCode& code, Compiler& compiler);

}  // namespace sluice
