#include "framework/system/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sluice/error.hpp>
#include <sstream>

#include "framework/system/keys.hpp"

namespace sluice {
namespace {

constexpr std::size_t max_nesting = 200;

struct Entry {
  std::string key;
  const toml::node* node;
  toml::source_position position;
};

/// toml++ sorts keys, but the order of inputs is the order of a table's columns.
std::vector<Entry> in_file_order(const toml::table& table) {
  std::vector<Entry> entries;
  for (const auto& [key, node] : table) entries.push_back({std::string(key.str()), &node, key.source().begin});
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) { return a.position < b.position; });
  return entries;
}

Value convert(const toml::node& node, std::size_t depth = 0) {
  if (depth > max_nesting) throw InputError(fmt::format("values nest deeper than the limit of {}", max_nesting));
  if (const auto* value = node.as_boolean()) return value->get();
  if (const auto* value = node.as_integer()) return value->get();
  if (const auto* value = node.as_floating_point()) return value->get();
  if (const auto* value = node.as_string()) return value->get();
  if (const auto* array = node.as_array()) {
    Value::List list;
    for (const toml::node& item : *array) list.push_back(convert(item, depth + 1));
    return list;
  }
  if (!node.is_table()) throw InputError("a date or a time is no value here; put it in quotes");
  Value::Table table;
  for (const Entry& entry : in_file_order(*node.as_table()))
    table.emplace_back(entry.key, convert(*entry.node, depth + 1));
  return table;
}

/// toml++ limits the nesting of values but not of dotted keys, and overflows the stack on a long enough one.
void check_key_depth(std::string_view text, const std::string& file) {
  std::size_t line = 1, dots = 0;
  bool comment = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\n') {
      ++line;
      dots = 0;
      comment = false;
      quote = 0;
    } else if (quote != 0) {
      if (c == quote) quote = 0;
      if (c == '\\' && quote == '"' && text.substr(i + 1, 1) != "\n") ++i;
    } else if (!comment) {
      comment = c == '#';
      if (c == '"' || c == '\'') quote = c;
      if (c == ',') dots = 0;
      if (c == '.' && ++dots > max_nesting) {
        throw InputError(fmt::format("{}:{}: keys nest deeper than the limit of {}", file, line, max_nesting));
      }
    }
  }
}

std::string hint_for(std::string_view text, std::size_t line_number) {
  std::string line;
  std::istringstream lines{std::string(text)};
  for (std::size_t i = 0; i < line_number; ++i) std::getline(lines, line);
  const auto has = [&line](std::string_view part) { return line.find(part) != std::string::npos; };
  if (has("“") || has("”") || has("‘") || has("’"))
    return "; this line has curly quotes, where TOML needs straight ones";
  if (has("\u00A0")) return "; this line has a no-break space";
  if (has("```")) return "; this line is a Markdown fence, and no part of the file";
  if (has("\r") && text.find('\n') == std::string_view::npos) return "; save the file with LF or CRLF line ends";
  if (has("\\")) return "; write a path with / or in single quotes";
  return "";
}

class Reader {
 public:
  explicit Reader(const std::filesystem::path& file) : file_(file) {}

  std::string origin(const Entry& entry) const { return fmt::format("{}:{}", file_.string(), entry.position.line); }

  const toml::table& table(const Entry& entry, std::string_view header) const {
    if (entry.node->is_table()) return *entry.node->as_table();
    throw InputError(fmt::format("{}: '{}' must be a table, begun with [{}]", origin(entry), entry.key, header));
  }

  Section section(const Entry& entry, std::string_view header) const {
    Section section{entry.key, origin(entry)};
    for (const Entry& key : in_file_order(table(entry, header))) {
      try {
        section.settings.push_back({key.key, convert(*key.node), origin(key), file_.parent_path()});
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", origin(key), error.what()));
      }
    }
    return section;
  }

 private:
  const std::filesystem::path& file_;
};

}  // namespace

System parse_sections(std::string_view text, const std::filesystem::path& file) {
  check_key_depth(text, file.string());
  toml::table document;
  try {
    document = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position where = error.source().begin;
    throw InputError(fmt::format("{}:{}:{}: {}{}", file.string(), where.line, where.column, error.description(),
                                 hint_for(text, where.line)));
  }
  const Reader reader(file);
  System system{file};
  std::vector<Setting> beside_platform;
  for (const Entry& entry : in_file_order(document)) {
    if (entry.key == "platform") {
      system.platform = reader.section(entry, "platform");
    } else if (entry.key == "vars") {
      Value::Table table;
      for (const Setting& setting : reader.section(entry, "vars").settings)
        table.emplace_back(setting.key, setting.value);
      beside_platform.push_back({"vars", table, reader.origin(entry), file.parent_path()});
    } else if (entry.key == "inputs" || entry.key == "outputs") {
      const Value ports = at(reader.origin(entry), [&] { return convert(*entry.node); });
      beside_platform.push_back({entry.key == "inputs" ? inputs_key : outputs_key, ports, reader.origin(entry)});
    } else if (entry.key == "components") {
      for (const Entry& component : in_file_order(reader.table(entry, "components.NAME"))) {
        if ((component.key == "inputs" || component.key == "outputs") && !component.node->is_table())
          throw InputError(
              fmt::format("{}: a system's {} stand above [components]", reader.origin(component), component.key));
        system.components.push_back(reader.section(component, "components." + component.key));
      }
    } else {
      throw InputError(fmt::format("{}: unknown key '{}'{}", reader.origin(entry), entry.key,
                                   did_you_mean(entry.key, {"platform", "components", "vars", "inputs", "outputs"})));
    }
  }
  system.platform.settings.insert(system.platform.settings.end(), beside_platform.begin(), beside_platform.end());
  return system;
}

Value Value::parse(const std::string& text) {
  try {
    check_key_depth(text, "");
    // In a list, so that "take #2" is a string and not a value with a comment.
    const toml::table document = toml::parse("value = [" + text + "]");
    const Value list = convert(*document.get("value"));
    if (document.size() == 1 && list.as_list().size() == 1) return list.as_list()[0];
  } catch (const std::runtime_error&) {
    // Not TOML.
  }
  return text;
}

std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

bool is_plain_name(std::string_view name) {
  return !name.empty() &&
         std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; });
}

}  // namespace sluice
