#include "framework/kernel_file/build_keys.hpp"

#include <fmt/format.h>

#include <cctype>

#include "framework/system/keys.hpp"
#include "framework/system/sizes.hpp"
#include "libraries/opencl_c/tokens.hpp"

namespace sluice {
namespace {

/// As a shell cuts them: at spaces, but not within quotes.
std::vector<std::string> words_of(const std::string& text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char letter : text) {
    if (letter == quote || (quote == 0 && (letter == '"' || letter == '\''))) {
      quote = quote == 0 ? letter : '\0';
    } else if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw InputError("a quote is not closed");
  std::erase(words, "");
  return words;
}

void add_define(BuildKeys& keys, const std::string& name, Value value) {
  if (!opencl_c::is_name(name)) throw InputError(fmt::format("'{}' cannot be the name of a macro", name));
  if (value.is<bool>()) value = value.as_bool() ? 1 : 0;
  if (value.is<Value::List>() || value.is<Value::Table>())
    throw InputError(fmt::format("{}: must be a number, or a string of OpenCL C", name));
  std::erase_if(keys.defines, [&](const auto& earlier) { return earlier.first == name; });
  keys.defines.emplace_back(name, std::move(value));
}

void add_include_dir(BuildKeys& keys, const std::filesystem::path& folder) {
  if (!std::filesystem::is_directory(folder)) throw InputError(fmt::format("{} is no folder", folder.string()));
  keys.include_dirs.push_back(folder);
}

void read_options(const Setting& setting, BuildKeys& keys) {
  std::string text;
  for (const Value& item : items_of(setting.value)) text += item.as_string() + " ";
  const std::vector<std::string> words = words_of(text);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string flag = word->substr(0, 2);
    if (flag != "-D" && flag != "-I") {
      keys.options += (keys.options.empty() ? "" : " ") + *word;
      continue;
    }
    if (*word == flag && word + 1 == words.end()) throw InputError(flag + " needs a value");
    const std::string value = *word == flag ? *++word : word->substr(2);
    const std::size_t equals = value.find('=');
    if (flag == "-I") {
      add_include_dir(keys, setting.folder / value);
    } else {
      add_define(keys, value.substr(0, equals), equals == value.npos ? "1" : value.substr(equals + 1));
    }
  }
}

Value with_vars(const Value& define, const Value::Table& vars) {
  if (!define.is<std::string>()) return define;
  const opencl_c::Tokens tokens = opencl_c::lex(define.as_string()).code;
  const bool names_a_var =
      std::ranges::any_of(tokens, [&](const std::string& token) { return find_entry(vars, token) != nullptr; });
  const MaybeInteger number =
      names_a_var ? Sizes{.constants = vars, .is_for_whole_run = true}.integer(define) : std::nullopt;
  return number ? Value(*number) : define;
}

}  // namespace

std::string BuildKeys::as_source() const {
  std::string source;
  for (const auto& [name, value] : defines) {
    std::string text = value.is<std::string>() ? value.as_string() : value.to_toml();
    std::ranges::replace(text, '\n', ' ');
    source += fmt::format("#define {} {}\n\n", name, text);
  }
  return source;
}

const Setting* find_kernel_key(const Section& section, std::string_view key) {
  const Setting* setting = section.find(key);
  if (setting == nullptr) return nullptr;
  const bool takes_text = key == "options" || key == "include_dirs";
  const bool fits =
      takes_text ? std::ranges::all_of(items_of(setting->value), is_expression) : setting->value.is<Value::Table>();
  return fits ? setting : nullptr;
}

BuildKeys read_build_keys(const Section& section, const Value::Table& vars) {
  BuildKeys keys;
  if (const Setting* options = find_kernel_key(section, "options"))
    at_key(section, "options", [&] { read_options(*options, keys); });
  if (const Setting* defines = find_kernel_key(section, "defines")) {
    at_key(section, "defines", [&] {
      for (const auto& [name, value] : defines->value.as_table()) add_define(keys, name, with_vars(value, vars));
    });
  }
  if (const Setting* folders = find_kernel_key(section, "include_dirs")) {
    at_key(section, "include_dirs", [&] {
      for (const Value& folder : items_of(folders->value)) add_include_dir(keys, folders->folder / folder.as_string());
    });
  }
  return keys;
}

}  // namespace sluice
