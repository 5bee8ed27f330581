#include "framework/kernel/image_converter.hpp"

#include <fmt/format.h>

#include "fourth_channel_cl.hpp"
#include "libraries/numbers/opencl_types.hpp"

namespace sluice {
namespace {

/// The bits of a fourth channel that reads as 1, as one that an image lacks does.
cl_uint opaque_bits(const ImageKind& kind) {
  const ScalarType& type = kind.pixel.scalar;
  if (type.is_float()) return static_cast<cl_uint>(type.bias()) << type.mantissa_bits();
  if (!kind.normalized) return 1;
  return (1U << (type.kind == ScalarType::Kind::signed_integer ? type.bits - 1 : type.bits)) - 1;
}

cl_mem object_of(const void* handle) { return find_buffer(handle)->mem_object(); }

}  // namespace

ImageConverter::ImageConverter(OpenDevice& device, const ImageKind& kind) : context_(device.context()), kind_(kind) {
  require_image_format(context_, kind);
  if (!kind.is_widened()) return;
  const Source channel("channel", fmt::format("#define CHANNEL {}", numbers::opencl_bits_name(kind.pixel.scalar)));
  widen_.emplace(KernelCode{{channel, fourth_channel_cl}, "widen"}, Work(), device);
  narrow_.emplace(KernelCode{{channel, fourth_channel_cl}, "narrow"}, Work(), device);
}

bool ImageConverter::can_share(const Shape& shape) const {
  return can_lie_in_buffer(kind_, shape, context_.device().limits);
}

void ImageConverter::fit(PortImage& image, const Shape& shape, void* buffer) const {
  void* lies_in = can_share(shape) ? buffer : nullptr;
  if (image.handle && image.shape == shape && image.lies_in == lies_in) return;
  image = {};
  image = {make_image(context_.get(), {kind_, shape}, lies_in), shape, lies_in};
}

void* ImageConverter::four_channels(const Shape& shape) {
  if (shape.count() > four_channel_pixels_) {
    four_channels_ = make_buffer(context_.get(), shape.count() * kind_.stored_bytes());
    four_channel_pixels_ = shape.count();
  }
  return four_channels_.get();
}

void ImageConverter::to_image(Commands& commands, void* buffer, const PortImage& image) {
  if (image.lies_in != nullptr || image.shape.count() == 0) return;
  void* source = widen_ ? four_channels(image.shape) : buffer;
  const cl_uint opaque = opaque_bits(kind_);
  if (widen_) {
    widen_->launch(commands, Range(image.shape.count()),
                   std::array{memory_argument(buffer), memory_argument(source), Argument(opaque)});
  }
  commands.enqueue([&](auto... order) {
    copy_buffer_to_image({commands.queue(), false, order...}, object_of(image.handle.get()), object_of(source),
                         image.shape);
  });
}

void ImageConverter::to_buffer(Commands& commands, const PortImage& image, void* buffer) {
  if (image.lies_in != nullptr || image.shape.count() == 0) return;
  void* target = narrow_ ? four_channels(image.shape) : buffer;
  commands.enqueue([&](auto... order) {
    copy_image_to_buffer({commands.queue(), false, order...}, object_of(target), object_of(image.handle.get()),
                         image.shape);
  });
  if (narrow_)
    narrow_->launch(commands, Range(image.shape.count()), std::array{memory_argument(target), memory_argument(buffer)});
}

}  // namespace sluice
