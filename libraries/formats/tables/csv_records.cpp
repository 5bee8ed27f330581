#include "libraries/formats/tables/csv_records.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>

#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {
namespace {

/// Returns what follows the closing quote, which may be on a later line.
std::string_view read_quoted(Lines& lines, std::string_view rest, std::string& cell) {
  const std::uint64_t first_line = lines.number();
  for (;;) {
    const std::size_t quote = rest.find('"');
    cell += rest.substr(0, quote);
    if (quote == std::string_view::npos) {
      if (cell.size() > 4096 || !lines.next())
        throw InputError(fmt::format("line {}: a quote is not closed", first_line));
      cell += '\n';
      rest = lines.text();
    } else if (rest.substr(quote).starts_with("\"\"")) {
      cell += '"';
      rest.remove_prefix(quote + 2);
    } else {
      cell = std::string(trimmed(cell));
      return rest.substr(quote + 1);
    }
  }
}

}  // namespace

void split_record(Lines& lines, char separator, Cells& cells) {
  cells.clear();
  for (std::string_view rest = lines.text();; rest.remove_prefix(1)) {
    if (separator == ' ') rest = trimmed(rest);
    std::string& cell = cells.emplace_back();
    const std::size_t start = rest.find_first_not_of(' ');
    if (start != std::string_view::npos && rest[start] == '"') rest = read_quoted(lines, rest.substr(start + 1), cell);
    const std::string_view text = rest.substr(0, separator == ' ' ? rest.find_first_of(" \t") : rest.find(separator));
    cell += trimmed(text);
    rest.remove_prefix(text.size());
    if (rest.empty()) break;
    if (cells.size() > 2 * max_values_in_row)
      lines.refuse(fmt::format("a row is over the limit of {} values", max_values_in_row));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

bool is_comment(std::string_view line) { return line == "#" || line.starts_with("# "); }

bool names_separator(const Lines& lines) { return lines.number() == 1 && lines.text().starts_with("sep="); }

Cells words_of(std::string_view text, std::string_view separators) {
  Cells words;
  for (std::size_t start = text.find_first_not_of(separators); start != text.npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    words.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

Cells words_of_comment(std::string_view line) {
  const std::size_t colon = line.rfind(": ");
  return words_of(line.substr(colon == line.npos ? 1 : colon + 1), " \t,;\"");
}

}  // namespace sluice::tables
