#include "libraries/formats/tables/csv_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>
#include <span>

#include "libraries/formats/tables/decimal_mark.hpp"

namespace sluice::tables {
namespace {

std::size_t count_filled(const Cells& cells) { return cells.size() - std::ranges::count(cells, ""); }
std::size_t count_numbers(const Cells& cells) { return std::ranges::count_if(cells, is_number); }
bool has_numbers(const Record& record) { return !record.is_comment && count_numbers(record.cells) > 0; }
bool has_content(const Record& record) { return !record.is_comment && !record.cells.empty(); }

bool is_missing_value(const std::string& cell) {
  constexpr std::array marks{"NA", "N/A", "n/a", "#N/A", "<NA>", "null", "NULL", "None", "-", "--", "?"};
  return std::ranges::find(marks, cell) != marks.end();
}

/// The records above the first row. That is one of numbers, or one with a missing value below a record as wide.
std::span<const Record> above_the_rows(const std::vector<Record>& opening) {
  std::size_t widest = 0, count = 0;
  for (const Record& record : opening) {
    const std::size_t numbers = count_numbers(record.cells);
    const bool has_values = numbers > 1 || (numbers == 1 && count_filled(record.cells) == 1);
    const bool lacks_values = record.cells.size() <= widest && std::ranges::any_of(record.cells, is_missing_value);
    if (!record.is_comment && (has_values || lacks_values)) break;
    widest = record.cells.empty() ? 0 : std::max(widest, record.cells.size());
    ++count;
  }
  return {opening.data(), count};
}

/// Finds the names above the rows, in a plain record or in a comment.
class NameFinder {
 public:
  NameFinder(const std::vector<Record>& opening, char separator, const ReadOptions& options)
      : above_(above_the_rows(opening)), is_spaced_(separator == ' '), options_(options) {
    const auto last_row = std::find_if(opening.rbegin(), opening.rend(), has_numbers);
    if (last_row != opening.rend()) row_width_ = last_row->cells.size();
  }

  /// Its `line` is zero if there are none.
  Header find() const {
    Header plain = in_plain_record(), commented = in_comment();
    if (plain.line == 0 || count_wanted(commented.cells) > count_wanted(plain.cells)) return commented;
    const bool is_title = plain.line < commented.line && count_filled(plain.cells) != row_width_ &&
                          (is_spaced_ || count_filled(plain.cells) < commented.cells.size());
    return is_title ? commented : plain;
  }

 private:
  /// The widest of only names. A blank line ends a title of any width. Between spaces any title has many cells, so
  /// there the first that is as wide as the rows wins.
  Header in_plain_record() const {
    Header header;
    std::size_t best = 0;
    for (const Record& record : above_) {
      if (record.is_comment || has_numbers(record)) continue;
      const std::size_t filled = count_filled(record.cells);
      const std::size_t merit = is_spaced_ && filled > 0 && filled == row_width_ ? SIZE_MAX : filled;
      if (merit > best) header = {record.line, record.cells, true};
      best = filled == 0 ? 0 : std::max(best, merit);
    }
    return header;
  }

  /// Of those that fit the rows, the one with most of `columns`, and of equals the last.
  Header in_comment() const {
    Header header;
    for (const Record& record : above_) {
      const Cells names = record.is_comment ? names_in(record) : Cells();
      if (names.empty() || count_numbers(names) > 0) continue;
      if (count_wanted(names) >= count_wanted(header.cells)) header = {record.line, names, true};
    }
    return header;
  }

  /// None if the comment does not fit the rows. One that is written otherwise than they are may be only prose.
  Cells names_in(const Record& comment) const {
    if (!is_spaced_ && !comment.cells.empty() && comment.cells.size() >= row_width_) {
      Cells names = comment.cells;
      names[0] = trimmed(std::string_view(comment.cells[0]).substr(1));
      return names;
    }
    const bool may_be_prose = !is_spaced_ && !options_.columns.empty() && count_wanted(comment.words) == 0;
    const bool fits = comment.words.size() == row_width_ || row_width_ == 0;
    return fits && !may_be_prose ? comment.words : Cells();
  }

  std::size_t count_wanted(const Cells& names) const {
    const auto is_named = [&](const ReadOptions::Wanted& wanted) { return find_name(names, wanted.name).has_value(); };
    return std::ranges::count_if(options_.columns, is_named);
  }

  std::span<const Record> above_;
  bool is_spaced_;
  const ReadOptions& options_;
  std::size_t row_width_ = 0;
};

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

Header with_doubt_of_numbers_above(Header header, const std::vector<Record>& opening) {
  if (std::ranges::any_of(opening,
                          [&](const Record& record) { return record.line < header.line && has_numbers(record); }))
    header.doubt = fmt::format("line {} is taken for the header, and the numbers above it are left out", header.line);
  return header;
}

}  // namespace

Header find_header(const std::vector<Record>& opening, char separator, const ReadOptions& options) {
  const auto first = std::ranges::find_if(opening, has_content);
  const bool is_empty = first == opening.end();
  if (options.has_header != false) {
    const Header names = NameFinder(opening, separator, options).find();
    if (names.line != 0) return with_doubt_of_numbers_above(names, opening);
    // No row begins with an empty cell, but a header does above pandas' index.
    if (!is_empty && (options.has_header == true || (first->cells[0].empty() && counts_up(first->cells, 1))))
      return header_of_numbers(*first, options);
  }
  const bool in_doubt = !is_empty && !options.has_header && counts_up(first->cells, 0);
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
