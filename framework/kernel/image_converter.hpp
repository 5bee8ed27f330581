#pragma once

#include "framework/api/buffers.hpp"
#include "framework/kernel/built_kernel.hpp"

namespace sluice {

/// An image, and what it was made for.
struct PortImage {
  BufferHandle handle{};
  Shape shape{};
  void* lies_in = nullptr;  ///< The buffer whose memory it has, if any
};

/// Moves one port's frames between a buffer and an image. Its commands all go on one queue at a time.
class ImageConverter {
 public:
  /// Throws InputError if the device has no such images.
  ImageConverter(OpenDevice& device, const ImageKind& kind);

  /// Whether an image of that shape needs no memory of its own.
  bool can_share(const Shape& shape) const;
  /// Makes the image anew, unless it has that shape and memory. It lies in `buffer` if it can, and that is not null.
  void fit(PortImage& image, const Shape& shape, void* buffer) const;

  /// These do nothing for an image that lies in the buffer.
  void to_image(Commands& commands, void* buffer, const PortImage& image);
  void to_buffer(Commands& commands, const PortImage& image, void* buffer);

 private:
  void* four_channels(const Shape& shape);

  const Context& context_;
  ImageKind kind_;
  std::optional<BuiltKernel> widen_, narrow_;
  BufferHandle four_channels_;
  std::size_t four_channel_pixels_ = 0;
};

}  // namespace sluice
