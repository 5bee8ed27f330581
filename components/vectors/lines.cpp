#include "components/vectors/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <sluice/error.hpp>
#include <system_error>

namespace sluice::vectors {
namespace {

constexpr std::size_t max_line_bytes = 4096;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Files for `$readmemh` join their fields with underscores.
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '_'; }

bool has_unknown_bits(std::string_view word) {
  return word.find_first_of("xXzZ") != std::string_view::npos &&
         word.find_first_not_of("0123456789abcdefABCDEFxXzZ") == std::string_view::npos;
}

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text.remove_prefix(word.size());
  skip_blanks(text);
  return word;
}

std::optional<unsigned> hex_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'A' && c <= 'F') return c - 'A' + 10;
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  return std::nullopt;
}

std::string printable(std::string_view word) {
  std::string shown(word.substr(0, 40));
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return shown;
}

}  // namespace

void append_operands(std::string& text, const Operation& operation, const Vector& vector) {
  for (int i = 0; i < operation.operand_count(); ++i) {
    if (i > 0) text += ' ';
    text += numbers::to_hex(vector.operands.at(i), operation.from.bits);
  }
}

void append_outcome(std::string& text, const Operation& operation, const Vector& vector) {
  text += numbers::to_hex(vector.result, operation.to.bits);
  text += ' ';
  text += numbers::to_hex(vector.flags, flag_bits);
}

VectorReader::VectorReader(const std::filesystem::path& path, const Operation& operation, bool needs_flags)
    : name_(path == "-" ? "standard input" : path.string()), operation_(operation), needs_flags_(needs_flags) {
  if (path == "-") return;
  opened_.reset(std::fopen(path.c_str(), "rbe"));
  if (!opened_) fail_to_read();  // NOLINT(clang-analyzer-unix.Stream): the pointer closes it
  file_ = opened_.get();
}

std::optional<Vector> VectorReader::next() {
  while (read_line()) {
    std::string_view fields = line_;
    if (fields.starts_with(byte_order_mark)) fields.remove_prefix(byte_order_mark.size());
    fields = fields.substr(0, std::min(fields.find("//"), fields.find('#')));
    skip_blanks(fields);
    if (!fields.empty()) return parse(fields);
  }
  return std::nullopt;
}

bool VectorReader::read_line() {
  line_.clear();
  ++line_number_;
  int c = getc_unlocked(file_);
  for (; c != EOF && c != '\n' && c != '\r'; c = getc_unlocked(file_)) {
    if (c == '\0') refuse("this is no plain text; if it is UTF-16, save it as UTF-8");
    if (line_.size() == max_line_bytes) refuse("the line is too long to be a vector");
    line_ += static_cast<char>(c);
  }
  if (c == '\r') {
    if (const int next = getc_unlocked(file_); next != '\n') std::ungetc(next, file_);
  }
  if (c == EOF && std::ferror(file_) != 0) fail_to_read();
  return c != EOF || !line_.empty();
}

Vector VectorReader::parse(std::string_view fields) const {
  constexpr std::array labels{"the operand a", "the operand b", "the operand c"};
  Vector vector;
  for (int i = 0; i < operation_.operand_count(); ++i)
    vector.operands.at(i) = take_field(fields, labels.at(i), operation_.from.bits);
  vector.result = take_field(fields, "the result", operation_.to.bits);
  // A design that has no flags leaves them undriven.
  std::string_view after_flags = fields;
  if (const std::string_view word = take_word(after_flags);
      !needs_flags_ && word.size() == 2 && has_unknown_bits(word)) {
    fields = after_flags;
  } else if (needs_flags_ || !fields.empty()) {
    vector.flags = static_cast<unsigned>(take_field(fields, "the field of flags", flag_bits));
  }
  if (!fields.empty()) refuse(fmt::format("'{}' comes after the flags, where the line should end", printable(fields)));
  return vector;
}

Bits VectorReader::take_field(std::string_view& fields, std::string_view what, int bits) const {
  if (fields.empty()) refuse(fmt::format("the line is cut off: {} is missing", what));
  const std::string_view word = take_word(fields);

  const auto refuse_word = [&](std::string_view fault) {
    refuse(fmt::format("{}, '{}', {}", what, printable(word), fault));
  };
  Bits value = 0;
  for (const char c : word) {
    const std::optional<unsigned> digit = hex_value(c);
    if (!digit) {
      refuse_word(has_unknown_bits(word) && word.size() <= (bits + 3U) / 4 ? "has unknown or undriven bits"
                                                                           : "is not plain hex");
    }
    value = value << 4 | digit.value_or(0);
  }
  if (word.size() != (bits + 3U) / 4) refuse_word(fmt::format("should have {} digits", (bits + 3) / 4));
  if (value > numbers::low_bits(bits)) refuse_word(fmt::format("has more than {} bits", bits));
  return value;
}

void VectorReader::refuse(const std::string& reason) const {
  throw InputError(fmt::format("{}:{}: {}", name_, line_number_, reason));
}

void VectorReader::fail_to_read() const {
  throw InputError(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));
}

}  // namespace sluice::vectors
