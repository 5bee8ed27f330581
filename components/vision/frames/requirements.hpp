// What the vision components ask of the frames that they are given.
#pragma once

#include <sluice/component.hpp>

namespace sluice::vision {

/// In configure().
inline void require_color(const InputPort& frame) {
  if (frame.type() != element_type_of<rgb8> && frame.type() != element_type_of<bgr8>) frame.refuse_type("rgb8 or bgr8");
}

/// In run(). An image's sides are bounded, which the kernels' 32-bit offsets rely on.
inline void require_image(const InputPort& frame) {
  if (frame.shape().is_image()) return;
  throw InputError(frame.producer() + " gives a batch of " + frame.shape().name() + " values, and '" + frame.name() +
                   "' takes images");
}

}  // namespace sluice::vision
