#include "framework/kernel/source.hpp"

#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "adapters/quirks.hpp"
#include "prelude_cl.hpp"
#include "tiles_cl.hpp"

namespace sluice {
namespace {

std::string from_c_string(const std::string& quoted) {
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); i += quoted[i] == '\\' ? 4 : 1) {
    text += quoted[i] == '\\' ? static_cast<char>(std::strtol(quoted.substr(i + 1, 3).c_str(), nullptr, 8)) : quoted[i];
  }
  return text;
}

/// "FILE:LINE" for a line of joined sources, by the marks above it.
std::string origin_of(const std::string& text, std::size_t wanted) {
  std::string name = c_string("prelude.cl");
  std::size_t number = 1;
  std::istringstream lines(text);
  for (std::string line, word; wanted > 1 && std::getline(lines, line); --wanted) {
    ++number;
    if (line.starts_with("#line ")) std::getline(std::istringstream(line) >> word >> number >> std::ws, name);
  }
  return fmt::format("{}:{}", from_c_string(name), number);
}

}  // namespace

std::string c_string(const std::string& text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    // '?' could begin a trigraph.
    const bool plain = c >= ' ' && c < 127 && c != '"' && c != '\\' && c != '?';
    quoted += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return quoted + "\"";
}

std::string line_mark(std::size_t line, const std::string& name) {
  return fmt::format("#line {} {}\n", line, c_string(name));
}

ProgramText program_text(const KernelCode& code) {
  std::string text;
  for (const Source& source : code.sources) text += line_mark(1, source.name) + source.text + "\n\n";
  if (code.as_written) return {text, code.options, true};
  const bool sees_tiles = text.find("get_group_id") != text.npos || text.find("get_global_offset") != text.npos;
  return {fmt::format("{}{}{}", prelude_cl.text, sees_tiles ? tiles_cl.text : "", text), code.options};
}

bool asks_for_newer_c(std::string_view options) {
  return options.find("-cl-std=") != options.npos && options.find("-cl-std=CL1") == options.npos;
}

std::string locate_messages(const std::string& log, const std::string& text) {
  std::string located;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(0, line.find(':'));
    if (quirks::names_whole_source(name) && name != line && text.find(c_string(name)) == text.npos) {
      char* rest = nullptr;
      const std::size_t number = std::strtoul(&line[name.size() + 1], &rest, 10);
      line = origin_of(text, number) + rest;
    }
    located += line + "\n";
  }
  return located;
}

bool leaves_includes(std::string_view text) {
  for (const std::string_view word : {"include", "import"}) {
    for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
      const std::string_view above = text.substr(0, at), line = above.substr(above.rfind('\n') + 1);
      const std::string_view before = above.substr(0, above.find_last_not_of(" \t\r\n\\") + 1);
      const std::string_view after = text.substr(at + word.size(), 1);
      const bool is_longer_word = !after.empty() && std::isalnum(static_cast<unsigned char>(after[0])) != 0;
      if (is_longer_word || line.find("//") < line.find("/*")) continue;
      for (const std::string_view start : {"#", "%:", "*/", "__has_"}) {
        if (before.ends_with(start)) return true;
      }
    }
  }
  return false;
}

std::string guard_for(const Signature& kernel) {
  std::string declarations;
  std::vector<std::string> names;
  for (const Signature::Argument& argument : kernel.arguments) {
    names.push_back(fmt::format("sluice_{}", names.size()));
    declarations += fmt::format("{} {}, ", argument.declaration(), names.back());
  }
  return fmt::format(
      "{}__kernel void {}({}ulong sluice_width, ulong sluice_height) {{\n"
      "  if (get_global_id(0) < sluice_width && get_global_id(1) < sluice_height) {}({});\n}}\n",
      line_mark(1, "guard"), guard_name, declarations, kernel.name, fmt::join(names, ", "));
}

}  // namespace sluice
