#include "libraries/formats/tables/csv_separator.hpp"

#include <algorithm>

#include "libraries/formats/tables/csv_records.hpp"
#include "libraries/formats/tables/decimal_mark.hpp"

namespace sluice::tables {
namespace {

/// A line of the opening, as it would read if spaces separated its cells.
struct SpacedLine {
  std::string text;  ///< What is in quotes stands as one character
  Cells words;
  std::size_t numbers = 0;

  explicit SpacedLine(std::string_view line) {
    for (bool is_quoted = false; !line.empty(); is_quoted = !is_quoted) {
      const std::string_view piece = line.substr(0, line.find('"'));
      text += !is_quoted ? piece : is_number(piece) ? "0" : "_";
      line.remove_prefix(std::min(piece.size() + 1, line.size()));
    }
    words = words_of(text, " \t");
    for (const std::string& word : words) numbers += !word.ends_with(',') && is_number(word);
  }

  bool has(char separator) const { return text.find(separator) != std::string::npos; }
  bool is_all_numbers() const { return numbers == words.size(); }
  /// As `1234` is, and `1 234` may be.
  bool is_one_number() const { return is_number(trimmed(text)); }
};

struct Opening {
  std::vector<SpacedLine> lines;  ///< Neither blank nor comments
  Cells names;                    ///< The words of the last line above the rows, comment or not
  std::string last_comment;
  char named_separator = 0;
};

Opening read_opening(Lines& lines) {
  Opening opening;
  bool has_rows = false;
  for (std::size_t bytes = 0; lines.number() < opening_lines && bytes < opening_bytes && lines.next();) {
    const std::string& text = lines.text();
    bytes += text.size();
    if (names_separator(lines) && text.size() == 5) opening.named_separator = text[4];
    if (is_comment(text)) {
      opening.last_comment = text;
      if (opening.lines.empty()) opening.names = words_of_comment(text);
    } else if (!trimmed(text).empty()) {
      const SpacedLine& line = opening.lines.emplace_back(text);
      has_rows |= line.is_all_numbers();
      if (line.numbers == 0 && !has_rows) opening.names = line.words;
    }
  }
  if (opening.lines.empty()) opening.lines.emplace_back(opening.last_comment);
  return opening;
}

/// Whether the rows are equally many numbers between spaces, and their commas are decimal marks: because `decimal` says
/// so, or because the names above them have none.
bool is_grid_of_words(const Opening& opening, const ReadOptions& options) {
  const SpacedLine& first = opening.lines[0];
  const bool has_names = first.numbers == 0 && !first.has(',') && !first.has('\t') && opening.lines.size() > 1;
  const bool is_told = options.decimal_mark == ',' && first.is_all_numbers() && options.columns.size() > 1;
  const auto is_row = [&](const SpacedLine& line) {
    return line.words.size() == first.words.size() && line.is_all_numbers();
  };
  return first.words.size() > 1 && (has_names || is_told) &&
         std::all_of(opening.lines.begin() + 1, opening.lines.end(), is_row);
}

/// In lines with no other separator. `100 200` is one number unless there are several names.
bool has_spaced_columns(const Opening& opening, const ReadOptions& options) {
  std::size_t wanted = 0, split = 0, whole = 0;
  for (const auto& [name, type] : options.columns) wanted += type ? type->channels : 1;
  const bool has_several_names = std::max(wanted, opening.names.size()) > 1;
  for (const SpacedLine& line : opening.lines) {
    if (has_several_names && line.words.size() > 1 && line.is_all_numbers()) return true;
    if (line.numbers > 0) ++(line.is_one_number() ? whole : split);
  }
  return split > whole;
}

bool each_row_may_be_one_number(const Opening& opening) {
  return std::ranges::all_of(opening.lines,
                             [](const SpacedLine& line) { return line.numbers == 0 || line.is_one_number(); });
}

/// Whether `columns` names the header's words as one, or a group of digits such as `000` shows them to be thousands.
bool is_one_column(const Opening& opening, const ReadOptions& options) {
  const auto is_the_name = [&](const SpacedLine& line) {
    return line.words.size() > 1 && lower_case(std::string(trimmed(line.text))) == lower_case(options.columns[0].name);
  };
  if (!options.columns.empty()) return options.columns.size() == 1 && std::ranges::any_of(opening.lines, is_the_name);
  const auto has_padded_group = [](const SpacedLine& line) {
    return line.numbers > 0 && line.text.find(" 0") != std::string::npos;
  };
  return each_row_may_be_one_number(opening) && std::ranges::any_of(opening.lines, has_padded_group);
}

/// `Price EUR` may be one name, over `1 234`, but `x y` is two.
std::string doubt_of_spaces(const Opening& opening, const ReadOptions& options) {
  const auto is_long = [](const std::string& name) { return name.size() > 2; };
  if (!options.columns.empty() || !each_row_may_be_one_number(opening) || std::ranges::none_of(opening.names, is_long))
    return "";
  return R"(spaces are taken to separate its columns; set `separator` to " " if they do, or to "," if they set thousands apart)";
}

}  // namespace

Separator find_separator(Lines& lines, const ReadOptions& options) {
  if (options.separator != 0) return {options.separator};
  const Opening opening = read_opening(lines);
  if (opening.named_separator != 0) return {opening.named_separator};
  const auto lines_with = [&](char separator) -> std::size_t {
    return std::ranges::count_if(opening.lines, [&](const SpacedLine& line) { return line.has(separator); });
  };
  const std::size_t tabs = lines_with('\t'), semicolons = lines_with(';');
  const std::size_t most = std::max({tabs, semicolons, lines_with(',')});
  const bool is_spaced =
      is_grid_of_words(opening, options) || (most * 2 <= opening.lines.size() && has_spaced_columns(opening, options));
  if (is_spaced && !is_one_column(opening, options)) return {' ', doubt_of_spaces(opening, options)};
  // Commas come last, as they may be decimal marks.
  return {tabs * 2 > most ? '\t' : semicolons * 2 > most ? ';' : ','};
}

}  // namespace sluice::tables
