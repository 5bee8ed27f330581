#include "libraries/formats/tables/csv_plain.hpp"

#include <bit>
#include <charconv>
#include <cmath>

#include "libraries/formats/tables/decimal_mark.hpp"
#include "libraries/formats/tables/lines.hpp"
#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {
namespace {

/// 1 if `byte` keeps its line from being plain. It has no branches, so that a loop over it becomes vector code.
std::uint8_t is_unusual(std::uint8_t before, std::uint8_t byte, std::uint8_t separator) {
  const auto bit = [](bool condition) { return static_cast<std::uint8_t>(condition); };
  const std::uint8_t may_begin_no_row = bit(byte <= '#') | bit(byte == separator);
  const std::uint8_t ends_lone_return = bit(before == '\r') & bit(byte != '\n');
  return bit(byte == '"') | bit(byte == 0) | ends_lone_return | (bit(before == '\n') & may_begin_no_row);
}

/// Goes through plain lines, cell by cell. They end in a newline, which stops every loop here.
class Cursor {
 public:
  Cursor(std::string_view text, const PlainLayout& layout)
      : at_(text.data()),
        end_(text.data() + text.size()),
        separator_(layout.separator),
        decimal_mark_(layout.decimal_mark) {}

  bool is_at_end() const { return at_ == end_; }

  bool take(char wanted) {
    if (*at_ != wanted) return false;
    ++at_;
    return true;
  }

  bool pass_cell() {
    const std::string_view cell = take_cell();
    // Between spaces, an empty cell is no cell, and a tab makes two.
    return separator_ != ' ' || (!cell.empty() && cell.find('\t') == cell.npos);
  }

  bool check_cell(const ScalarType& type) {
    return (type.is_float() && decimal_mark_ != ',' && pass_decimal()) || take_any_number(type);
  }

  bool store_cell(const Strip<std::byte>& strip, std::size_t row) {
    if (decimal_mark_ != ',') {
      if (strip.type == numbers::f32_type && store_decimal<float, std::uint32_t>(strip, row)) return true;
      if (strip.type == numbers::f64_type && store_decimal<double, std::uint64_t>(strip, row)) return true;
    }
    const std::optional<Bits> value = take_any_number(strip.type);
    if (value) strip.store(row, *value);
    return value.has_value();
  }

 private:
  bool ends_cell(char c) const { return c == separator_ || c == '\n' || c == '\r'; }

  std::string_view take_cell() {
    const char* start = at_;
    while (!ends_cell(*at_)) ++at_;
    return {start, at_};
  }

  /// Passes a cell such as `-1.5` or `2e-07`. Every float format takes those, so the value is not needed.
  bool pass_decimal() {
    const char* next = at_ + (*at_ == '-' ? 1 : 0);
    const auto pass_digits = [&next] {
      const char* start = next;
      while (*next >= '0' && *next <= '9') ++next;
      return next != start;
    };
    if (!pass_digits()) return false;
    if (*next == '.') {
      ++next;
      pass_digits();
    }
    if (*next == 'e') {
      next += next[1] == '-' || next[1] == '+' ? 2 : 1;
      if (!pass_digits()) return false;
    }
    if (!ends_cell(*next)) return false;
    at_ = next;
    return true;
  }

  template <class Float, class Word>
  bool store_decimal(const Strip<std::byte>& strip, std::size_t row) {
    Float value = 0;
    const auto [next, error] = std::from_chars(at_, end_, value);
    if (error != std::errc{} || !std::isfinite(value) || !ends_cell(*next)) return false;
    strip.store(row, std::bit_cast<Word>(value));
    at_ = next;
    return true;
  }

  std::optional<Bits> take_any_number(const ScalarType& type) {
    const std::string_view cell = trimmed(take_cell());
    const bool is_in_doubt = cell.find(' ') != cell.npos || (decimal_mark_ == 0 && cell.find(',') != cell.npos);
    if (cell.empty() || is_in_doubt || may_be_bits(type, cell)) return std::nullopt;
    return read_cell(type, cell, decimal_mark_ != 0 ? decimal_mark_ : '.');
  }

  const char *at_, *end_;
  char separator_, decimal_mark_;
};

}  // namespace

PlainLines find_plain_lines(std::string_view text, char separator, std::uint64_t most) {
  if (text.empty() || is_unusual('\n', text[0], separator) != 0) return {};
  std::uint64_t count = 0;
  std::size_t at = 1;
  // First by pieces whose newlines one byte can count, then byte by byte to find the very end.
  constexpr std::size_t piece = 240;
  for (; at + piece <= text.size(); at += piece) {
    std::uint8_t unusual = 0, newlines = 0;
    for (std::size_t i = 0; i < piece; ++i) {
      unusual |= is_unusual(text[at + i - 1], text[at + i], separator);
      newlines += text[at + i] == '\n' ? 1 : 0;
    }
    if (unusual != 0 || count + newlines >= most) break;
    count += newlines;
  }
  for (; at < text.size() && count < most && is_unusual(text[at - 1], text[at], separator) == 0; ++at) {
    count += text[at] == '\n' ? 1 : 0;
  }
  return {text.substr(0, count == 0 ? 0 : text.rfind('\n', at - 1) + 1), count};
}

bool read_plain_lines(std::string_view text, const PlainLayout& layout, const Strips<std::byte>& into,
                      std::size_t first_row) {
  Cursor cursor(text, layout);
  for (std::size_t row = first_row; !cursor.is_at_end(); ++row) {
    for (const PlainLayout::Cell& cell : layout.cells) {
      if (&cell != layout.cells.data() && !cursor.take(layout.separator)) return false;
      const bool is_plain = !cell.value    ? cursor.pass_cell()
                            : into.empty() ? cursor.check_cell(cell.type)
                                           : cursor.store_cell(into[*cell.value], row);
      if (!is_plain) return false;
    }
    cursor.take('\r');
    if (!cursor.take('\n')) return false;
  }
  return true;
}

}  // namespace sluice::tables
