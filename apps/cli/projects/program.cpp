#include "apps/cli/projects/program.hpp"

#include <set>
#include <sluice/monitor.hpp>

#include "adapters_cpp_in.hpp"
#include "apps/cli/projects/generated_files.hpp"
#include "apps/cli/projects/system_source.hpp"
#include "main_cpp_in.hpp"
#include "program_cmake_in.hpp"
#include "project_hpp_in.hpp"
#include "system_cpp_in.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

std::size_t characters_in(const fs::path& file) { return count_characters(read_text_file(file)); }

/// The components that have source of the user's, or adapters.
std::vector<Effort> component_efforts(const RunInfo& run, const std::vector<AdapterSource>& adapters) {
  std::vector<Effort> efforts;
  std::set<fs::path> counted;
  for (const RunInfo::Member& member : run.components) {
    Effort effort{member.name};
    for (const auto& [key, path] : member.input_paths) {
      if ((key == "kernel" || key == "function" || key == "constraints") &&
          counted.insert(fs::weakly_canonical(path)).second)
        effort.by_hand += characters_in(path);
    }
    for (const AdapterSource& adapter : adapters) {
      if (adapter.component != member.name) continue;
      effort.add({"", 0, 0, count_characters(adapter.function + adapter.entry), 1});
    }
    if (effort.by_hand + effort.adapters != 0) efforts.push_back(effort);
  }
  return efforts;
}

struct Project {
  std::vector<GeneratedFile> files;
  std::size_t from_template = 0, generated = 0;

  void add(const char* name, const EmbeddedFile& pattern, Fields fields, bool editable = false) {
    files.push_back({name, fill(pattern, fields), editable});
    for (auto& field : fields) field.second.clear();
    const std::size_t fixed = count_characters(GeneratedFile{name, fill(pattern, fields), editable}.text());
    from_template += fixed;
    generated += count_characters(files.back().text()) - fixed;
  }
};

}  // namespace

WrittenProgram write_program(const System& system, const std::vector<std::string>& overlays, const fs::path& folder) {
  const Pipeline pipeline(system);
  const Plan& plan = pipeline.plan();
  require_no_app_source(plan);

  const std::vector<AdapterSource> adapters = adapter_sources(plan);
  Fields adapter_fields{{"memory", plan.devices[0].memory}, {"functions", ""}, {"entries", ""}};
  for (const AdapterSource& adapter : adapters) {
    adapter_fields["functions"] += adapter.function;
    adapter_fields["entries"] += adapter.entry;
  }
  std::string name = identifier_from(system.path.stem().string());
  if (name.empty()) name = "system";
  Fields build_fields = package_fields();
  build_fields["name"] = name;

  Project project;
  project.add("CMakeLists.txt", program_cmake_in, build_fields, true);
  project.add("main.cpp", main_cpp_in, {}, true);
  project.add("project.hpp", project_hpp_in, {});
  project.add("system.cpp", system_cpp_in, system_fields(system, plan, pipeline.run_info()));
  project.add("adapters.cpp", adapters_cpp_in, adapter_fields);

  std::vector<Effort> efforts = component_efforts(pipeline.run_info(), adapters);
  Effort rest{"The system", characters_in(system.path), project.from_template, project.generated};
  for (const std::string& overlay : overlays) rest.by_hand += characters_in(overlay);
  for (const Effort& effort : efforts) rest.generated -= effort.generated;
  efforts.push_back(rest);
  return {name, plan.devices[0], efforts, write_generated(folder, project.files)};
}

}  // namespace sluice::cli
