#include "framework/kernel_file/declared_types.hpp"

#include <fmt/format.h>

#include "framework/kernel/argument_types.hpp"

namespace sluice {
namespace {

constexpr std::array scalar_names{"char", "uchar", "short", "ushort", "int", "uint",
                                  "long", "ulong", "float", "double", "half"};
constexpr std::array lane_suffixes{"", "2", "3", "4", "8", "16"};

std::string builtin_name(std::size_t number) {
  return std::string(scalar_names.at(number / lane_suffixes.size())) + lane_suffixes.at(number % lane_suffixes.size());
}

/// The extension without which a compiler lacks that type; empty for none.
std::string_view extension_for(const std::string& name) {
  if (name.starts_with("double")) return "cl_khr_fp64";
  return name.starts_with("half") && name != "half" ? "cl_khr_fp16" : "";
}

/// Defines SLUICE_BUILTIN(T): one more than the number of the built-in type that T is, or 0.
std::string builtin_macro() {
  std::string text, sum;
  for (const char* extension : {"cl_khr_fp64", "cl_khr_fp16"}) {
    text += fmt::format(
        "#ifdef {0}\n#pragma OPENCL EXTENSION {0} : enable\n#define SLUICE_WITH_{0}(x) x\n"
        "#else\n#define SLUICE_WITH_{0}(x) 0\n#endif\n",
        extension);
  }
  for (std::size_t number = 0; number < scalar_names.size() * lane_suffixes.size(); ++number) {
    const std::string name = builtin_name(number),
                      term = fmt::format("{} * __builtin_types_compatible_p(T, {})", number + 1, name);
    sum += extension_for(name).empty() ? " + " + term : fmt::format(" + SLUICE_WITH_{}({})", extension_for(name), term);
  }
  return fmt::format("{}#define SLUICE_BUILTIN(T) (0{})\n", text, sum);
}

}  // namespace

std::optional<DeclaredType> type_by_name(const std::string& name) {
  if (name == "void") return DeclaredType{.bytes = 1, .spelling = name};
  const std::optional<ElementType> type = type_of_argument(name);
  if (!type) return {};
  return DeclaredType{type, type->channels == 4 && name.ends_with('3'), type->bytes(), name};
}

TypeProbe::TypeProbe(ProgramText program, std::function<Compiler&()> compiler)
    : program_(std::move(program)), compiler_(std::move(compiler)) {}

TypeProbe::TypeProbe(ProgramText program, Compiler& compiler)
    : TypeProbe(std::move(program), [&compiler]() -> Compiler& { return compiler; }) {}

std::vector<std::uint32_t> TypeProbe::evaluate(const std::string& declarations,
                                               const std::vector<std::string>& expressions) const {
  if (expressions.empty()) return {};
  ProgramText program = program_;
  program.text += line_mark(1, "types") + declarations;
  return compiler_().evaluate(program, expressions, "a question about types");
}

std::vector<DeclaredType> TypeProbe::types(const std::vector<std::string>& spellings) const {
  if (spellings.empty()) return {};
  std::vector<std::string> questions;
  for (const std::string& spelling : spellings) {
    questions.push_back(fmt::format("SLUICE_BUILTIN({})", spelling));
    questions.push_back(fmt::format("sizeof({})", spelling));
  }
  const std::vector<std::uint32_t> answers = evaluate(builtin_macro(), questions);
  std::vector<DeclaredType> types;
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    const std::uint32_t builtin = answers.at(2 * i);
    DeclaredType type = type_by_name(builtin == 0 ? "" : builtin_name(builtin - 1)).value_or(DeclaredType());
    type.bytes = answers.at(2 * i + 1);
    type.spelling = spellings[i];
    types.push_back(type);
  }
  return types;
}

std::vector<DeclaredType> declared_types(const Signature& kernel, const std::set<std::string>& own_names,
                                         const TypeProbe& probe) {
  std::vector<DeclaredType> types(kernel.arguments.size());
  std::vector<std::size_t> open;
  std::vector<std::string> spellings;
  for (std::size_t i = 0; i < types.size(); ++i) {
    const Signature::Argument& argument = kernel.arguments[i];
    if (argument.is_image() || argument.is_sampler() || argument.space == "local") continue;
    const std::optional<DeclaredType> known =
        own_names.contains(argument.type) ? std::nullopt : type_by_name(argument.type);
    if (known) {
      types[i] = *known;
      continue;
    }
    const bool hides_its_star = argument.is_memory() && !argument.has_star;
    open.push_back(i);
    spellings.push_back(hides_its_star ? fmt::format("__typeof__(*({})0)", argument.type) : argument.type);
  }
  const std::vector<DeclaredType> answers = probe.types(spellings);
  for (std::size_t i = 0; i < open.size(); ++i) types[open[i]] = answers[i];
  return types;
}

}  // namespace sluice
