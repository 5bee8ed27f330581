#include "framework/check/paths.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <sluice/files.hpp>

#include "libraries/support/digest.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

struct NamedPath {
  std::string owner;
  fs::path written, real;
};

NamedPath named(std::string owner, const fs::path& path) {
  std::error_code error;
  const fs::path real = is_stream(path) ? path : fs::weakly_canonical(fs::absolute(path), error);
  return {std::move(owner), path, error ? path : real};
}

/// An extended glob for every file that an output path may stand for: itself, or with any number for a "%05d".
/// It matches the other numbered paths that may give one of those files too.
std::string glob_for(const std::string& path) {
  std::string glob;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const std::size_t letter = path.find_first_not_of("0123456789", i + 1);
    if (path.compare(i, 2, "%%") == 0) {
      glob += "%?(%)";
      ++i;
    } else if (path[i] == '%' && letter != std::string::npos && path[letter] == 'd') {
      glob += "@(+([0-9])|*([0-9])%*([0-9])d*([0-9]))";
      i = letter;
    } else {
      glob += {'\\', path[i]};
    }
  }
  return glob;
}

bool matches(const std::string& glob, const fs::path& path) {
  return ::fnmatch(glob.c_str(), path.c_str(), FNM_EXTMATCH) == 0;
}

bool may_meet(const fs::path& a, const fs::path& b) { return matches(glob_for(a), b) || matches(glob_for(b), a); }

void require_spared(const std::vector<NamedPath>& inputs, const NamedPath& output) {
  if (is_stream(output.written)) return;
  const std::string glob = glob_for(output.real);
  const bool is_numbered = matches("*%*([0-9])d*", output.real.filename());
  for (const NamedPath& input : inputs) {
    const bool fills_its_folder = is_numbered && output.real.parent_path() == input.real;
    if (!fills_its_folder && !matches(glob, input.real)) continue;
    throw InputError(fmt::format("{} would write {} over {}, an input ({}); give another path", output.owner,
                                 output.written.string(), input.written.string(), input.owner));
  }
}

}  // namespace

fs::path in_shard(fs::path path, const Shard& shard) {
  if (shard.count == 1 || path.empty() || is_stream(path)) return path;
  return path.replace_filename(
      fmt::format("{}.{}-of-{}{}", path.stem().string(), shard.index, shard.count, path.extension().string()));
}

OutputPath place_output(const std::string& written, const std::string& component, const RunOptions& options) {
  if (!options.divert_outputs) return {options.out, in_shard(written, options.shard)};
  const fs::path path = written == "-" ? "out.csv" : written;
  return {options.out / hex_digest(component + path.string()), path.filename()};
}

void check_paths(const RunInfo& run, const fs::path& trace) {
  std::vector<NamedPath> inputs, outputs;
  if (!run.system_path.empty()) inputs.push_back(named("the system file", run.system_path));
  for (std::size_t i = 0; i + 1 < run.arguments.size(); i += 2) {
    if (run.arguments[i] == "--with") inputs.push_back(named("--with", run.arguments[i + 1]));
  }
  if (!trace.empty()) outputs.push_back(named("the trace", trace));
  for (const RunInfo::Member& member : run.components) {
    for (const auto& [key, path] : member.input_paths) inputs.push_back(named(member.name + "." + key, path));
    for (const auto& [key, path] : member.output_paths) outputs.push_back(named(member.name + "." + key, path));
    for (const fs::path& file : member.input_files) inputs.push_back(named(member.name, file));
  }
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    require_spared(inputs, *output);
    for (auto other = outputs.begin(); other != output; ++other) {
      std::error_code ignored;
      if (!may_meet(other->real, output->real) || fs::is_other(output->real, ignored)) continue;
      throw InputError(fmt::format("{} and {} both write {}", other->owner, output->owner, output->written.string()));
    }
  }
}

}  // namespace sluice
