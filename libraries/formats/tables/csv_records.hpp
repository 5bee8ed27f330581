// Cuts CSV into records and cells.
#pragma once

#include <vector>

#include "libraries/formats/tables/lines.hpp"

namespace sluice::tables {

/// A file's layout is told from its opening, which ends after this many lines, or once it has this many bytes.
inline constexpr std::size_t opening_lines = 1000, opening_bytes = 1 << 18;

using Cells = std::vector<std::string>;

/// The record that begins at the line at hand, less the empty cells at its end. A quoted cell may take further lines.
/// A space as the separator stands for any run of spaces and tabs.
void split_record(Lines& lines, char separator, Cells& cells);

/// Whether a line begins as numpy.savetxt's comments and its header do.
bool is_comment(std::string_view line);
/// Whether this is a first line such as `sep=;`.
bool names_separator(const Lines& lines);

Cells words_of(std::string_view text, std::string_view separators);
/// A comment that is a header may separate its names otherwise than the rows do, and may begin like `# columns:`.
Cells words_of_comment(std::string_view line);

}  // namespace sluice::tables
