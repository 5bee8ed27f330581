// The header of NumPy's .npy format.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <sluice/types.hpp>
#include <span>
#include <string>
#include <vector>

namespace sluice::npy {

/// A field of a structured array, or the one unnamed field of a plain array.
struct Field {
  std::string name;
  std::optional<ScalarType> scalar;    ///< None for padding, text, and whatever else is no integer or float
  std::vector<std::uint64_t> shape{};  ///< Of a field that is itself an array

  // As read from a header.
  std::string dtype{};
  std::uint64_t item_bytes = 0;
  bool big_endian = false;

  std::uint64_t items() const;
  /// Bytes with no type, which is how ml_dtypes saves most of its formats.
  bool is_raw() const { return dtype.find('V') == 1; }
};

struct Header {
  std::vector<Field> fields;
  std::vector<std::uint64_t> shape;
  bool fortran_order = false;

  bool structured() const { return fields.size() != 1 || !fields[0].name.empty(); }
};

/// Leaves `in` at the first byte of the data. Throws an InputError that gives the cause but not the file.
/// The data's size is known to fit 63 bits.
Header read_header(std::istream& in);

/// Reverses the bytes of each item, for a big-endian field.
void swap_bytes(std::span<std::byte> items, std::size_t item_bytes);

/// Formats that NumPy lacks are described as their bits. The length does not depend on shape[0], so a writer can put
/// the final count over the first header.
std::string write_header(const Header& header);

}  // namespace sluice::npy
