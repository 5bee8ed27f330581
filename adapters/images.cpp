#include "adapters/images.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sluice {
namespace {

using Triple = std::array<std::size_t, 3>;
constexpr Triple origin{0, 0, 0};
Triple region(const Shape& shape) { return {shape.width, shape.height, 1}; }

struct ChannelType {
  ScalarType scalar;
  cl_channel_type plain, normalized;  ///< 0 where there is none
};

constexpr std::array<ChannelType, 8> channel_types{{
    {ScalarType::unsigned_integer(8), CL_UNSIGNED_INT8, CL_UNORM_INT8},
    {ScalarType::unsigned_integer(16), CL_UNSIGNED_INT16, CL_UNORM_INT16},
    {ScalarType::unsigned_integer(32), CL_UNSIGNED_INT32, 0},
    {ScalarType::signed_integer(8), CL_SIGNED_INT8, CL_SNORM_INT8},
    {ScalarType::signed_integer(16), CL_SIGNED_INT16, CL_SNORM_INT16},
    {ScalarType::signed_integer(32), CL_SIGNED_INT32, 0},
    {ScalarType::floating(5, 10), CL_HALF_FLOAT, 0},
    {ScalarType::floating(8, 23), CL_FLOAT, 0},
}};

cl_image_format format_of(const ImageKind& kind) {
  const ElementType& pixel = kind.pixel;
  const auto* type = std::ranges::find(channel_types, pixel.scalar, &ChannelType::scalar);
  if (type == channel_types.end() || pixel.channels > 4) {
    throw InputError(fmt::format("an image has 1 to 4 channels of f16, f32 or an integer of 8, 16 or 32 bits, not {}",
                                 pixel.name()));
  }
  if (kind.normalized && type->normalized == 0)
    throw InputError(fmt::format("only integers of 8 or 16 bits can be normalized, not {}", pixel.name()));
  constexpr std::array<cl_channel_order, 4> orders{CL_R, CL_RG, CL_RGBA, CL_RGBA};
  return {orders.at(pixel.channels - 1), kind.normalized ? type->normalized : type->plain};
}

}  // namespace

void check_image(const ImageKind& kind, const Shape& shape, const DeviceInfo& device, const DeviceLimits& limits) {
  const auto& [width, height] = limits.max_image_sides;
  if (width == 0) throw InputError(fmt::format("{} has no images", device.name));
  format_of(kind);
  if (shape.width <= width && shape.height <= height) return;
  throw InputError(
      fmt::format("an image of {} is over the limit of {}x{} on {}", shape.name(), width, height, device.name));
}

void require_image_format(const Context& context, const ImageKind& kind) {
  cl_uint count = 0;
  SLUICE_CALL(clGetSupportedImageFormats, context.get(), CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count);
  std::vector<cl_image_format> formats(count);
  if (count != 0) {
    SLUICE_CALL(clGetSupportedImageFormats, context.get(), CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, count,
                formats.data(), nullptr);
  }
  const cl_image_format wanted = format_of(kind);
  for (const auto& [order, type] : formats) {
    if (order == wanted.image_channel_order && type == wanted.image_channel_data_type) return;
  }
  throw InputError(fmt::format("{} has no images of {}{}", context.info().name, kind.normalized ? "normalized " : "",
                               kind.pixel.name()));
}

bool can_lie_in_buffer(const ImageKind& kind, const Shape& shape, const DeviceLimits& limits) {
  return limits.image_width_step != 0 && !kind.is_widened() && shape.count() != 0 &&
         shape.width % limits.image_width_step == 0;
}

MemHandle create_image(const Context& context, const ImageKind& kind, const Shape& shape, cl_mem buffer) {
  check_image(kind, shape, context.info(), context.device().limits);
  const cl_image_format format = format_of(kind);
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = std::max<std::size_t>(shape.width, 1);
  description.image_height = std::max<std::size_t>(shape.height, 1);
  description.image_row_pitch = buffer != nullptr ? shape.width * kind.stored_bytes() : 0;
  description.buffer = buffer;
  return MemHandle(SLUICE_CREATE(clCreateImage, context.get(), CL_MEM_READ_WRITE, &format, &description, nullptr));
}

void clear_image(const Order& order, cl_mem image, const Shape& shape) {
  static constexpr std::array<cl_uint, 4> zeros{};
  SLUICE_CALL(clEnqueueFillImage, order.queue, image, zeros.data(), origin.data(), region(shape).data(),
              order.wait_count, order.wait_for, order.done);
}

void copy_image(const Order& order, cl_mem to, cl_mem from, const Shape& shape) {
  SLUICE_CALL(clEnqueueCopyImage, order.queue, from, to, origin.data(), origin.data(), region(shape).data(),
              order.wait_count, order.wait_for, order.done);
}

void copy_buffer_to_image(const Order& order, cl_mem image, cl_mem buffer, const Shape& shape) {
  SLUICE_CALL(clEnqueueCopyBufferToImage, order.queue, buffer, image, 0, origin.data(), region(shape).data(),
              order.wait_count, order.wait_for, order.done);
}

void copy_image_to_buffer(const Order& order, cl_mem buffer, cl_mem image, const Shape& shape) {
  SLUICE_CALL(clEnqueueCopyImageToBuffer, order.queue, image, buffer, origin.data(), region(shape).data(), 0,
              order.wait_count, order.wait_for, order.done);
}

}  // namespace sluice
