#include "libraries/formats/calibration/entries.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <iterator>
#include <pugixml.hpp>
#include <sluice/error.hpp>
#include <sstream>

namespace sluice::calibration {
namespace {

using Entries = std::multimap<std::string, Entry>;

/// No entry that is of use has more. Aliases can make a small file stand for billions.
constexpr std::size_t max_words = 100;

void add_words(const YAML::Node& node, int depth, std::vector<std::string>& words) {
  constexpr int max_depth = 3;
  if (node.IsScalar()) words.push_back(node.Scalar());
  if (depth == max_depth) return;
  if (node.IsMap() && node["data"]) add_words(node["data"], depth + 1, words);
  for (std::size_t i = 0; node.IsSequence() && i < std::min(node.size(), max_words) && words.size() < max_words; ++i)
    add_words(node[i], depth + 1, words);
}

Entries from_yaml(const std::string& text, const std::string& file) {
  try {
    const YAML::Node document = YAML::Load(text);
    Entries entries;
    if (!document.IsMap()) return entries;
    for (const auto& pair : document) {
      Entry entry{{}, static_cast<std::size_t>(pair.first.Mark().line + 1)};
      add_words(pair.second, 0, entry.words);
      entries.emplace(pair.first.Scalar(), entry);
    }
    return entries;
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("{}:{}: this is not YAML: {}", file, error.mark.line + 1, error.msg));
  }
}

/// JSON is YAML, but for the comments that OpenCV puts in.
std::string as_yaml(const std::string& json) {
  std::string yaml;
  std::istringstream lines(json);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t comment = line.find("//"), quote = line.rfind('"');
    yaml += (quote == std::string::npos || quote < comment ? line.substr(0, comment) : line) + "\n";
  }
  return yaml;
}

Entries from_xml(const std::string& text, const std::string& file) {
  const auto line_at = [&text](std::ptrdiff_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(std::string_view(text).substr(0, offset), '\n'));
  };
  pugi::xml_document document;
  if (const pugi::xml_parse_result parsed = document.load_string(text.c_str()); !parsed)
    throw InputError(fmt::format("{}:{}: this is not XML: {}", file, line_at(parsed.offset), parsed.description()));
  Entries entries;
  for (const pugi::xml_node& node : document.document_element().children()) {
    std::istringstream words(node.child("data") ? node.child_value("data") : node.child_value());
    entries.emplace(node.name(), Entry{{std::istream_iterator<std::string>(words), {}}, line_at(node.offset_debug())});
  }
  return entries;
}

}  // namespace

Entries read_entries(const std::string& text, const std::string& file) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const char opening = first != std::string::npos ? text[first] : ' ';
  if (opening == '<') return from_xml(text, file);
  return from_yaml(opening == '{' ? as_yaml(text) : text, file);
}

}  // namespace sluice::calibration
