#include <fmt/format.h>

#include <algorithm>
#include <sluice/kernel_manual.hpp>
#include <sluice/text.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

using Table = std::vector<std::vector<std::string>>;

std::string page_of(const ComponentManual& manual) {
  Table inputs, outputs, parameters;
  for (const auto& [name, type] : manual.inputs) inputs.push_back({name, type});
  if (manual.any_inputs) inputs.push_back({"any name", "any type"});
  for (const auto& [name, type] : manual.outputs) outputs.push_back({name, type});
  for (const auto& [name, type, fallback, accepts, description] : manual.parameters) {
    parameters.push_back({name, type, fallback.empty() ? "required" : "= " + fallback,
                          accepts.empty() ? description : fmt::format("{} ({})", description, accepts)});
  }
  std::string page =
      fmt::format("{} ({}): {}\n", manual.type, manual.on_device ? "device" : "host", manual.description);
  for (const auto& [title, table] : {std::pair("Inputs", inputs), {"Outputs", outputs}, {"Parameters", parameters}}) {
    if (!table.empty()) page += fmt::format("  {}\n{}", title, columns(table, "    "));
  }
  return page;
}

/// TOML, with the signature as its comment.
std::string page_of(const KernelManual& manual) {
  Table arguments;
  for (const auto& [name, type, reading] : manual.arguments) arguments.push_back({name, type, reading});
  return fmt::format("# kernel {}\n{}{}", manual.name, columns(arguments, "#   "), manual.starting_entry);
}

void print_kernels(const ComponentsFlags& flags) {
  std::vector<std::string> options;
  options.reserve(flags.defines.size() + flags.include_dirs.size() + 1);
  for (const std::string& define : flags.defines) options.push_back("-D " + shell_word(define));
  for (const std::string& folder : flags.include_dirs) options.push_back("-I " + shell_word(folder));
  if (!flags.options.empty()) options.push_back(flags.options);
  std::vector<std::string> pages;
  for (const KernelManual& manual :
       kernel_manuals(flags.name, {flags.device, fmt::format("{}", fmt::join(options, " ")), flags.entry}))
    pages.push_back(page_of(manual));
  print(fmt::format("{}", fmt::join(pages, "\n")));
}

}  // namespace

int components_command(const ComponentsFlags& flags) {
  Registry registry = builtin_components();
  for (const std::string& plugin : flags.plugins) registry.load_plugin(plugin);
  const bool is_type = std::ranges::count(registry.types(), flags.name) != 0;
  if (!is_type && flags.name.find_first_of("./") != std::string::npos) {
    print_kernels(flags);
    return done;
  }
  if (!flags.name.empty()) {
    print(page_of(registry.manual(flags.name)));
    return done;
  }
  std::vector<std::string> pages;
  for (const std::string& type : registry.types()) {
    try {
      pages.push_back(page_of(registry.manual(type)));
    } catch (const InputError& error) {
      pages.push_back(fmt::format("{}: not available: {}\n", type, error.what()));
    }
  }
  print(fmt::format("{}", fmt::join(pages, "\n")));
  return done;
}

}  // namespace sluice::cli
