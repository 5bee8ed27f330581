#include "components/tables/csv_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "components/tables/decimal_mark.hpp"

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

/// A line of the opening, as it would read if spaces separated its cells.
struct SpacedLine {
  bool is_comment;
  std::string text;  ///< What is in quotes stands as one character
  std::size_t words = 0, numbers = 0;

  explicit SpacedLine(std::string_view line) : is_comment(tables::is_comment(line)) {
    line.remove_prefix(is_comment ? 1 : 0);
    for (std::size_t part = 0; !line.empty(); ++part) {
      const std::string_view piece = line.substr(0, line.find('"'));
      const bool is_quoted = part % 2 == 1;
      text += !is_quoted ? piece : is_number(piece) ? "0" : "_";
      line.remove_prefix(std::min(piece.size() + 1, line.size()));
    }
    for (std::string_view rest = trimmed(text); !rest.empty(); ++words) {
      const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
      numbers += !is_comment && !word.ends_with(',') && is_number(word);
      rest = trimmed(rest.substr(word.size()));
    }
  }

  bool has(char separator) const { return text.find(separator) != std::string::npos; }
};
using SpacedLines = std::vector<SpacedLine>;

/// Whether every line has the words of the first, which holds names and no comma: the commas are then decimal marks.
bool is_grid_of_words(const SpacedLines& lines) {
  const auto is_row = [&](const SpacedLine& line) {
    return line.words == lines[0].words && line.numbers == line.words;
  };
  return lines.size() > 1 && lines[0].words > 1 && lines[0].numbers == 0 && !lines[0].has(',') && !lines[0].has('\t') &&
         std::all_of(lines.begin() + 1, lines.end(), is_row);
}

/// In lines with no other separator. `100 200` is one number unless the header or `columns` has a name for each word.
bool has_spaced_columns(const SpacedLines& lines, std::size_t names) {
  std::size_t split = 0, whole = 0;
  for (const SpacedLine& line : lines) {
    if (line.numbers == 0) {
      names = line.is_comment ? std::max(names, line.words) : line.words;
      continue;
    }
    if (names > 1 && line.words > 1 && line.numbers == line.words) return true;
    ++(is_number(trimmed(line.text)) ? whole : split);
  }
  return split > whole;
}

/// Whether `columns` shows a line of several words to be one name.
bool names_whole_line(const SpacedLines& lines, const ReadOptions& options) {
  return options.columns.size() == 1 && std::ranges::any_of(lines, [&](const SpacedLine& line) {
           return line.words > 1 && lower_case(std::string(trimmed(line.text))) == lower_case(options.columns[0].name);
         });
}

std::size_t values_wanted(const ReadOptions& options) {
  std::size_t count = 0;
  for (const auto& [name, type] : options.columns) count += type ? type->channels : 1;
  return count;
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

char find_separator(Lines& lines, const ReadOptions& options) {
  SpacedLines opening;
  for (std::size_t bytes = 0; lines.number() < opening_lines && bytes < opening_bytes && lines.next();) {
    if (names_separator(lines) && lines.text().size() == 5) return lines.text()[4];
    bytes += lines.text().size();
    if (trimmed(lines.text()).empty()) continue;
    // Of the comments, only the last above the first row can be a header.
    const bool follows_comment = opening.size() == 1 && opening[0].is_comment;
    if (is_comment(lines.text()) && !opening.empty() && !follows_comment) continue;
    const SpacedLine line(lines.text());
    if (follows_comment && (line.is_comment || line.numbers == 0)) opening.clear();
    opening.push_back(line);
  }
  const auto lines_with = [&](char separator) -> std::size_t {
    return std::ranges::count_if(opening, [&](const SpacedLine& line) { return line.has(separator); });
  };
  const std::size_t tabs = lines_with('\t'), semicolons = lines_with(';');
  const std::size_t most = std::max({tabs, semicolons, lines_with(',')});
  const std::size_t uncommented = opening.size() - (!opening.empty() && opening[0].is_comment ? 1 : 0);
  if (!names_whole_line(opening, options)) {
    if (is_grid_of_words(opening)) return ' ';
    if (most * 2 <= uncommented && has_spaced_columns(opening, values_wanted(options))) return ' ';
  }
  // Commas come last, as they may be decimal marks.
  return tabs * 2 > most ? '\t' : semicolons * 2 > most ? ';' : ',';
}

}  // namespace sluice::tables
