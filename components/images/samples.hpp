// What the image operations take. A *sample* is one channel of one pixel.
#pragma once

#include <sluice/component.hpp>

namespace sluice::images {

inline constexpr ScalarType u8 = scalar_type_of<std::uint8_t>(), u16 = scalar_type_of<std::uint16_t>(),
                            i16 = scalar_type_of<std::int16_t>(), f32 = scalar_type_of<float>();

/// The type with each integer as wide as its storage, so that u12 counts as u16.
ElementType as_stored(ElementType type);
/// In configure(): the input's type, which has to be up to four channels of u8, u16, i16 or f32.
ElementType usual_pixels(const InputPort& frame);
/// A rule for derive_shape(), which refuses a batch.
Shape require_image(const InputPort& frame);
/// The same for two inputs, as far as their shapes are known.
Shape require_equal_images(const InputPort& first, const InputPort& second);

/// Of an integer type of up to 32 bits.
std::int64_t least_of(ScalarType type);
std::int64_t greatest_of(ScalarType type);

/// samples.cl for samples of that type, and then `own`.
std::vector<Source> with_samples(const ElementType& type, const std::vector<Source>& own);
/// `#define` lines.
Source macros(const std::vector<std::pair<std::string, std::int64_t>>& values);

/// Refuses work of so many rounds for one work-item, if the driver would end it early.
void require_within(std::optional<std::size_t> loop_limit, std::size_t rounds, const std::string& work);

}  // namespace sluice::images
