// The words that $readmemh reads and $writememh writes. They fill the rows in order, wherever the lines end.
#include <fmt/format.h>

#include <sluice/error.hpp>

#include "libraries/formats/tables/lines.hpp"
#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {
namespace {

class HexReader : public Reader {
 public:
  HexReader(std::istream& in, const ReadOptions& options) : lines_(in) {
    if (options.columns.empty())
      throw InputError(R"(a .hex file names no columns; give them, as in columns = ["area:f32"])");
    for (const auto& [name, type] : options.columns) add_column(name, type.value_or(ElementType{options.format}));
    row_.resize(values_in_row(columns()));
  }

  void read_row(Row& row) override {
    std::size_t i = 0;
    for (const Column& column : columns()) {
      for (int channel = 0; channel < column.type.channels; ++channel, ++i) row[i] = read_word(column, row_[i]);
    }
  }

 private:
  struct Word {
    std::string text;
    std::uint64_t line;
  };

  void rewind() override {
    lines_.rewind();
    words_.clear();
    next_word_ = address_ = 0;
    has_lone_words_ = has_whole_rows_ = false;
  }

  bool find_row() override {
    const std::size_t length_above = address_ > 0 ? row_.back().text.size() : 0;
    for (std::size_t i = 0; i < row_.size(); ++i, ++next_word_) {
      while (next_word_ == words_.size()) {
        if (next_line()) continue;
        if (i == 0) return false;
        throw InputError(fmt::format("line {}: the last row has {} of the {} values that `columns` names",
                                     row_[i - 1].line, i, row_.size()));
      }
      row_[i].text = words_[next_word_];
      row_[i].line = lines_.number();
    }
    const std::string& last = row_.back().text;
    if (lines_.lacks_end() && next_word_ == words_.size() && last.size() < length_above &&
        lines_.text().ends_with(last)) {
      warn(fmt::format("line {}: the file ends in the short word {}, and may have been cut off", lines_.number(),
                       shown(last)));
    }
    return true;
  }

  bool next_line() {
    if (!lines_.next()) {
      if (in_comment_) lines_.refuse("a comment is not closed");
      return false;
    }
    split_line();
    next_word_ = 0;
    if (!words_.empty()) watch_layout();
    return true;
  }

  /// Lines that are neither all single words nor all rows may mean that `columns` is wrong, or that a word was lost.
  void watch_layout() {
    const bool is_row = words_.size() == row_.size(), is_lone_word = words_.size() == 1 && !is_row;
    has_whole_rows_ |= is_row;
    has_lone_words_ |= is_lone_word;
    if (doubts_layout_ || (is_row && !has_lone_words_) || (is_lone_word && !has_whole_rows_)) return;
    doubts_layout_ = true;
    warn(fmt::format("line {} has {} values and `columns` names {}; line ends are passed over, as $readmemh does",
                     lines_.number(), words_.size(), row_.size()));
  }

  void split_line() {
    words_.clear();
    for (std::string_view rest = trimmed(lines_.text()); !rest.empty(); rest = trimmed(rest)) {
      std::size_t length = 2;
      if (in_comment_) {
        const std::size_t end = rest.find("*/");
        if (end == std::string_view::npos) return;
        in_comment_ = false;
        length += end;
      } else if (rest.starts_with("//") || rest.starts_with('#')) {
        return;
      } else if (rest.starts_with("/*")) {
        in_comment_ = true;
      } else {
        length = std::min(rest.find_first_of(" \t/#", 1), rest.size());
        take_word(rest.substr(0, length));
      }
      rest.remove_prefix(length);
    }
  }

  void take_word(std::string_view word) {
    if (!word.starts_with('@')) {
      words_.push_back(word);
      ++address_;
      return;
    }
    const Word address{std::string(word.substr(1)), lines_.number()};
    if (read_word({"address", {ScalarType::unsigned_integer(64)}}, address) != address_) {
      lines_.refuse(
          fmt::format("the address {} leaves a gap or goes back; the next word is @{:x}", shown(word), address_));
    }
  }

  static Bits read_word(const Column& column, const Word& word) {
    const auto refuse = [&](const std::string& cause) {
      throw InputError(
          fmt::format("line {}: column {}: {} {}", word.line, shown(column.name), shown(word.text), cause));
    };
    const ScalarType& type = column.type.scalar;
    const std::string digits = lower_case(word.text);
    // A prefix 0x is not taken off: to a simulator it is a zero and an unknown digit.
    if (digits.find_first_not_of("0123456789abcdefxz_") != std::string::npos || digits.empty() || digits[0] == '_') {
      refuse("is not a hex number");
    }
    if (digits.find_first_of("xz") != std::string::npos) {
      refuse(fmt::format("has an unknown (x) or undriven (z) digit{}",
                         digits.starts_with("0x") ? "; if 0x is a prefix, leave it out" : ""));
    }
    Bits value = 0;
    for (const char digit : digits) {
      if (digit == '_') continue;
      const bool overflows = value >> 124 != 0;
      value = value << 4 | static_cast<unsigned>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
      if (overflows || value > numbers::low_bits(type.bits)) refuse(fmt::format("is too wide for {}", type.name()));
    }
    return numbers::load(type, reinterpret_cast<const std::byte*>(&value));
  }

  Lines lines_;
  std::vector<std::string_view> words_;  ///< Of the line at hand
  std::size_t next_word_ = 0;
  std::vector<Word> row_;
  std::uint64_t address_ = 0;  ///< Of the word after this line's
  bool in_comment_ = false;
  bool has_lone_words_ = false, has_whole_rows_ = false, doubts_layout_ = false;
};

}  // namespace

std::unique_ptr<Reader> make_hex_reader(std::istream& in, const ReadOptions& options) {
  return std::make_unique<HexReader>(in, options);
}

}  // namespace sluice::tables
