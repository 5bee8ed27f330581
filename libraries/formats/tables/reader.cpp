#include "libraries/formats/tables/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

namespace sluice::tables {

bool Reader::next(Row& row) {
  if (!find_row()) return false;
  read_row(row);
  return true;
}

std::uint64_t Reader::read(std::uint64_t rows, const Strips<std::byte>& into) {
  Row row(values_);
  std::uint64_t done = 0;
  for (; done < rows && next(row); ++done) store_row(into, done, row);
  return done;
}

std::uint64_t Reader::count_rows() {
  std::uint64_t count = 0;
  while (find_row()) ++count;
  rewind();
  return count;
}

void Reader::skip(std::uint64_t rows) {
  while (rows > 0 && find_row()) --rows;
}

void Reader::check(Rows rows) {
  skip(rows.first);
  read(rows.count, {});
  rewind();
}

void Reader::warn(std::string message) {
  if (std::ranges::count(warnings_, message) == 0) warnings_.push_back(std::move(message));
}

void Reader::add_column(std::string name, ElementType type) {
  values_ += type.channels;
  if (values_ > max_values_in_row || type.channels > ElementType::max_channels) {
    throw InputError(fmt::format("a row is over the limit of {} values, or of {} in one array", max_values_in_row,
                                 ElementType::max_channels));
  }
  if (std::ranges::find(columns_, name, &Column::name) != columns_.end()) {
    throw InputError(fmt::format("two columns are named {}", shown(name)));
  }
  columns_.push_back({std::move(name), type});
}

void Reader::leave_out(const std::string& column) {
  warn(fmt::format("column {} holds no numbers, and is left out", shown(column)));
}

std::unique_ptr<Reader> make_reader(FileKind kind, std::istream& in, const ReadOptions& options) {
  auto reader = kind == FileKind::csv     ? make_csv_reader(in, options)
                : kind == FileKind::jsonl ? make_jsonl_reader(in, options)
                : kind == FileKind::hex   ? make_hex_reader(in, options)
                                          : make_npy_reader(in, options);
  if (reader->columns().empty()) {
    const std::vector<std::string>& causes = reader->warnings();
    throw InputError("it has no column of numbers" + (causes.empty() ? "" : ": " + causes.back()));
  }
  return reader;
}

std::optional<std::size_t> find_name(const std::vector<std::string>& names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::size_t require_name(const std::vector<std::string>& names, const std::string& name) {
  const auto place = find_name(names, name);
  if (!place) throw InputError(fmt::format("it has no column {}{}", shown(name), did_you_mean(name, names)));
  if (std::ranges::count(names, names[*place]) > 1) throw InputError("two columns are named " + shown(name));
  return *place;
}

void require_width(const ReadOptions::Wanted& wanted, std::uint64_t values) {
  const std::uint64_t given = wanted.type ? wanted.type->channels : 1;
  if (given != 1 && given != values)
    throw InputError(fmt::format("column {} has {} values a row, not {}", shown(wanted.name), values, given));
}

bool may_be_bits(const ScalarType& type, std::string_view text) {
  return type.is_float() && (text.starts_with("0x") || text.starts_with("0X")) &&
         text.find_first_of(".,pP") == text.npos;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

std::string shown(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 48);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string part(text.substr(0, length));
  std::ranges::replace_if(
      part, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", part, length < text.size() ? "..." : "");
}

}  // namespace sluice::tables
