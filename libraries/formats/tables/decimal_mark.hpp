// Numbers as spreadsheets write them: 1.5 or 1,5, and perhaps with the thousands set apart.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libraries/formats/tables/table.hpp"

namespace sluice::tables {

/// As numbers::from_text, and also what Microsoft's C library prints: `-nan(ind)`, `1.#INF00` and their kin.
std::optional<Bits> read_number(const ScalarType& type, std::string_view text);

/// Reads a cell whose decimal mark is '.' or ','. The other of the two, or a space, may stand between thousands.
std::optional<Bits> read_cell(const ScalarType& type, std::string_view cell, char decimal_mark);

/// Whether a cell is a number with either mark.
bool is_number(std::string_view cell);
/// The only mark with which a cell is a number, else 0.
char telling_mark(std::string_view cell);

}  // namespace sluice::tables
