// A constraint file's text, and messages that point into it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::floats {

inline constexpr int max_nesting = 200;
inline constexpr int max_values = 4096;

/// A run of bytes in the source.
struct SourceRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  auto operator<=>(const SourceRange&) const = default;
};

/// A file, and after it in the same text whatever it includes.
class SourceFile {
 public:
  SourceFile(std::string name, std::string text) : parts_{{std::move(name), 0}}, text_(std::move(text)) {}
  static SourceFile read(const std::filesystem::path& path);
  /// Adds text that messages call `name`, and returns where it stands.
  SourceRange append(std::string name, std::string_view text);

  const std::string& name() const { return parts_.front().name; }
  const std::string& text() const { return text_; }
  std::string_view text(SourceRange span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }

  /// `name:line:column: message`, then the line, then a caret under the span.
  std::string point_at(SourceRange span, std::string_view message) const;
  /// Points at the first span with `message`, and at a few of the others with `note`.
  std::string point_at(const std::vector<SourceRange>& spans, std::string_view message, std::string_view note) const;
  [[noreturn]] void refuse(SourceRange span, std::string_view message) const;

 private:
  struct Part {
    std::string name;
    std::size_t begin;
  };

  std::vector<Part> parts_;
  std::string text_;
};

}  // namespace sluice::floats
