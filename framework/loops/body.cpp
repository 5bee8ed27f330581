#include "framework/loops/body.hpp"

#include <fmt/format.h>

namespace sluice::loops {
namespace {

std::string gather(const Read& read, Sides radius, const Words& words, const std::string& name,
                   const Sourcing& sourcing) {
  const int across = static_cast<int>(radius[0]), down = static_cast<int>(radius[1]);
  std::string statements;
  std::size_t offset = 0;
  for (int dy = -down; dy <= down; ++dy) {
    for (int dx = -across; dx <= across; ++dx, offset += words.count)
      statements += sourcing.neighbour(read, dx, dy, name, offset);
  }
  return fmt::format("{} {}[{}];\n{}", word_type(words), name, offset, statements);
}

std::string call_stage(const Values& values, std::size_t number, const Sourcing& sourcing) {
  const PixelValue& value = values[number];
  std::string text, arguments;
  for (std::size_t i = 0; i < value.reads.size(); ++i) {
    const std::optional<Read>& read = value.reads[i];
    std::string argument = read ? fmt::format("v{}", read->value) : value.others[i];
    if (read && read->radius) {
      argument = fmt::format("around{}_{}", number, i);
      text += gather(*read, *read->radius, values[read->value].words, argument, sourcing);
    }
    arguments += argument + ", ";
  }
  return fmt::format("{0}sluice_stage{1}({2}v{1});\n", text, number, arguments);
}

}  // namespace

std::vector<std::size_t> needed_for(const Values& values, const std::vector<std::size_t>& targets,
                                    const std::function<bool(std::size_t)>& is_at_hand) {
  std::set<std::size_t> needed(targets.begin(), targets.end());
  for (std::size_t value = values.all().size(); value-- > 0;) {
    if (!needed.contains(value) || is_at_hand(value)) continue;
    for (const std::optional<Read>& read : values[value].reads) {
      if (read && !read->radius) needed.insert(read->value);
    }
  }
  return {needed.begin(), needed.end()};
}

std::string compute(const Values& values, const std::vector<std::size_t>& targets, const Sourcing& sourcing) {
  const auto is_at_hand = [&](std::size_t value) { return !sourcing.word(value, 0).empty(); };
  std::string text;
  for (const std::size_t value : needed_for(values, targets, is_at_hand)) {
    const Words& words = values[value].words;
    text += fmt::format("{} v{}[{}];\n", word_type(words), value, words.count);
    if (!is_at_hand(value)) {
      text += call_stage(values, value, sourcing);
      continue;
    }
    for (std::size_t word = 0; word < words.count; ++word)
      text += fmt::format("v{}[{}] = {};\n", value, word, sourcing.word(value, word));
  }
  return text;
}

std::string loaded_word(const PixelValue& value, std::size_t word) {
  return value.loaded_from ? fmt::format("{}[at * {} + {}]", slot_name(*value.loaded_from), value.words.count, word)
                           : "";
}

std::string store_all(const Values& values) {
  std::string text;
  for (const std::size_t value : values.stored()) {
    const std::size_t words = values[value].words.count;
    for (std::size_t word = 0; word < words; ++word)
      text += fmt::format("{0}[at * {1} + {2}] = v{3}[{2}];\n", slot_name(values[value].stored_in.value_or(0)), words,
                          word, value);
  }
  return text;
}

std::string_view border_function(Border border) {
  if (border == Border::clamp) return "sluice_clamp";
  return border == Border::mirror ? "sluice_mirror" : "sluice_zero";
}

}  // namespace sluice::loops
