// The quick way through CSV. It takes only what needs no error, no warning and no knowledge of other lines, so it can
// run on any thread. All else is left to the reader's general way.
#pragma once

#include <optional>
#include <string_view>

#include "libraries/formats/tables/strips.hpp"

namespace sluice::tables {

/// Whole lines that are each one row: none is blank or a comment, or has a quote.
struct PlainLines {
  std::string_view text;
  std::uint64_t count = 0;
};

/// The plain lines with which `text` begins, and no more than `most`.
PlainLines find_plain_lines(std::string_view text, char separator, std::uint64_t most);

struct PlainLayout {
  struct Cell {
    std::optional<std::size_t> value;  ///< Its place in a Row, if it is read
    ScalarType type;
  };

  std::vector<Cell> cells;  ///< Of a line
  char separator = 0;
  char decimal_mark = 0;  ///< 0 if the file has not shown it
};

/// Reads the text of PlainLines into the rows from `first_row` on, or with no strips only checks it. False if a line
/// needs the general way; some rows may be stored by then.
bool read_plain_lines(std::string_view text, const PlainLayout& layout, const Strips<std::byte>& into,
                      std::size_t first_row);

}  // namespace sluice::tables
