// CSV as programs and spreadsheets save it. The separator, the header and the decimal mark are told from the opening.
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>
#include <sluice/error.hpp>
#include <sluice/in_order.hpp>
#include <sstream>

#include "libraries/formats/tables/csv_header.hpp"
#include "libraries/formats/tables/csv_plain.hpp"
#include "libraries/formats/tables/csv_separator.hpp"
#include "libraries/formats/tables/decimal_mark.hpp"

namespace sluice::tables {
namespace {

/// A column of the file: one cell of a record, or the cells x[0], x[1] and so on.
struct Span {
  std::size_t first;
  int count;
};

std::string name_in(const std::string& cell) {
  return cell.starts_with('\'') && is_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

/// Otherwise a line that begins with "# " may be one of the rows.
bool rows_begin_with_numbers(const std::vector<Record>& records) {
  bool has_row = false;
  for (const Record& record : records) {
    if (record.is_comment || record.cells.empty()) continue;
    if (!is_number(record.cells[0])) return false;
    has_row = true;
  }
  return has_row;
}

class CsvReader : public Reader {
 public:
  CsvReader(std::istream& in, const ReadOptions& options)
      : lines_(in), doubts_spaces_(options.separator == 0), chunks_(options.threads) {
    const Separator separator = find_separator(lines_, options);
    separator_ = separator.character;
    std::vector<Record> opening = read_opening();
    const Header header = find_header(opening, separator_, options);
    for (const std::string& doubt : {separator.doubt, header.doubt}) {
      if (!doubt.empty()) warn(doubt);
    }
    header_line_ = std::max(header_line_, header.line);
    std::erase_if(opening, [&](const Record& record) { return record.line <= header_line_; });
    skips_comments_ = separator_ == ' ' || rows_begin_with_numbers(opening);
    if (skips_comments_) std::erase_if(opening, [](const Record& record) { return record.is_comment; });
    if (header.gives_names) {
      take_named_columns(header.cells, opening, options);
    } else {
      take_columns_in_order(header, options);
    }
    decimal_mark_ = options.decimal_mark != 0 ? options.decimal_mark : find_decimal_mark(opening);
    plain_layout_ = find_plain_layout();
    CsvReader::rewind();
  }

  std::uint64_t count_rows() override {
    const std::uint64_t count = pass_rows(std::numeric_limits<std::uint64_t>::max());
    rewind();
    return count;
  }

  void skip(std::uint64_t rows) override { pass_rows(rows); }

  std::uint64_t read(std::uint64_t rows, const Strips<std::byte>& into) override {
    if (!plain_layout_) return Reader::read(rows, into);
    try {
      return read_in_chunks(rows, *plain_layout_, into);
    } catch (...) {
      chunks_.drain();  // They write to the caller's memory.
      throw;
    }
  }

 private:
  struct Value {
    std::size_t column, cell;
  };

  /// Plain lines on their way through a task.
  struct Chunk {
    std::string text;
    std::uint64_t lines_above, first_row;
    bool is_read = false;
  };

  PlainLines take_plain_lines(std::uint64_t most) {
    const PlainLines plain = find_plain_lines(lines_.ahead(), separator_, most);
    lines_.pass(plain.text.size(), plain.count);
    return plain;
  }

  std::uint64_t pass_rows(std::uint64_t rows) {
    std::uint64_t done = 0;
    while (done < rows) {
      const std::uint64_t plain = take_plain_lines(rows - done).count;
      if (plain == 0 && !find_row()) break;
      done += std::max<std::uint64_t>(plain, 1);
    }
    return done;
  }

  /// Only this thread warns and refuses, and in the file's order, so the number of threads changes no message.
  std::uint64_t read_in_chunks(std::uint64_t rows, const PlainLayout& layout, const Strips<std::byte>& into) {
    Row row(values_.size());
    std::uint64_t done = 0;
    while (done < rows) {
      const std::uint64_t lines_above = lines_.number();
      if (const PlainLines plain = take_plain_lines(rows - done); plain.count > 0) {
        start_chunk({std::string(plain.text), lines_above, done}, layout, into);
        done += plain.count;
      } else {
        while (!chunks_.empty()) finish_chunk(chunks_.take(), into);
        if (!next(row)) break;
        store_row(into, done++, row);
      }
    }
    while (!chunks_.empty()) finish_chunk(chunks_.take(), into);
    return done;
  }

  void start_chunk(Chunk chunk, const PlainLayout& layout, const Strips<std::byte>& into) {
    constexpr std::size_t bytes_worth_a_thread = 1 << 13;
    const bool is_small = chunk.text.size() < bytes_worth_a_thread;
    auto task = [chunk = std::move(chunk), &layout, &into]() mutable {
      chunk.is_read = read_plain_lines(chunk.text, layout, into, chunk.first_row);
      return std::move(chunk);
    };
    if (is_small && chunks_.empty()) return finish_chunk(task(), into);
    if (!chunks_.has_room()) finish_chunk(chunks_.take(), into);
    chunks_.add(std::move(task));
  }

  /// Reads it in the general way, if the quick one gave up.
  void finish_chunk(const Chunk& chunk, const Strips<std::byte>& into) {
    if (chunk.is_read) return;
    std::istringstream text(chunk.text);
    Lines lines(text, chunk.lines_above);
    Row row(values_.size());
    for (std::uint64_t index = chunk.first_row; lines.next(); ++index) {
      split_record(lines, separator_, cells_);
      read_cells(lines, row);
      store_row(into, index, row);
    }
  }

  /// Nothing if a cell is read twice, or if a `sep=` line names what may be part of a number.
  std::optional<PlainLayout> find_plain_layout() const {
    if (std::string_view(",;|\t ").find(separator_) == std::string_view::npos) return std::nullopt;
    PlainLayout layout{std::vector<PlainLayout::Cell>(width_), separator_, decimal_mark_};
    for (std::size_t i = 0; i < values_.size(); ++i) {
      PlainLayout::Cell& cell = layout.cells[values_[i].cell];
      if (cell.value) return std::nullopt;
      cell = {i, columns()[values_[i].column].type.scalar};
    }
    return layout;
  }

  void rewind() override {
    lines_.rewind();
    while (lines_.number() < header_line_ && lines_.next()) {
    }
  }

  bool find_row() override {
    while (lines_.next()) {
      const std::string& text = lines_.text();
      if (skips_comments_ && is_comment(text)) continue;
      // Only quotes make it take the cells to know where a record ends, and whether it is empty.
      is_split_ = text.find('"') != std::string::npos;
      if (is_split_) split_record(lines_, separator_, cells_);
      const auto is_filler = [this](char c) { return c == separator_ || c == ' ' || c == '\t'; };
      if (is_split_ ? !cells_.empty() : !std::ranges::all_of(text, is_filler)) {
        return true;
      }
      // In a table of one column, even a blank line may be a missing value.
      if (is_split_ || width_ == 1 || text.find(separator_) != std::string::npos) warn_of_empty_row(lines_.number());
    }
    return false;
  }

  void warn_of_empty_row(std::uint64_t line) {
    constexpr std::size_t most_named = 3;
    if (empty_rows_.size() < most_named) empty_rows_.insert(line);
    warn(!empty_rows_.contains(line)
             ? "later lines have no values too, and are passed over"
             : fmt::format("line {} has no values, and is passed over; if pandas wrote a row of NaN so, save it with "
                           "na_rep='nan'",
                           line));
  }

  void read_row(Row& row) override {
    if (!is_split_) split_record(lines_, separator_, cells_);
    read_cells(lines_, row);
  }

  /// `cells_` are those of the line that `lines` is at.
  void read_cells(const Lines& lines, Row& row) {
    // Between spaces, nothing shows which value is missing.
    if (cells_.size() > width_ || (separator_ == ' ' && cells_.size() < width_)) {
      lines.refuse(fmt::format("there are {} values for {} columns{}", cells_.size(), width_,
                               separator_ == ' ' && doubts_spaces_
                                   ? "; name every column, an index too, or set `separator` if it is not a space"
                                   : ""));
    }
    cells_.resize(width_);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string& cell = cells_[values_[i].cell];
      const Column& column = columns()[values_[i].column];
      row[i] = read_value(lines, column, cell);
      if (doubts_spaces_ && cell.find(' ') != std::string::npos) doubt_spaces(lines.number(), column, cell);
    }
  }

  /// Spaces within a number set its thousands apart, unless they were meant to separate columns.
  void doubt_spaces(std::uint64_t line, const Column& column, const std::string& cell) {
    const bool is_plainly_one_cell = width_ > 1 && separator_ != ',' && column.name.find(' ') == std::string::npos;
    if (separator_ == ' ' || is_plainly_one_cell) return;
    warn(fmt::format(R"(line {}: {} is read as one number; set `separator` to " " if it is several, else to "{}")",
                     line, shown(cell), separator_ == '\t' ? "\\t" : std::string(1, separator_)));
    doubts_spaces_ = false;
  }

  Record read_record() {
    split_record(lines_, separator_, cells_);
    return {lines_.number(), cells_};
  }

  Record read_comment() {
    const std::string text = lines_.text();
    Record comment{lines_.number(), {}, true, words_of_comment(text)};
    // A stray quote in a comment opens no cell.
    if (std::ranges::count(text, '"') % 2 == 0) comment.cells = read_record().cells;
    return comment;
  }

  std::vector<Record> read_opening() {
    lines_.rewind();
    std::vector<Record> opening;
    for (std::size_t bytes = 0; opening.size() < opening_lines && bytes < opening_bytes && lines_.next();) {
      bytes += lines_.text().size();
      if (names_separator(lines_)) {
        header_line_ = 1;
        continue;
      }
      opening.push_back(is_comment(lines_.text()) ? read_comment() : read_record());
    }
    return opening;
  }

  /// With no header, or with one that only numbers the columns, after an index that has no name.
  void take_columns_in_order(const Header& header, const ReadOptions& options) {
    width_ = !header.cells.empty() && header.cells[0].empty() ? 1 : 0;
    for (const auto& [name, type] : options.columns) {
      const ElementType element = type.value_or(ElementType{options.format});
      take_column(name, element, width_);
      width_ += element.channels;
    }
  }

  void take_named_columns(const Cells& header, const std::vector<Record>& rows, const ReadOptions& options) {
    width_ = header.size();
    std::vector<std::string> names;
    std::vector<Span> spans;
    for (std::size_t cell = 0; cell < header.size(); ++cell) {
      const std::string name = name_in(header[cell]);
      if (!names.empty() && name == fmt::format("{}[{}]", names.back(), spans.back().count)) {
        ++spans.back().count;
      } else if (!name.empty()) {
        names.push_back(name.ends_with("[0]") ? name.substr(0, name.size() - 3) : name);
        spans.push_back({cell, 1});
      }
    }
    for (const auto& [name, type] : options.columns) {
      if (!find_name(names, name)) {
        throw InputError(fmt::format("its header, line {}, has no column {}{} (with no header, set `header` to false)",
                                     header_line_, shown(name), did_you_mean(name, names)));
      }
      const Span span = spans.at(require_name(names, name));
      require_width({name, type}, span.count);
      take_column(name, {type ? type->scalar : options.format, span.count}, span.first);
    }
    if (options.columns.empty()) take_numeric_columns(names, spans, rows, options.format);
  }

  void take_numeric_columns(const std::vector<std::string>& names, const std::vector<Span>& spans,
                            const std::vector<Record>& rows, const ScalarType& format) {
    std::multiset<std::string> folded;
    for (const std::string& name : names) folded.insert(lower_case(name));
    const bool has_rows = std::ranges::any_of(rows, [](const Record& row) { return !row.cells.empty(); });
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::size_t cell = spans[i].first;
      const auto has_number = [&](const Record& row) { return cell < row.cells.size() && is_number(row.cells[cell]); };
      if (has_rows && std::ranges::none_of(rows, has_number)) {
        leave_out(names[i]);
      } else {
        const std::string lower = lower_case(names[i]);
        take_column(folded.count(lower) == 1 ? lower : names[i], {format, spans[i].count}, cell);
      }
    }
  }

  void take_column(const std::string& name, ElementType type, std::size_t first_cell) {
    add_column(name, type);
    for (int i = 0; i < type.channels; ++i) values_.push_back({columns().size() - 1, first_cell + i});
  }

  char find_decimal_mark(const std::vector<Record>& rows) const {
    for (const Record& row : rows) {
      for (const Value& value : values_) {
        const char mark = value.cell < row.cells.size() ? telling_mark(row.cells[value.cell]) : '\0';
        if (mark != 0) return mark;
      }
    }
    return 0;
  }

  Bits read_value(const Lines& lines, const Column& column, const std::string& cell) const {
    const auto refuse = [&](const std::string& cause) {
      lines.refuse(fmt::format("column {}: {}", shown(column.name), cause));
    };
    if (cell.empty()) refuse("the value is missing");
    if (may_be_bits(column.type.scalar, cell)) refuse(shown(cell) + bits_or_value);
    if (decimal_mark_ == 0 && cell.find(',') != std::string::npos && is_number(cell)) {
      refuse(shown(cell) + R"( has a comma that may be a decimal mark; set `decimal` to "," if it is, else to ".")");
    }
    const char mark = decimal_mark_ != 0 ? decimal_mark_ : '.';
    const auto value = read_cell(column.type.scalar, cell, mark);
    if (!value) {
      const bool other_mark = telling_mark(cell) != 0 && telling_mark(cell) != mark;
      refuse(other_mark ? fmt::format("{} lacks the decimal mark of the rest, which is '{}'", shown(cell), mark)
                        : fmt::format("{} is not a number of type {}", shown(cell), column.type.scalar.name()));
    }
    return value.value_or(0);
  }

  Lines lines_;
  char separator_ = 0;
  bool doubts_spaces_;
  bool skips_comments_ = false;
  char decimal_mark_ = 0;
  std::uint64_t header_line_ = 0;
  std::size_t width_ = 0;
  std::vector<Value> values_;
  std::set<std::uint64_t> empty_rows_;  ///< The lines that warnings name
  Cells cells_;
  bool is_split_ = false;  ///< Whether `cells_` are those of the row at hand
  std::optional<PlainLayout> plain_layout_;
  InOrder<Chunk> chunks_;
};

}  // namespace

std::unique_ptr<Reader> make_csv_reader(std::istream& in, const ReadOptions& options) {
  return std::make_unique<CsvReader>(in, options);
}

}  // namespace sluice::tables
