#include "framework/loops/stages.hpp"

#include <fmt/format.h>

namespace sluice::loops {
namespace {

/// A file, with the values that its functions compute.
struct Unit {
  const FunctionCode* function;
  std::vector<std::size_t> values{};
};

std::vector<Unit> units_of(const Values& values) {
  const auto is_same_text = [](const Source& a, const Source& b) { return a.text == b.text; };
  std::vector<Unit> units;
  for (std::size_t i = 0; i < values.all().size(); ++i) {
    const FunctionCode* function = values[i].function;
    if (function == nullptr) continue;
    auto unit = std::ranges::find_if(units, [&](const Unit& one) {
      return std::ranges::equal(one.function->sources, function->sources, is_same_text);
    });
    if (unit == units.end()) unit = units.insert(unit, {function});
    unit->values.push_back(i);
  }
  return units;
}

/// A union that turns words into a type, or back.
std::string box(const FunctionCode::Type& type, const std::string& name) {
  return fmt::format("union {{ {} sluice_words[{}]; {} sluice_value; }} {};\n", word_type(type.words), type.words.count,
                     type.spelling, name);
}

/// Makes the variable `name` of the words at `name`_words.
std::string unpack(const FunctionCode::Argument& argument, const std::string& name) {
  const auto& [across, down] = argument.radius.value_or(Sides{0, 0});
  const std::size_t columns = 2 * across + 1, rows = 2 * down + 1, words = argument.type.words.count;
  std::string text = fmt::format("{} {}[{}][{}];\n", argument.type.spelling, name, rows, columns);
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    // A union for each cell: Mesa loses writes to one that has been copied from.
    text += "{ " + box(argument.type, "sluice_box");
    for (std::size_t word = 0; word < words; ++word)
      text += fmt::format("sluice_box.sluice_words[{}] = {}_words[{}]; ", word, name, cell * words + word);
    text += fmt::format("{}[{}][{}] = sluice_box.sluice_value; }}\n", name, cell / columns, cell % columns);
  }
  return text;
}

std::string pack_result(const FunctionCode::Type& type) {
  std::string text;
  for (std::size_t word = 0; word < type.words.count; ++word) {
    const std::string mask = type.masks.empty() ? "" : fmt::format(" & {:#x}", type.masks[word]);
    text += fmt::format("sluice_result[{0}] = sluice_packed.sluice_words[{0}]{1};\n", word, mask);
  }
  return text;
}

std::string stage_function(std::size_t number, const PixelValue& value) {
  using Kind = FunctionCode::Argument::Kind;
  const FunctionCode::Stage& stage = *value.stage;
  std::string typedefs, parameters, body;
  std::vector<std::string> passed;
  for (std::size_t i = 0; i < stage.arguments.size(); ++i) {
    const FunctionCode::Argument& argument = stage.arguments[i];
    const std::string name = fmt::format("sluice_{}", i), type = type_name(number, i);
    passed.push_back(value.reads[i] && !argument.radius ? name + "[0][0]" : name);
    if (value.reads[i]) {
      parameters += fmt::format("const {}* {}_words, ", word_type(argument.type.words), name);
      body += unpack(argument, name);
    } else if (!argument.space.empty() || argument.kind == Kind::parameter) {
      typedefs += fmt::format("typedef {} {};\n", argument.type.spelling, type);
      parameters += !argument.space.empty() ? fmt::format("{} const {}* {}, ", argument.space, type, name)
                                            : fmt::format("{} {}, ", type, name);
    } else {
      parameters += fmt::format("long {}, ", name);
    }
  }
  return fmt::format(
      "{}SLUICE_INLINE void sluice_stage{}({}{}* sluice_result) {{\n{}{}sluice_packed.sluice_value = {}({});\n{}}}\n",
      typedefs, number, parameters, word_type(stage.result.words), body, box(stage.result, "sluice_packed"),
      stage.entry, fmt::join(passed, ", "), pack_result(stage.result));
}

/// An older Clang, as NVIDIA's is, refuses this attribute in a pragma, and one driver's quirk defines it away.
std::string attribute_pragma(std::string_view action) {
  return fmt::format("#if __clang_major__ >= 9 && !defined(always_inline)\n#pragma clang attribute {}\n#endif\n",
                     action);
}

}  // namespace

std::vector<Source> stage_sources(const Values& values, Loops loops) {
  // A loop with a call in it is not vectorised.
  const bool inlines = loops == Loops::rows;
  const std::string inline_all = attribute_pragma("push(__attribute__((always_inline)), apply_to = function)");
  const std::string inline_no_more = attribute_pragma("pop");
  std::vector<Source> sources;
  std::set<std::string> taken;
  for (const Unit& unit : units_of(values)) {
    std::string before = inlines ? inline_all : "", after = inlines ? inline_no_more : "";
    for (const std::size_t value : unit.values) after += stage_function(value, values[value]);
    std::set<std::string> changed = unit.function->macros;
    for (const std::string& name : unit.function->names) {
      if (!taken.insert(name).second) changed.insert(name);
    }
    for (const std::string& name : changed) {
      before += fmt::format("#pragma push_macro(\"{}\")\n", name);
      if (!unit.function->macros.contains(name))
        before += fmt::format("#undef {0}\n#define {0} {0}_of_file{1}\n", name, unit.values[0]);
      after += fmt::format("#undef {0}\n#pragma pop_macro(\"{0}\")\n", name);
    }
    sources.emplace_back("loop", before);
    sources.insert(sources.end(), unit.function->sources.begin(), unit.function->sources.end());
    sources.emplace_back("loop", after + "#pragma OPENCL FP_CONTRACT OFF\n");
  }
  return sources;
}

}  // namespace sluice::loops
