#include "libraries/constraints/kernel/code.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sluice::floats {
namespace {

constexpr char mark = '@';
constexpr std::size_t shortest_loop = 4;

/// Whether draw `next` goes on as the two from `first` began.
bool continues(const std::vector<Code>& draws, std::size_t first, std::size_t next) {
  if (draws[next].text != draws[first].text) return false;
  const std::vector<std::uint64_t>&start = draws[first].numbers, &second = draws[first + 1].numbers;
  for (std::size_t i = 0; i < start.size(); ++i)
    if (draws[next].numbers[i] != start[i] + (next - first) * (second[i] - start[i])) return false;
  return true;
}

std::string filled(const Code& code, const Code& next_round) {
  std::string text;
  std::size_t at = 0;
  for (const char c : code.text) {
    if (c != mark) {
      text += c;
      continue;
    }
    const std::uint64_t start = code.numbers[at], growth = next_round.numbers[at] - start;
    text += growth == 0 ? fmt::format("{}ul", start) : fmt::format("({}ul + round * {}ul)", start, growth);
    ++at;
  }
  return text;
}

}  // namespace

std::string number(std::uint64_t value) { return fmt::format("{}{}", mark, value); }

Code separated(std::string_view text) {
  Code code;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    code.text += *at;
    if (*at++ == mark) at = std::from_chars(at, end, code.numbers.emplace_back()).ptr;
  }
  return code;
}

std::string rolled(const std::vector<Code>& draws) {
  std::string text;
  for (std::size_t first = 0; first < draws.size();) {
    std::size_t end = first + 1;
    while (end < draws.size() && continues(draws, first, end)) ++end;
    if (end - first < shortest_loop) {
      text += fmt::format("  {{\n{}  }}\n", filled(draws[first], draws[first]));
      ++first;
    } else {
      text += fmt::format("#pragma unroll 1\n  for (uint round = 0; round < {}; ++round) {{\n{}  }}\n", end - first,
                          filled(draws[first], draws[first + 1]));
      first = end;
    }
  }
  return text;
}

int word_for(Interval range) {
  const Integer reach = std::max(range.high, ~range.low);
  return reach >> 31 <= 0 ? 32 : reach >> 63 == 0 ? 64 : 128;
}

int key_word(const Program& program, int slot) {
  const ScalarType& type = program.model.slots[slot].type;
  return type.is_float() ? std::max(8 * static_cast<int>(type.bytes()), 32) : word_for(program.draws[slot].range);
}

std::string resized(const std::string& value, int from, int to) {
  return from == to ? value : fmt::format("u{}_from_u128(u{}_widen({}))", to, from, value);
}

std::string cell(const Program& program, const std::vector<std::string>& outputs, int slot) {
  const Slot& drawn = program.model.slots[slot];
  const Column& column = program.model.columns[drawn.column];
  if (!column.is_array) return fmt::format("{}[row]", outputs[drawn.column]);
  return fmt::format("{}[row * {} + {}]", outputs[drawn.column], column.length, number(drawn.element));
}

}  // namespace sluice::floats
