// The layouts in which a camera hands on frames as they are.
#pragma once

#include <sluice/types.hpp>

namespace sluice::vision {

struct RawFormat {
  std::string_view name, type;
  std::string_view v4l2_code;
  bool shares_chroma = false, is_planar = false;

  /// Null for "auto".
  static const RawFormat* named(std::string_view name);
  /// "auto" too.
  static std::vector<std::string> names();

  ElementType element_type() const;
  /// The port's shape for a picture of that size. Throws InputError if it cannot have that.
  Shape shape_for(int width, int height) const;
};

}  // namespace sluice::vision
