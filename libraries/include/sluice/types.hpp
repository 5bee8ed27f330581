// What a port carries: one array a frame, with an element type and a shape.
#pragma once

#include <sluice/export.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sluice {

/// An integer of 1 to 64 bits or a float of 4 to 128, held in the low bits of bytes() bytes.
/// A signed integer is sign-extended to fill them, and all else is padded with zeros.
struct SLUICE_API ScalarType {
  enum class Kind { unsigned_integer, signed_integer, floating };
  enum class Specials {
    ieee,
    no_infinity,    ///< NaN has all exponent and mantissa bits set: e4m3fn
    unsigned_zero,  ///< No infinity, the code of -0 is NaN, and the bias is one more: e4m3fnuz, e5m2fnuz
    none,           ///< Every code is finite: e3m2fn, e2m3fn, e2m1fn
    scale           ///< Powers of two, with no sign, zero, mantissa or infinity, and all ones for NaN: e8m0
  };

  Kind kind = Kind::unsigned_integer;
  int bits = 8;
  int exponent_bits = 0;
  Specials specials = Specials::ieee;

  static constexpr ScalarType unsigned_integer(int bits) { return {Kind::unsigned_integer, bits}; }
  static constexpr ScalarType signed_integer(int bits) { return {Kind::signed_integer, bits}; }
  static constexpr ScalarType floating(int exponent_bits, int mantissa_bits, Specials specials = Specials::ieee) {
    return {Kind::floating, 1 + exponent_bits + mantissa_bits, exponent_bits, specials};
  }
  /// Reads "u17", "i32", "f16", "bf16", "tf32", "f32", "f64", "f128", "e5m2", "e4m3fn" and their kin.
  static std::optional<ScalarType> parse(std::string_view name);

  constexpr bool is_float() const { return kind == Kind::floating; }
  constexpr int mantissa_bits() const { return specials == Specials::scale ? 0 : bits - 1 - exponent_bits; }
  // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a float has at most 15 exponent bits
  constexpr int bias() const { return (1 << (exponent_bits - 1)) - (specials == Specials::unsigned_zero ? 0 : 1); }
  constexpr std::size_t bytes() const { return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : bits <= 64 ? 8 : 16; }
  std::string name() const;

  bool operator==(const ScalarType&) const = default;
};

enum class ChannelOrder { none, rgb, bgr };

/// A pixel or a row's cell: `channels` scalars side by side, with no padding.
struct SLUICE_API ElementType {
  static constexpr int max_channels = 4096;

  ScalarType scalar{};
  int channels = 1;
  ChannelOrder order = ChannelOrder::none;

  /// Reads a scalar's name, "f32x8", or a pixel's: "gray8", "gray16", "rgb8", "bgr8", "rgba8", "rgb16" and their kin.
  static std::optional<ElementType> parse(std::string_view name);

  constexpr std::size_t bytes() const { return scalar.bytes() * static_cast<std::size_t>(channels); }
  std::string name() const;
  /// Whether a reader of this type can read `given`: the same type, or a narrower integer in the same bytes, or named
  /// channels where this type names none.
  bool accepts(const ElementType& given) const;

  bool operator==(const ElementType&) const = default;
};

/// An image, row after row with no padding, or a batch. The default value is "not known".
struct SLUICE_API Shape {
  static constexpr std::size_t max_side = 16384;
  static constexpr std::size_t max_batch = std::size_t{1} << 40;

  int rank = 0;
  std::size_t width = 0;
  std::size_t height = 0;

  static constexpr Shape image(std::size_t width, std::size_t height) { return {2, width, height}; }
  static constexpr Shape batch(std::size_t count) { return {1, count, 1}; }

  constexpr bool known() const { return rank != 0; }
  constexpr bool is_image() const { return rank == 2; }
  constexpr std::size_t count() const { return width * height; }
  /// "640x480" or "1000".
  std::string name() const;

  bool operator==(const Shape&) const = default;
};

using gray8 = std::uint8_t;
using gray16 = std::uint16_t;
template <class T>
struct Rgb {
  T r, g, b;
  bool operator==(const Rgb&) const = default;
};
template <class T>
struct Bgr {
  T b, g, r;
  bool operator==(const Bgr&) const = default;
};
template <class T>
struct Rgba {
  T r, g, b, a;
  bool operator==(const Rgba&) const = default;
};
template <class T>
struct Bgra {
  T b, g, r, a;
  bool operator==(const Bgra&) const = default;
};
using rgb8 = Rgb<std::uint8_t>;
using bgr8 = Bgr<std::uint8_t>;
using rgba8 = Rgba<std::uint8_t>;
using bgra8 = Bgra<std::uint8_t>;
using rgb16 = Rgb<std::uint16_t>;
using bgr16 = Bgr<std::uint16_t>;
using rgba16 = Rgba<std::uint16_t>;
using bgra16 = Bgra<std::uint16_t>;

template <class T>
constexpr ScalarType scalar_type_of() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "a port holds numbers or pixels");
  constexpr int bits = 8 * sizeof(T);
  if (std::is_floating_point_v<T>) return bits == 32 ? ScalarType::floating(8, 23) : ScalarType::floating(11, 52);
  return std::is_signed_v<T> ? ScalarType::signed_integer(bits) : ScalarType::unsigned_integer(bits);
}

template <class T>
inline constexpr ElementType element_type_of{scalar_type_of<T>()};
template <class T>
inline constexpr ElementType element_type_of<Rgb<T>>{scalar_type_of<T>(), 3, ChannelOrder::rgb};
template <class T>
inline constexpr ElementType element_type_of<Bgr<T>>{scalar_type_of<T>(), 3, ChannelOrder::bgr};
template <class T>
inline constexpr ElementType element_type_of<Rgba<T>>{scalar_type_of<T>(), 4, ChannelOrder::rgb};
template <class T>
inline constexpr ElementType element_type_of<Bgra<T>>{scalar_type_of<T>(), 4, ChannelOrder::bgr};

/// One port's value for one frame, in memory of its own.
struct Array {
  ElementType type{};
  Shape shape{};
  std::vector<std::byte> bytes{};

  template <class T>
  static Array of(const std::vector<T>& values, Shape shape, ElementType type) {
    const auto raw = std::as_bytes(std::span(values));
    return {type, shape, {raw.begin(), raw.end()}};
  }
  template <class T>
  static Array of(const std::vector<T>& values, Shape shape) {
    return of(values, shape, element_type_of<T>);
  }
  template <class T>
  std::vector<T> values() const {
    std::vector<T> copy(bytes.size() / sizeof(T));
    if (!copy.empty()) std::memcpy(copy.data(), bytes.data(), copy.size() * sizeof(T));
    return copy;
  }

  bool operator==(const Array&) const = default;
};

/// What travels with a frame from the sources to the sinks.
struct FrameInfo {
  std::uint64_t index = 0;        ///< As the sources count; dropped frames leave gaps
  std::uint64_t first_index = 0;  ///< In a system of rows, the index of the batch's first row
  std::int64_t timestamp_ns = 0;  ///< As a source stamped it, else the steady clock when the frame was read
  std::uint64_t tag = 0;          ///< The caller's own
};

}  // namespace sluice
