#include "libraries/constraints/syntax/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>
#include <sluice/files.hpp>

namespace sluice::floats {
namespace {

constexpr std::size_t context_bytes = 100;
constexpr std::size_t max_notes = 7;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }
bool is_control(char byte) { return byte != '\t' && static_cast<unsigned char>(byte) < ' '; }
std::size_t characters(std::string_view text) { return std::ranges::count_if(text, starts_character); }

std::size_t line_number(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  for (std::size_t i = 0; i < offset; ++i)
    line += text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n");
  return line;
}

}  // namespace

SourceFile SourceFile::read(const std::filesystem::path& path) { return {path.string(), read_text_file(path)}; }

SourceRange SourceFile::append(std::string name, std::string_view text) {
  text_ += '\n';
  parts_.push_back({std::move(name), text_.size()});
  text_ += text;
  return {parts_.back().begin, text_.size()};
}

std::string SourceFile::point_at(SourceRange span, std::string_view message) const {
  const Part& part = *std::prev(std::ranges::upper_bound(parts_, span.begin, {}, &Part::begin));
  const std::string_view all = text_;
  const std::size_t line_begin = all.substr(0, span.begin).find_last_of("\r\n") + 1;
  const std::size_t line_end = std::min(all.find_first_of("\r\n", span.begin), all.size());
  std::size_t from = span.begin - std::min(span.begin - line_begin, context_bytes);
  std::size_t to = std::min(line_end, span.begin + context_bytes);
  while (from < span.begin && !starts_character(all[from])) ++from;
  while (to < line_end && to > span.begin && !starts_character(all[to])) --to;

  std::string shown(all.substr(from, to - from));
  std::ranges::replace_if(shown, is_control, '?');
  std::string caret;
  for (char byte : all.substr(from, span.begin - from))
    if (starts_character(byte)) caret += byte == '\t' ? '\t' : ' ';
  const std::size_t marked = characters(text({span.begin, std::clamp(span.end, span.begin, to)}));
  caret += '^' + std::string(marked > 0 ? marked - 1 : 0, '~');

  const std::size_t line = line_number(all.substr(part.begin), span.begin - part.begin);
  return fmt::format("{}:{}:{}: {}\n{:5} | {}\n      | {}", part.name, line,
                     characters(text({line_begin, span.begin})) + 1, message, line, shown, caret);
}

std::string SourceFile::point_at(const std::vector<SourceRange>& spans, std::string_view message,
                                 std::string_view note) const {
  if (spans.empty()) return fmt::format("{}: {}", name(), message);
  std::string text = point_at(spans.front(), message);
  for (std::size_t i = 1; i < spans.size() && i <= max_notes; ++i) text += '\n' + point_at(spans[i], note);
  if (spans.size() > max_notes + 1) text += fmt::format("\nand {} more", spans.size() - max_notes - 1);
  return text;
}

void SourceFile::refuse(SourceRange span, std::string_view message) const { throw InputError(point_at(span, message)); }

}  // namespace sluice::floats
