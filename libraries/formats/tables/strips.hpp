// Rows as ports hold them: an array for each column.
#pragma once

#include <cstring>

#include "libraries/formats/tables/table.hpp"

namespace sluice::tables {

/// Where one value of a row is, for every row. `Byte` is std::byte, or const to only read.
template <class Byte>
struct Strip {
  ScalarType type;
  Byte* first;
  std::size_t stride;

  Bits load(std::size_t row) const {
    if (type == numbers::f32_type) return load_word<std::uint32_t>(row);
    if (type == numbers::f64_type) return load_word<std::uint64_t>(row);
    return numbers::load(type, first + row * stride);
  }

  void store(std::size_t row, Bits value) const {
    if (type.bits == 32) return store_word(row, static_cast<std::uint32_t>(value));
    if (type.bits == 64) return store_word(row, static_cast<std::uint64_t>(value));
    numbers::store(type, value, first + row * stride);
  }

 private:
  // A copy of a known size is one instruction, and the common types are worth that.
  template <class Word>
  Word load_word(std::size_t row) const {
    Word word = 0;
    std::memcpy(&word, first + row * stride, sizeof word);
    return word;
  }

  template <class Word>
  void store_word(std::size_t row, Word word) const {
    std::memcpy(first + row * stride, &word, sizeof word);
  }
};

/// A strip for each value of a Row.
template <class Byte>
using Strips = std::vector<Strip<Byte>>;

template <class Byte>
void add_strips(Strips<Byte>& strips, const ElementType& column, Byte* array) {
  for (int channel = 0; channel < column.channels; ++channel) {
    strips.push_back({column.scalar, array + channel * column.scalar.bytes(), column.bytes()});
  }
}

inline void load_row(const Strips<const std::byte>& strips, std::size_t index, Row& row) {
  for (std::size_t i = 0; i < strips.size(); ++i) row[i] = strips[i].load(index);
}

inline void store_row(const Strips<std::byte>& strips, std::size_t index, const Row& row) {
  for (std::size_t i = 0; i < strips.size(); ++i) strips[i].store(index, row[i]);
}

}  // namespace sluice::tables
