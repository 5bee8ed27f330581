#include "framework/kernel_file/kernel_program.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>

#include "framework/kernel/argument_types.hpp"
#include "libraries/numbers/opencl_types.hpp"

namespace sluice {
namespace {

using opencl_c::PointerUse;

std::string typedef_for(const std::string& name, const ElementType& type) {
  const std::string_view scalar = numbers::opencl_storage_name(type.scalar);
  if (type.order == ChannelOrder::none) return fmt::format("typedef {} {};\n", scalar, name);
  return fmt::format("typedef struct {{ {} {}{}; }} {};\n", scalar,
                     type.order == ChannelOrder::rgb ? "r, g, b" : "b, g, r", type.channels == 4 ? ", a" : "", name);
}

/// For names such as `rgb8`, where a file's pointers use them and it could not build without.
std::string missing_typedefs(const opencl_c::Outline& outline) {
  std::set<std::string> typedefs;
  for (std::size_t at = 1; at < outline.code.size() && outline.is_whole; ++at) {
    const std::string& name = outline.code[at];
    if (!opencl_c::is_one_of(outline.code[at - 1], {"global", "__global", "constant", "__constant", "const"})) continue;
    const std::optional<ElementType> type = ElementType::parse(name);
    const bool is_pointer = opencl_c::token_at(outline.code, at + 1) == "*";
    if (!type || !is_pointer || outline.types_and_macros.contains(name)) continue;
    if (type->channels == 1 || type->order != ChannelOrder::none) typedefs.insert(typedef_for(name, *type));
  }
  return fmt::format("{}", fmt::join(typedefs, ""));
}

/// Narrows what the outline found by what the declaration allows, and widens it where the outline cannot be trusted.
PointerUse use_of(const Signature::Argument& argument, const DeclaredType& type, PointerUse found,
                  bool has_global_state) {
  if (!argument.is_image() && !type.numbers) found = PointerUse::anything();
  if (has_global_state && found.stores) found.stores_by_data = true;
  if (argument.is_const) found.stores = found.stores_by_data = false;
  if (argument.access == "write_only") found.loads = false;
  return found;
}

}  // namespace

KernelProgram read_kernel_program(const std::filesystem::path& file, const BuildKeys& keys, bool as_written,
                                  Compiler& compiler) {
  KernelProgram program{read_kernel_file(file, keys), {.as_written = as_written, .options = keys.options}, {}, {}};
  const Source defines("defines", keys.as_source());
  program.outline = opencl_c::outline_of(defines.text + program.file.source.text);
  const Source typedefs("formats",
                        as_written ? missing_typedefs(program.outline) : format_typedefs(program.file.source.text));
  program.code.sources = {defines, typedefs, program.file.source};
  program.kernels = compiler.signatures(program_text(program.code), "the signatures in " + file.string());
  if (program.kernels.empty()) throw InputError(fmt::format("{} has no kernel", file.string()));
  return program;
}

const Signature& choose_kernel(const KernelProgram& program, const std::string& entry) {
  const std::filesystem::path file = program.file.source.name;
  if (entry.empty() && program.kernels.size() == 1) return program.kernels[0];
  std::vector<std::string> names;
  for (const Signature& kernel : program.kernels) {
    if (kernel.name == (entry.empty() ? file.stem().string() : entry)) return kernel;
    names.push_back(kernel.name);
  }
  if (!entry.empty())
    throw InputError(fmt::format("{} has no kernel '{}'{}", file.string(), entry, did_you_mean(entry, names)));
  throw InputError(
      fmt::format("{} has the kernels {}; pick one with entry = \"NAME\"", file.string(), fmt::join(names, ", ")));
}

KernelFacts facts_of(const KernelProgram& program, const Signature& kernel, const TypeProbe& probe) {
  const std::set<std::string> none;
  const std::set<std::string>& own_names = program.code.as_written ? program.outline.types_and_macros : none;
  KernelFacts facts{kernel, declared_types(kernel, own_names, probe), {}, {program.outline, kernel.name}};
  std::set<std::string> data;
  for (const Signature::Argument& argument : kernel.arguments) {
    if (argument.space != "private" || counts_frames(argument.name)) data.insert(argument.name);
  }
  std::map<std::string, PointerUse> found = opencl_c::pointer_uses(program.outline, kernel.name, data);
  for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
    const Signature::Argument& argument = kernel.arguments[i];
    facts.uses.push_back(
        use_of(argument, facts.types[i], found[argument.name], asks_for_newer_c(program.code.options)));
  }
  return facts;
}

}  // namespace sluice
