// An object a line. Numbers are kept as text until their format is known, which no JSON library offers for all of them.
#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "libraries/formats/tables/decimal_mark.hpp"
#include "libraries/formats/tables/json_text.hpp"
#include "libraries/formats/tables/lines.hpp"
#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {
namespace {

/// One line's members. A value is a list of words, or one word; what is nested deeper counts as a word.
struct Object {
  struct Value {
    bool is_list = false;
    std::vector<std::string_view> words{};
  };
  std::vector<std::string> names;
  std::vector<Value> values;
};

class ObjectParser {
 public:
  explicit ObjectParser(const Lines& lines) : lines_(lines), rest_(lines.text()) {}

  Object parse() {
    Object object;
    expect('{');
    for (bool first = true; next_item('}', first); first = false) {
      object.names.push_back(name());
      expect(':');
      Object::Value& value = object.values.emplace_back(Object::Value{take('[')});
      if (!value.is_list) value.words.push_back(word());
      while (value.is_list && next_item(']', value.words.empty())) value.words.push_back(word());
      if (object.names.size() > max_values_in_row)
        lines_.refuse(fmt::format("a row is over the limit of {} values", max_values_in_row));
    }
    if (!trimmed(rest_).empty()) refuse("the line's end");
    return object;
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const {
    lines_.refuse(fmt::format("expected {} at {}; each line holds one JSON object", wanted,
                              rest_.empty() ? "the end" : shown(rest_)));
  }

  bool take(char c) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }
  void expect(char c) {
    if (!take(c)) refuse(fmt::format("'{}'", c));
  }
  bool next_item(char close, bool first) {
    if (take(close)) return false;
    if (!first) expect(',');
    return true;
  }

  /// All up to the next comma, colon or closing bracket that is outside strings and brackets.
  std::string_view token() {
    std::size_t end = 0;
    bool quoted = false;
    for (int depth = 0; end < rest_.size(); ++end) {
      const char c = rest_[end];
      if (quoted && c == '\\') ++end;
      quoted ^= c == '"';
      if (quoted) continue;
      if (depth == 0 && (c == ',' || c == ':' || c == ']' || c == '}')) break;
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    const std::string_view text = trimmed(rest_.substr(0, end));
    if (text.empty()) refuse("a name or a value");
    rest_.remove_prefix(std::min(end, rest_.size()));
    return text;
  }

  static bool is_plain_string(std::string_view text) {
    return text.size() >= 2 && text[0] == '"' && text.find_first_of("\"\\", 1) == text.size() - 1 && text.back() == '"';
  }

  std::string name() {
    const std::string_view text = token();
    if (is_plain_string(text)) return std::string(text.substr(1, text.size() - 2));
    const auto decoded = from_json_string(text);
    if (!decoded) lines_.refuse(fmt::format("{} is not a name in double quotes", shown(text)));
    return *decoded;
  }

  std::string_view word() {
    const std::string_view text = token();
    if (text == "true" || text == "false") return text == "true" ? "1" : "0";
    return is_plain_string(text) ? text.substr(1, text.size() - 2) : text;
  }

  const Lines& lines_;
  std::string_view rest_;
};

class JsonlReader : public Reader {
 public:
  JsonlReader(std::istream& in, const ReadOptions& options) : lines_(in), takes_all_(options.columns.empty()) {
    if (JsonlReader::find_row()) {
      survey();
    } else if (options.columns.empty()) {
      throw InputError("it is empty");
    }
    for (const auto& [name, type] : options.columns) {
      ElementType element = type.value_or(ElementType{options.format});
      if (const auto place = find_name(names_, name); place && element.channels == 1) {
        element.channels = std::max(extents_[*place].longest, 1);
      }
      add_column(name, element);
    }
    for (std::size_t i = 0; options.columns.empty() && i < names_.size(); ++i)
      take_column(names_[i], extents_[i], options.format);
    lines_.rewind();
  }

  void read_row(Row& row) override {
    parse_line();
    if (takes_all_) warn_of_new_members();
    auto out = row.begin();
    for (std::size_t i = 0; i < columns().size(); ++i) {
      const Column& column = columns()[i];
      std::fill_n(out, column.type.channels, 0);
      if (const Object::Value* value = member(column.name, i)) {
        read_values(column, *value, out);
      } else {
        *out = read_word(column, std::to_string(list_sized_by(column.name).words.size()));
      }
      out += column.type.channels;
    }
  }

 private:
  struct Extent {
    bool is_list;  ///< In the first line
    int shortest = std::numeric_limits<int>::max(), longest = 0;
    bool has_number = false;
  };

  void rewind() override { lines_.rewind(); }

  bool find_row() override {
    do {
      if (!lines_.next()) return false;
    } while (trimmed(lines_.text()).empty());
    return true;
  }

  void parse_line() {
    object_ = ObjectParser(lines_).parse();
    for (std::size_t i = 0; i < extents_.size(); ++i) {
      const Object::Value* value = member(names_[i], i);
      if (value == nullptr || value->is_list == extents_[i].is_list || !extents_[i].has_number) continue;
      lines_.refuse(fmt::format("{} is a list {}", shown(names_[i]),
                                value->is_list ? "here and not in the first line" : "in the first line and not here"));
    }
  }

  void warn_of_new_members() {
    if (has_new_members_ || object_.names == names_) return;
    const auto added =
        std::ranges::find_if(object_.names, [&](const std::string& name) { return !find_name(names_, name); });
    has_new_members_ = added != object_.names.end();
    if (has_new_members_)
      warn(fmt::format("line {}: {} is not in the first line, and is left out", lines_.number(), shown(*added)));
  }

  /// In another letter case too, unless the file has both spellings.
  const Object::Value* member(const std::string& name, std::size_t likely_place) const {
    if (likely_place < object_.names.size() && object_.names[likely_place] == name)
      return &object_.values[likely_place];
    const auto place = find_name(object_.names, name);
    if (!place) return nullptr;
    const std::string& found = object_.names[*place];
    const bool is_other =
        found != name && std::ranges::count(names_, name) != 0 && std::ranges::count(names_, found) != 0;
    return is_other ? nullptr : &object_.values[*place];
  }

  /// Measures the first object's members. All shards have to agree on the ports, so this goes past the first line if
  /// there are lists, and for as long as a member that may be wanted has shown no number.
  void survey() {
    parse_line();
    names_ = object_.names;
    for (const Object::Value& value : object_.values) extents_.push_back({value.is_list});
    measure_object();
    const bool has_lists = std::ranges::any_of(extents_, &Extent::is_list);
    while (true) {
      const bool seeks_numbers = takes_all_ && !std::ranges::all_of(extents_, &Extent::has_number);
      if (!(has_lists || seeks_numbers) || !JsonlReader::find_row()) return;
      parse_line();
      measure_object();
    }
  }

  void measure_object() {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const Object::Value* value = member(names_[i], i);
      if (value == nullptr) continue;
      Extent& extent = extents_[i];
      extent.shortest = std::min<int>(extent.shortest, value->words.size());
      extent.longest = std::max<int>(extent.longest, value->words.size());
      extent.has_number = extent.has_number || std::ranges::any_of(value->words, is_number);
    }
  }

  void take_column(const std::string& name, const Extent& extent, const ScalarType& format) {
    if (!extent.has_number && extent.longest > 0) return leave_out(name);
    const int channels = std::max(extent.longest, 1);
    if (extent.shortest != channels && !find_name(names_, size_column(name)))
      add_column(size_column(name), element_type_of<std::uint32_t>);
    add_column(name, {format, channels});
  }

  const Object::Value& list_sized_by(const std::string& name) const {
    for (std::size_t i = 0; i < object_.names.size(); ++i) {
      if (object_.values[i].is_list && size_column(object_.names[i]) == name) return object_.values[i];
    }
    lines_.refuse(fmt::format("there is no {}{}", shown(name), did_you_mean(name, object_.names)));
  }

  void read_values(const Column& column, const Object::Value& value, Row::iterator out) const {
    if (std::ssize(value.words) > column.type.channels) {
      lines_.refuse(
          fmt::format("{} has {} values, not {}", shown(column.name), value.words.size(), column.type.channels));
    }
    for (const std::string_view word : value.words) *out++ = read_word(column, word);
  }

  Bits read_word(const Column& column, std::string_view word) const {
    if (may_be_bits(column.type.scalar, word))
      lines_.refuse(fmt::format("column {}: {}{}", shown(column.name), shown(word), bits_or_value));
    const auto value = read_number(column.type.scalar, word);
    if (!value) {
      lines_.refuse(fmt::format("column {}: {} is not a number of type {}", shown(column.name), shown(word),
                                column.type.scalar.name()));
    }
    return *value;
  }

  Lines lines_;
  bool takes_all_;
  bool has_new_members_ = false;
  Object object_;
  std::vector<std::string> names_;
  std::vector<Extent> extents_;
};

}  // namespace

std::unique_ptr<Reader> make_jsonl_reader(std::istream& in, const ReadOptions& options) {
  return std::make_unique<JsonlReader>(in, options);
}

}  // namespace sluice::tables
