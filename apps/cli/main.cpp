// Reads the command line. This is the only file that knows CLI11.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <sluice/files.hpp>
#include <sluice/log.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

/// The command that the arguments chose.
using Chosen = std::function<int()>;

/// Adds a command, and returns it with the flags that it will run with.
template <class Flags>
std::pair<CLI::App&, Flags&> add_command(CLI::App& app, Chosen& chosen, const char* name, const char* description,
                                         int (*command)(const Flags&)) {
  const auto flags = std::make_shared<Flags>();
  CLI::App* added = app.add_subcommand(name, description)->callback([&chosen, flags, command] {
    chosen = [flags, command] { return command(*flags); };
  });
  return {*added, *flags};
}

template <class Count>
CLI::Option* add_count(CLI::App& command, const std::string& name, Count& count, const char* description) {
  const auto read = [&count, name](const std::string& text) { count = parse_count(name, text); };
  return command.add_option_function<std::string>(name, read, description)->type_name("N");
}

/// An option that may be given many times, with one value each time.
void add_repeated(CLI::App& command, const char* name, const char* type, std::vector<std::string>& values,
                  const char* description) {
  command
      .add_option_function<std::string>(
          name, [&values](const std::string& value) { values.push_back(value); }, description)
      ->type_name(type)
      ->trigger_on_parse();
}

void add_override_flags(CLI::App& command, Overrides& flags) {
  command.add_option("--device", flags.device, "auto, gpu, cpu, an index or part of a name");
  command.add_option("--memory", flags.memory, "auto, das, svm or sm");
  add_repeated(command, "--with", "FILE", flags.with, "Lay another system file over it");
  add_repeated(command, "--set", "NAME.KEY=VALUE", flags.set, "Set a key of a component, or of platform");
}

void add_system_flags(CLI::App& command, SystemFlags& flags) {
  command.add_option("SYSTEM", flags.file, "A system file")->required();
  add_override_flags(command, flags.overrides);
}

void add_listing_commands(CLI::App& app, Chosen& chosen) {
  auto [devices, devices_flags] =
      add_command(app, chosen, "devices", "List the OpenCL devices and their memory modes", devices_command);
  devices.add_flag("--json", devices_flags.json, "Print JSON");

  auto [components, components_flags] =
      add_command(app, chosen, "components", "Show the components' ports and parameters", components_command);
  components.add_option("NAME", components_flags.name, "One component's type, or a file of kernels");
  add_repeated(components, "-D,--define", "NAME=VALUE", components_flags.defines, "A macro that the kernel file needs");
  add_repeated(components, "-I,--include-dir", "DIR", components_flags.include_dirs, "A folder with its headers");
  components.add_option("--options", components_flags.options, "Its other build options");
  components.add_option("--entry", components_flags.entry, "Show only this kernel of the file");
  components.add_option("--device", components_flags.device, "Whose compiler reads it");
  add_repeated(components, "--plugin", "FILE", components_flags.plugins, "Show a plugin's components too");
}

void add_system_commands(CLI::App& app, Chosen& chosen) {
  auto [plan, plan_flags] = add_command(app, chosen, "plan", "Check a system and show what would run", plan_command);
  add_system_flags(plan, plan_flags.system);
  plan.add_flag("--dot", plan_flags.dot, "Print a graph for Graphviz")
      ->excludes(plan.add_flag("--json", plan_flags.json, "Print JSON"));

  auto [run, run_flags] = add_command(app, chosen, "run", "Run a system", run_command);
  add_system_flags(run, run_flags.system);
  add_count(run, "--frames", run_flags.frames, "Stop after this many frames");
  run.add_option("--out", run_flags.out, "The folder that output paths are relative to")->type_name("DIR");
  run.add_option("--trace", run_flags.trace, "Write a timeline for Perfetto")->type_name("FILE");
  run.add_option("--shard", run_flags.shard, "Run part K, from 0, of N equal parts of the rows")->type_name("K/N");
  add_repeated(run, "--dump", "COMPONENT.PORT", run_flags.dumps, "Save a port's frames, in dump/COMPONENT.PORT/");
  run.add_flag("--resume", run_flags.resume, "Go on with a campaign from the report that it last saved");
  run.add_flag("--json", run_flags.json, "Print the summary as JSON");

  auto [verify, verify_flags] =
      add_command(app, chosen, "verify", "Check for equal bytes across devices, modes and work sizes", verify_command);
  add_system_flags(verify, verify_flags.system);
  add_count(verify, "--frames", verify_flags.frames, "Compare only this many frames");
  add_count(verify, "--ulps", verify_flags.ulps, "Forgive floats that are this many values apart");

  auto [tune, tune_flags] =
      add_command(app, chosen, "tune", "Find the fastest work sizes, and save them for --with", tune_command);
  add_system_flags(tune, tune_flags.system);
  add_count(tune, "--frames", tune_flags.frames, "Frames in each trial; by default a quarter of a second's");
  tune.add_option("-o,--output", tune_flags.output, "By default SYSTEM.tuned.toml, in the current folder")
      ->type_name("FILE");
}

void add_merge_command(CLI::App& app, Chosen& chosen) {
  auto [merge, flags] = add_command(app, chosen, "merge", "Join the reports of a campaign's shards", merge_command);
  merge.add_option("REPORT", flags.reports, "Reports of one campaign")->required()->take_all();
  merge.add_option("-o,--output", flags.output, "The merged report, as JSON")->type_name("FILE")->required();
  merge.add_option("--html", flags.html, "The same, as a page")->type_name("FILE");
  merge.add_flag("--strict", flags.strict, "Exit with status 3 if samples are missing or any verdict is wrong");
}

void add_project_commands(CLI::App& app, Chosen& chosen) {
  auto [create, new_flags] =
      add_command(app, chosen, "new", "Write a working component, with a system and a test", new_command);
  create.add_option("KIND", new_flags.kind, "function, kernel, device or host (both C++), or c")->required();
  create.add_option("NAME", new_flags.folder, "The component's name, and the folder to write")->required();

  auto [generate, generate_flags] =
      add_command(app, chosen, "generate", "Write the planned system as a C++ project", generate_command);
  add_system_flags(generate, generate_flags.system);
  generate.add_option("-o,--output", generate_flags.output, "The project's folder")->type_name("DIR")->required();
}

void add_sample_command(CLI::App& app, Chosen& chosen) {
  auto [sample, flags] = add_command(app, chosen, "sample", "Draw samples from a constraint file", sample_command);
  sample.add_option("FILE", flags.file, "A constraint file")->required();
  add_count(sample, "-n,--count", flags.count, "How many samples")->required();
  add_count(sample, "--seed", flags.seed, "Picks the stream of samples; 0 by default");
  add_count(sample, "--first", flags.first, "The index of the first sample; 0 by default");
  add_count(sample, "--retries", flags.retries, "How often to draw a sample again; 1000 by default");
  add_repeated(sample, "--columns", "a,b", flags.columns, "Write only these variables, in this order");
  sample.add_flag("--ieee", flags.reading.ieee, "Give the file the standard's meaning, even if release 1 reads it");
  sample.add_option("--class", flags.reading.class_name, "Which of the file's classes to draw")->type_name("NAME");
  add_repeated(sample, "-D,--define", "NAME=VALUE", flags.reading.defines, "Set a parameter, a macro or a member");
  add_repeated(sample, "--where", "CONSTRAINT", flags.reading.where, "Add a constraint, as randomize() with does");
  add_repeated(sample, "--cross", "a,b", flags.report.crosses, "Count these variables' values together in the report");
  sample.add_flag("--strict", flags.report.strict, "Exit with status 3 if an enum's value or a dist item never came");
  sample
      .add_option("-o,--output", flags.output,
                  "A .csv, .jsonl, .hex or .npy table, or an .html or .json report; else CSV is printed")
      ->type_name("OUT");
  add_override_flags(sample, flags.overrides);
}

void add_operation_flags(CLI::App& command, std::string& operation, FloatMode& mode) {
  command.add_option("OPERATION", operation, "Such as f32_add, bf16_mul, f16_div, f64_sqrt, f32_mulAdd or f64_to_f32")
      ->required();
  command.add_option("--rounding", mode.rounding, "near_even (the default), minMag, min, max or near_maxMag")
      ->type_name("MODE");
  command.add_option("--tininess", mode.tininess, "Detected after rounding (the default), or before")
      ->type_name("WHEN");
  command.add_flag("--flush-to-zero", mode.flush_to_zero, "A tiny result is zero");
  command.add_flag("--denormals-are-zero", mode.denormals_are_zero, "A subnormal operand is read as zero");
}

void add_vectors_command(CLI::App& app, Chosen& chosen) {
  auto [vectors, flags] =
      add_command(app, chosen, "vectors", "Write hard cases for a floating-point unit, with results", vectors_command);
  VectorOptions& options = flags.options;
  add_operation_flags(vectors, flags.operation, options.mode);
  add_count(vectors, "-n,--count", options.count, "How many vectors; 3000 by default");
  add_count(vectors, "--seed", options.seed, "Picks the stream of vectors; 0 by default");
  add_count(vectors, "--first", options.first, "The index of the first vector; 0 by default");
  vectors.add_option("-o,--output", options.output, "Else they are printed")->type_name("FILE");
  vectors.add_option("--classes", options.classes, "Draw the operands from this constraint file")->type_name("FILE");
  add_repeated(vectors, "--where", "CONSTRAINT", options.where, "More constraints, such as 'goal == CORNERS'");
  vectors.add_flag("--print-classes", flags.print_classes, "Write the constraints that draw the operands, and stop")
      ->excludes("--classes", "--where");
  add_override_flags(vectors, options.overrides);
}

void add_check_command(CLI::App& app, Chosen& chosen) {
  auto [check, flags] = add_command(app, chosen, "check", "Judge the results of a floating-point unit", check_command);
  CheckOptions& options = flags.options;
  add_operation_flags(check, flags.operation, options.mode);
  check.add_option("FILE", flags.file, "Lines of operands, result and flags; - is standard input")->required();
  add_count(check, "-n,--count", options.count, "Refuse a file that has not this many vectors");
  add_count(check, "--show", options.most_shown, "How many mismatches to print; 10 by default");
  check.add_flag("--exact-nans", options.exact_nans, "A NaN has to be the positive quiet one, with no payload");
  check.add_flag("--ignore-flags", options.ignore_flags, "Judge only the results; the flags may be left out");
}

void add_log_flag(CLI::App& command) {
  command
      .add_option_function<std::string>("--log-level", set_log_level,
                                        "debug, info, warn or error; by default $SPDLOG_LEVEL, else warn")
      ->type_name("LEVEL");
}

/// CLI11 would only say that a word was not expected.
void refuse_unknown_words(const CLI::App& app) {
  const std::vector<std::string> words = app.remaining(true);
  if (words.empty()) return;
  const bool has_command = !app.get_subcommands().empty();
  const CLI::App& command = has_command ? *app.get_subcommands()[0] : app;
  const std::string word = words[0].substr(0, words[0].find('='));
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    throw InputError(fmt::format("unknown flag '{}'{}", word, did_you_mean(word, known)));
  }
  if (has_command)
    throw InputError(
        fmt::format("{} did not expect '{}'; a path with spaces needs quotes", command.get_name(), words[0]));
  for (const CLI::App* other : app.get_subcommands({})) known.push_back(other->get_name());
  throw InputError(fmt::format("unknown command '{}'{}", word, did_you_mean(word, known)));
}

int run_command_line(int argc, char** argv) {
  CLI::App app("OpenCL pipelines with the same bytes on every device and in every memory mode", "sluice");
  app.allow_extras()->require_subcommand(0, 1)->set_version_flag("--version", "sluice " SLUICE_VERSION);
  app.option_defaults()->take_last();
  Chosen chosen;
  add_listing_commands(app, chosen);
  add_system_commands(app, chosen);
  add_project_commands(app, chosen);
  add_sample_command(app, chosen);
  add_merge_command(app, chosen);
  add_vectors_command(app, chosen);
  add_check_command(app, chosen);
  add_log_flag(app);
  for (CLI::App* command : app.get_subcommands({})) add_log_flag(*command);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see --help", error.what()));
  }
  refuse_unknown_words(app);
  if (chosen) return chosen();
  fmt::print(stderr, "{}", app.help());
  return refused;
}

int report(const std::exception& error, Exit status) {
  std::fprintf(stderr, "sluice: %s\n", error.what());
  return status;
}

}  // namespace
}  // namespace sluice::cli

int main(int argc, char** argv) {
  using namespace sluice::cli;
  sluice::reserve_standard_streams();
  // A closed pipe and a file-size limit are then errors like any other, which name the output.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return run_command_line(argc, argv);
  } catch (const sluice::InputError& error) {
    return report(error, refused);
  } catch (const sluice::CheckFailure& error) {
    return report(error, differences);
  } catch (const std::exception& error) {
    return report(error, failed);
  }
}
