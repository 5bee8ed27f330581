// What reading and writing tables share.
#pragma once

#include <sluice/types.hpp>
#include <string>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::tables {

using numbers::Bits;

enum class FileKind { csv, jsonl, hex, npy };

/// With more than one channel, it holds an array in each row.
struct Column {
  std::string name;
  ElementType type;
};

/// The values of all columns, in order, arrays spread out. Signed integers are sign-extended.
using Row = std::vector<Bits>;

/// The column that says how much of an array each row uses.
inline std::string size_column(const std::string& array) { return array + "_size"; }

inline std::size_t values_in_row(const std::vector<Column>& columns) {
  std::size_t count = 0;
  for (const Column& column : columns) count += column.type.channels;
  return count;
}

/// Whether a spreadsheet would run this cell. Such a column name is written with an apostrophe in front.
inline bool is_formula(std::string_view cell) { return cell.find_first_of("=+-@") == 0; }

}  // namespace sluice::tables
