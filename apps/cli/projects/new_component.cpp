#include "apps/cli/projects/new_component.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sluice/error.hpp>
#include <sluice/registry.hpp>

#include "apps/cli/projects/text.hpp"
#include "component_c_in.hpp"
#include "component_cmake_in.hpp"
#include "device_cpp_in.hpp"
#include "function_cl_in.hpp"
#include "host_cpp_in.hpp"
#include "kernel_cl_in.hpp"
#include "plugin_cmake_in.hpp"
#include "readme_md_in.hpp"
#include "system_toml_in.hpp"
#include "test_cpp_in.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

struct Kind {
  std::string_view name, ending;
  const EmbeddedFile& component;
  bool is_plugin, embeds_kernel;
};
constexpr std::array<Kind, 5> kinds{{{"function", ".cl", function_cl_in, false, false},
                                     {"kernel", ".cl", kernel_cl_in, false, false},
                                     {"device", ".cpp", device_cpp_in, true, true},
                                     {"host", ".cpp", host_cpp_in, true, false},
                                     {"c", ".c", component_c_in, true, false}}};

const Kind& kind_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Kind& kind : kinds) {
    if (kind.name == name) return kind;
    names.emplace_back(kind.name);
  }
  throw InputError(fmt::format("unknown kind of component '{}'{}", name, did_you_mean(name, names)));
}

/// The name goes into file names, C, C++, CMake and TOML as it is, so it has to be plain in all of them.
void check_name(const std::string& name) {
  constexpr std::size_t longest = 64;
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  if (name.size() > longest || !std::ranges::all_of(name, is_plain) || std::isalpha(name.c_str()[0]) == 0) {
    throw InputError(fmt::format("'{}' cannot name a component: use up to {} of A-Z, a-z, 0-9, _ and -, a letter first",
                                 name, longest));
  }
  if (name == "platform" || std::ranges::count(builtin_components().types(), name) != 0) {
    throw InputError(fmt::format("the name '{0}' is one of Sluice's own; take another, such as my_{0}", name));
  }
}

std::string class_name(const std::string& name) {
  std::string joined;
  bool starts_word = true;
  for (const char c : name) {
    if (std::isalnum(c) != 0) joined += starts_word ? static_cast<char>(std::toupper(c)) : c;
    starts_word = std::isalnum(c) == 0;
  }
  return joined + "Component";
}

bool can_write_pictures() {
  try {
    builtin_components().manual("logger");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::string commands_for(const Kind& kind) {
  const std::string build = "cmake -B build && cmake --build build\n", run = "sluice run system.toml --out out\n";
  return (kind.is_plugin ? build + run : run + build) + "ctest --test-dir build --output-on-failure\n";
}

Fields fields_for(const Kind& kind, const std::string& name) {
  const bool pictures = can_write_pictures();
  std::string symbol = name;
  std::ranges::replace(symbol, '-', '_');
  Fields fields = package_fields();
  fields.insert({{"name", name},
                 {"symbol", symbol},
                 {"class", class_name(name)},
                 {"source", name + std::string(kind.ending)},
                 {"languages", kind.ending == ".c" ? "C CXX" : "CXX"},
                 {"logger", pictures ? "logger" : "raw_logger"},
                 {"ending", pictures ? "png" : "npy"},
                 {"commands", commands_for(kind)},
                 {"keys", fmt::format("{} = \"{}.cl\"", kind.name, name)},
                 {"port", kind.name == "function" ? "out" : "mask"},
                 {"plugin", ""},
                 {"test_arguments", ""}});
  if (!kind.is_plugin) return fields;
  fields["keys"] = fmt::format("type = \"{0}\"\nplugin = \"build/lib{0}.so\"", name);
  fields["plugin"] = fill(plugin_cmake_in, fields);
  if (kind.embeds_kernel) fields["plugin"] += fmt::format("sluice_embed(plugin {}.cl)\n", name);
  fields["test_arguments"] = fmt::format(" \"{}.plugin=$<TARGET_FILE:plugin>\"", name);
  return fields;
}

}  // namespace

NewComponent write_new_component(const std::string& kind_name, const fs::path& folder) {
  const Kind& kind = kind_named(kind_name);
  const std::string name =
      folder.empty() ? "" : (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  check_name(name);
  const Fields fields = fields_for(kind, name);
  std::map<std::string, EmbeddedFile> files{{fields.at("source"), kind.component},
                                            {name + "_test.cpp", test_cpp_in},
                                            {"system.toml", system_toml_in},
                                            {"CMakeLists.txt", component_cmake_in},
                                            {"README.md", readme_md_in}};
  if (kind.embeds_kernel) files[name + ".cl"] = kernel_cl_in;

  if (fs::exists(folder) && !fs::is_directory(folder))
    throw InputError(folder.string() + " is a file; take another name");
  for (const auto& [file, pattern] : files) {
    if (!fs::exists(fs::symlink_status(folder / file))) continue;
    throw InputError(fmt::format("{} exists, so nothing was written; take another name", (folder / file).string()));
  }
  for (const auto& [file, pattern] : files) write_file(folder / file, fill(pattern, fields));
  return {folder / fields.at("source"), fields.at("commands")};
}

}  // namespace sluice::cli
