// What a kernel may do with its pointers and images. In doubt it may do anything, which costs a copy and never a
// result.
#pragma once

#include "libraries/opencl_c/outline.hpp"

namespace sluice::opencl_c {

struct PointerUse {
  bool loads = false;
  bool stores = false;
  /// Which elements it stores may depend on what memory holds, and not only on the range and the other arguments.
  bool stores_by_data = false;
  /// Surely every work-item touches the element that `get_global_id(0)` numbers.
  bool touches_own_element = false;
  /// Such as "read_imagef"; empty if the image is passed on.
  std::set<std::string> image_calls{};

  static PointerUse anything() { return {true, true, true}; }
  bool operator==(const PointerUse&) const = default;
};

/// For each of `pointers`, which names all the kernel's pointers and images. An element that holds an array counts as
/// loaded where that array is passed on, so trust the result only for pointers to numbers and to plain structs.
std::map<std::string, PointerUse> pointer_uses(const Outline& outline, const std::string& kernel,
                                               const std::set<std::string>& pointers);

}  // namespace sluice::opencl_c
