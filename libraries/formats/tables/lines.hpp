#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace sluice::tables {

/// The lines of a text of any length, whatever ends them, less any byte-order mark.
class Lines {
 public:
  static constexpr std::size_t max_bytes = 1 << 20;

  /// `lines_above` is for a text that is a later part of a file.
  explicit Lines(std::istream& in, std::uint64_t lines_above = 0) : in_(in), number_(lines_above) {}

  /// False at the end.
  bool next();
  void rewind();
  const std::string& text() const { return text_; }
  /// Whether the text stops within this line.
  bool lacks_end() const { return lacks_end_; }
  /// From 1.
  std::uint64_t number() const { return number_; }

  /// Some of the bytes after this line, until the next call. None before the first line, which may have a mark to lose.
  std::string_view ahead();
  /// Moves past whole lines of ahead(), and leaves text() as it is.
  void pass(std::size_t bytes, std::uint64_t lines);

  /// Throws an InputError that names this line.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  /// Reads the next block if this one is used up.
  bool has_more();

  std::istream& in_;
  std::string block_;
  std::size_t place_ = 0;
  std::string text_;
  std::uint64_t number_ = 0;
  bool lacks_end_ = false;
};

/// Less the spaces and tabs at both ends.
std::string_view trimmed(std::string_view text);

}  // namespace sluice::tables
