#include "libraries/support/quoting.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace sluice {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./=:,+@").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string html_text(std::string_view text) {
  static const std::map<char, std::string> entities{{'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}, {'"', "&quot;"}};
  std::string html;
  for (const char c : text) html += entities.contains(c) ? entities.at(c) : std::string(1, c);
  return html;
}

}  // namespace sluice
