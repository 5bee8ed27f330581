// Images, which are memory objects in every mode.
#pragma once

#include <sluice/types.hpp>

#include "adapters/context.hpp"

namespace sluice {

/// What an image holds. OpenCL has no image of three channels, so such pixels get a fourth.
struct ImageKind {
  ElementType pixel{};
  bool normalized = false;  ///< Its integers read as floats from 0, or from -1, to 1

  bool is_widened() const { return pixel.channels == 3; }
  std::size_t stored_bytes() const { return pixel.scalar.bytes() * (is_widened() ? 4 : pixel.channels); }
};

/// Throws InputError if OpenCL has no such image, or the device none of that size. The shape may be unknown.
void check_image(const ImageKind& kind, const Shape& shape, const DeviceInfo& device, const DeviceLimits& limits);
/// Throws InputError if the driver lacks that format.
void require_image_format(const Context& context, const ImageKind& kind);
/// Whether such an image and a port's buffer can be the same memory.
bool can_lie_in_buffer(const ImageKind& kind, const Shape& shape, const DeviceLimits& limits);

/// In `buffer`, or else in memory of its own. An empty shape gets one pixel.
MemHandle create_image(const Context& context, const ImageKind& kind, const Shape& shape, cl_mem buffer = nullptr);

// Each takes the whole of an image of that shape, which is not empty.
void clear_image(const Order& order, cl_mem image, const Shape& shape);
void copy_image(const Order& order, cl_mem to, cl_mem from, const Shape& shape);
void copy_buffer_to_image(const Order& order, cl_mem image, cl_mem buffer, const Shape& shape);
void copy_image_to_buffer(const Order& order, cl_mem buffer, cl_mem image, const Shape& shape);

}  // namespace sluice
