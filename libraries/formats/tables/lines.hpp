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

  explicit Lines(std::istream& in) : in_(in) {}

  /// False at the end.
  bool next();
  void rewind();
  const std::string& text() const { return text_; }
  /// Whether the text stops within this line.
  bool lacks_end() const { return lacks_end_; }
  /// From 1.
  std::uint64_t number() const { return number_; }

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
