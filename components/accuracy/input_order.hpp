// The encodings of a format of up to 64 bits, in the order of their values.
#pragma once

#include <cstdint>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::accuracy {

/// An encoding's place in that order, from 0. Negative zero is just below zero, and NaNs are beyond the infinities.
std::uint64_t key_of(const ScalarType& format, numbers::Bits encoding);
numbers::Bits encoding_of(const ScalarType& format, std::uint64_t key);

/// Consecutive keys, both ends included, and how a plot cuts them into columns.
struct InputSpan {
  std::uint64_t first = 0, last = 0;

  /// The floats from one bound to the other, or with no bounds every encoding. Throws InputError if there is none.
  static InputSpan between(const ScalarType& format, const std::vector<double>& bounds);

  /// A column holds the keys that differ only in this many low bits, so none straddles two binades unevenly.
  int shift() const;
  int column_of(std::uint64_t key) const;
  InputSpan column(int index) const;

  bool operator==(const InputSpan&) const = default;
};

}  // namespace sluice::accuracy
