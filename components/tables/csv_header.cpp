#include "components/tables/csv_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "components/tables/decimal_mark.hpp"

namespace sluice::tables {
namespace {

std::size_t count_filled(const Cells& cells) { return cells.size() - std::ranges::count(cells, ""); }
std::size_t count_numbers(const Cells& cells) { return std::ranges::count_if(cells, is_number); }
bool has_numbers(const Record& record) { return !record.is_comment && count_numbers(record.cells) > 0; }
bool has_content(const Record& record) { return !record.is_comment && !record.cells.empty(); }

/// Of the records above the first row of numbers, the widest of only names. A blank line ends a title of any width.
/// A comment has to be wide enough for the rows. Where spaces separate, any title has many cells, so the record that
/// is as wide as the rows wins.
const Record* find_names(const std::vector<Record>& opening, char separator) {
  const auto last_row = std::find_if(opening.rbegin(), opening.rend(), has_numbers);
  const std::size_t row_width = last_row == opening.rend() ? 0 : last_row->cells.size();
  const Record* names = nullptr;
  std::size_t best = 0;
  for (const Record& record : opening) {
    const std::size_t filled = count_filled(record.cells), numbers = count_numbers(record.cells);
    if (!record.is_comment && numbers > 0 && (numbers == filled || numbers > 1)) break;
    if (filled == 0) best = 0;
    if (filled == 0 || numbers > 0) continue;
    const bool fits_spaces = separator == ' ' && (filled == row_width || row_width == 0);
    if (record.is_comment && (separator == ' ' ? !fits_spaces : record.cells.size() < row_width)) continue;
    const std::size_t merit = fits_spaces ? SIZE_MAX : filled;
    if (merit <= best && !(names != nullptr && names->is_comment)) continue;
    names = &record;
    best = merit;
  }
  return names;
}

/// Whether the cells from `first` on are 0, 1, 2 and so on, as pandas names columns that have no names.
bool counts_up(const Cells& cells, std::size_t first) {
  for (std::size_t i = first; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i - first)) return false;
  }
  return cells.size() > first;
}

/// A record that is the header though it holds numbers. Those are names only if `columns` asks for no others.
Header header_of_numbers(const Record& record, const ReadOptions& options) {
  const auto is_named = [&](const ReadOptions::Wanted& wanted) {
    return find_name(record.cells, wanted.name).has_value();
  };
  const bool has_text = count_numbers(record.cells) < count_filled(record.cells);
  return {record.line, record.cells, has_text || std::ranges::all_of(options.columns, is_named)};
}

Header header_of_names(const std::vector<Record>& opening, const Record& names) {
  Header header{names.line, names.cells, true};
  if (std::any_of(opening.data(), &names, has_numbers))
    header.doubt = fmt::format("line {} is taken for the header, and the numbers above it are left out", names.line);
  return header;
}

/// A lone 0 is a common first row, and looks like a header only above numbers that are written otherwise.
bool looks_numbered(const std::vector<Record>& opening, const Record& first) {
  const auto has_point = [](const Record& record) {
    return has_content(record) && record.cells[0].find('.') != std::string::npos;
  };
  return counts_up(first.cells, 0) && (first.cells.size() > 1 || std::ranges::any_of(opening, has_point));
}

}  // namespace

Header find_header(const std::vector<Record>& opening, char separator, const ReadOptions& options) {
  const auto first = std::ranges::find_if(opening, has_content);
  const bool is_empty = first == opening.end();
  if (options.has_header != false) {
    if (const Record* names = find_names(opening, separator)) return header_of_names(opening, *names);
    // No row begins with an empty cell, but a header does above pandas' index.
    if (!is_empty && (options.has_header == true || (first->cells[0].empty() && counts_up(first->cells, 1))))
      return header_of_numbers(*first, options);
  }
  const bool in_doubt = !is_empty && !options.has_header && looks_numbered(opening, *first);
  if (options.columns.empty()) {
    throw InputError(is_empty   ? "it is empty"
                     : in_doubt ? fmt::format("it has no header, unless line {} is pandas' numbering of the columns; "
                                              "if so set `header` to true, else give the names as `columns`",
                                              first->line)
                                : "it has no header; add one, or give the names as `columns`");
  }
  if (!in_doubt) return {};
  return {.doubt = fmt::format("line {} is read as a row, but pandas numbers unnamed columns so in its header; set "
                               "`header` to true if it is one, else to false",
                               first->line)};
}

}  // namespace sluice::tables
