// The loop for a GPU. Neighbouring work-items touch neighbouring memory, and share nothing.
#include <fmt/format.h>

#include "framework/loops/body.hpp"
#include "framework/loops/loops.hpp"

namespace sluice::loops {
namespace {

/// Four pixels of any size fill whole 32-bit words, which a GPU moves far faster than bytes.
constexpr std::size_t pixels_an_item = 4;

std::string neighbour_at(const Values& values, const Read& read, int across, int down, const std::string& target,
                         std::size_t offset) {
  const auto place = [&](const char* side, int step, const char* size) {
    return step == 0 ? side : fmt::format("{}({} + {}, {})", border_function(read.border), side, step, size);
  };
  return fmt::format("sluice_at{}({}, {}, {}, {} + {});\n", read.value, values.passed_on(), place("x", across, "width"),
                     place("y", down, "height"), target, offset);
}

/// Empty unless the value is kept.
std::string kept_word(const PixelValue& value, std::size_t word) {
  return value.kept_in ? fmt::format("{}[at * {} + {}]", slot_name(*value.kept_in), value.words.count, word) : "";
}

/// `to_keep` is the value that this pass is for.
Sourcing from_memory(const Values& values, std::optional<std::size_t> to_keep = {}) {
  const auto word_of = [&values, to_keep](std::size_t value, std::size_t word) {
    const bool was_kept = values[value].kept_in && value != to_keep;
    return was_kept ? kept_word(values[value], word) : loaded_word(values[value], word);
  };
  return {word_of, [&values](const auto&... arguments) { return neighbour_at(values, arguments...); }};
}

std::string early_passes(const Values& values) {
  std::string text;
  std::size_t pass = 0;
  for (const std::size_t value : values.kept()) {
    text += fmt::format("if (pass == {}) {{\n{}", pass++, compute(values, {value}, from_memory(values, value)));
    for (std::size_t word = 0; word < values[value].words.count; ++word)
      text += fmt::format("{} = v{}[{}];\n", kept_word(values[value], word), value, word);
    text += "return;\n}\n";
  }
  return text;
}

/// Computes a value at any pixel. A coordinate of -1 stands for outside the frame, and gives zeros.
std::string function_at(const Values& values, std::size_t value) {
  std::string zeros, results;
  for (std::size_t word = 0; word < values[value].words.count; ++word) {
    zeros += fmt::format("result[{}] = 0;\n", word);
    results += fmt::format("result[{0}] = v{1}[{0}];\n", word, value);
  }
  return fmt::format(
      "void sluice_at{}({}, int x, int y, {}* result) {{\nif (x < 0 || y < 0) {{\n{}return;\n}}\nconst size_t at = y * "
      "(int)width + x;\n{}{}}}\n",
      value, values.parameters(), word_type(values[value].words), zeros, compute(values, {value}, from_memory(values)),
      results);
}

std::string loop_with_neighbours(const Values& values) {
  std::set<std::size_t> read_around;
  for (const PixelValue& value : values.all()) {
    for (const std::optional<Read>& read : value.reads) {
      if (read && read->radius) read_around.insert(read->value);
    }
  }
  std::string text;
  for (const std::size_t value : read_around) text += function_at(values, value);
  return fmt::format(
      "{}kernel void {}({}) {{\nconst int x = get_global_id(0), y = get_global_id(1);\nif (x >= width || y >= height) "
      "return;\n"
      "const size_t at = y * (int)width + x;\n{}{}{}}}\n",
      text, kernel_name, values.parameters(), early_passes(values),
      compute(values, values.stored(), from_memory(values)), store_all(values));
}

/// One work-item's pixels of a value, as the array `blockN`, and the moves between that and a slot.
struct Block {
  std::size_t value, slot;
  Words words;

  std::size_t bytes() const { return pixels_an_item * words.bytes * words.count; }
  const char* piece() const { return bytes() % 16 == 0 ? "uint4" : "uint"; }
  std::size_t pieces() const { return bytes() % 16 == 0 ? bytes() / 16 : bytes() / 4; }
  std::string word(std::size_t pixel, std::size_t index) const {
    return fmt::format("block{}.words[{}]", value, pixel * words.count + index);
  }

  std::string declaration() const {
    return fmt::format("union {{ {} pieces[{}]; {} words[{}]; }} block{};\n", piece(), pieces(), word_type(words),
                       pixels_an_item * words.count, value);
  }

  std::string moves(bool stores) const {
    std::string text;
    for (std::size_t i = 0; i < pieces(); ++i) {
      const std::string own = fmt::format("block{}.pieces[{}]", value, i);
      const std::string shared = fmt::format("((global {}{}*){})[item * {} + {}]", stores ? "" : "const ", piece(),
                                             slot_name(slot), pieces(), i);
      text += fmt::format("{} = {};\n", stores ? shared : own, stores ? own : shared);
    }
    return text;
  }
};

// The compiler drops the division where no function asks for x or y.
std::string place_of_pixel(const std::string& at) {
  return fmt::format("const long at = {}, y = at / width, x = at - y * width;\n", at);
}

std::string whole_item(const Values& values) {
  std::map<std::size_t, Block> loaded, stored;
  std::string text;
  for (std::size_t i = 0; i < values.all().size(); ++i) {
    const PixelValue& value = values[i];
    if (!value.loaded_from && !value.stored_in) continue;
    const Block block{i, value.loaded_from.value_or(value.stored_in.value_or(0)), value.words};
    (value.loaded_from ? loaded : stored).emplace(i, block);
    text += block.declaration() + (value.loaded_from ? block.moves(false) : "");
  }
  for (std::size_t pixel = 0; pixel < pixels_an_item; ++pixel) {
    const auto from_block = [&](std::size_t value, std::size_t word) {
      return loaded.contains(value) ? loaded.at(value).word(pixel, word) : "";
    };
    text +=
        "{\n" + place_of_pixel(fmt::format("first + {}", pixel)) + compute(values, values.stored(), {from_block, {}});
    for (const auto& [value, block] : stored) {
      for (std::size_t word = 0; word < block.words.count; ++word)
        text += fmt::format("{} = v{}[{}];\n", block.word(pixel, word), value, word);
    }
    text += "}\n";
  }
  for (const auto& entry : stored) text += entry.second.moves(true);
  return text;
}

std::string flat_loop(const Values& values) {
  return fmt::format(
      "kernel void {0}({1}) {{\nconst long item = get_global_id(0), first = item * {2}, count = width * height;\n"
      "if (first + {2} <= count) {{\n{3}return;\n}}\nfor (long pixel = first; pixel < count; ++pixel) "
      "{{\n{4}{5}{6}}}\n}}\n",
      kernel_name, values.parameters(), pixels_an_item, whole_item(values), place_of_pixel("pixel"),
      compute(values, values.stored(), from_memory(values)), store_all(values));
}

}  // namespace

std::string pixel_loop(const Values& values, FusedCode& fused) {
  fused.is_flat = !values.has_neighbourhoods();
  fused.pixels_across = fused.is_flat ? pixels_an_item : 1;
  fused.code.preferred_local = {64, 4};
  return fused.is_flat ? flat_loop(values) : loop_with_neighbours(values);
}

}  // namespace sluice::loops
