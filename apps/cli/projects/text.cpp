#include "apps/cli/projects/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace sluice::cli {

std::string fill(const EmbeddedFile& pattern, const Fields& fields) {
  std::string text;
  std::string_view rest = pattern.text;
  for (std::size_t start = rest.find('@'); start != std::string_view::npos; start = rest.find('@')) {
    const std::size_t end = rest.find('@', start + 1);
    text += rest.substr(0, start);
    text += fields.at(std::string(rest.substr(start + 1, end - start - 1)));
    rest.remove_prefix(end + 1);
  }
  return text.append(rest);
}

Fields package_fields() {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  return {{"version", SLUICE_PACKAGE_VERSION}, {"prefix", cmake_string(program.parent_path().parent_path().string())}};
}

std::string identifier_from(std::string_view text) {
  std::string name;
  for (const unsigned char c : text) {
    if (std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

std::string cmake_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '$' || c == ';') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string cpp_string(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    // Two question marks could begin a trigraph.
    if (c == '"' || c == '\\' || (c == '?' && quoted.ends_with('?'))) quoted += '\\';
    quoted += c >= ' ' && c <= '~' ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  quoted += '"';
  return text.find('\0') == std::string_view::npos ? quoted : fmt::format("std::string({}, {})", quoted, text.size());
}

std::string cpp_value(const Value& value) {
  if (value.is<std::string>()) return cpp_string(value.as_string());
  std::vector<std::string> items;
  if (value.is<Value::List>()) {
    // List{List{1, 2}} would be a copy of the inner list.
    for (const Value& item : value.as_list()) {
      items.push_back(item.is<Value::List>() ? "sluice::Value(" + cpp_value(item) + ")" : cpp_value(item));
    }
    return fmt::format("List{{{}}}", fmt::join(items, ", "));
  }
  if (value.is<Value::Table>()) {
    for (const auto& [key, item] : value.as_table()) {
      items.push_back(fmt::format("{{{}, {}}}", cpp_string(key), cpp_value(item)));
    }
    return fmt::format("Table{{{}}}", fmt::join(items, ", "));
  }
  const bool has_no_literal = (value.is<double>() && !std::isfinite(value.as_number())) ||
                              (value.is<std::int64_t>() && value.as_integer() == INT64_MIN);
  return has_no_literal ? fmt::format("sluice::Value::parse(\"{}\")", value.to_toml()) : value.to_toml();
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace sluice::cli
