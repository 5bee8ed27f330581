// `sluice sample`: a system of a stimulus and one writer.
#include <fmt/format.h>

#include <iterator>
#include <sluice/files.hpp>
#include <sstream>

#include "apps/cli/commands.hpp"
#include "libraries/constraints/kernel/draw_kernel.hpp"

namespace sluice::cli {
namespace {

using floats::Column;

/// Small batches bring the first rows soon, and keep the writer's text small.
constexpr std::size_t values_in_batch = 1 << 18;

/// Of lists such as "a,b" or "a, b".
std::vector<std::string> names_in(const std::vector<std::string>& lists) {
  std::string words = fmt::format("{}", fmt::join(lists, " "));
  std::ranges::replace(words, ',', ' ');
  std::istringstream stream(words);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// An array brings its size with it.
std::vector<Column> chosen_columns(const std::vector<Column>& all, const std::vector<std::string>& names) {
  if (names.empty()) return all;
  std::vector<Column> chosen;
  const auto choose = [&](const Column& column) {
    if (std::ranges::count(chosen, column.name, &Column::name) == 0) chosen.push_back(column);
  };
  for (const std::string& name : names) {
    const auto column = std::ranges::find(all, name, &Column::name);
    if (column == all.end()) {
      std::vector<std::string> known(all.size());
      std::ranges::transform(all, known.begin(), &Column::name);
      throw InputError(fmt::format("--columns: there is no variable '{}'{}", name, did_you_mean(name, known)));
    }
    if (column->size_column >= 0) choose(all[column->size_column]);
    choose(*column);
  }
  return chosen;
}

bool is_page(const std::filesystem::path& path) {
  std::string ending = path.extension().string();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  return ending == ".html" || ending == ".htm";
}

void add_writer(System& system, const SampleFlags& flags, const floats::Program& program, const std::string& file) {
  const bool page = is_page(flags.output);
  Section& writer = system.add("output", page ? "sample_report" : "table_writer").set("path", flags.output);
  const std::vector<floats::DrawnPort> ports = floats::drawn_ports(program, page);
  Value::List arrays;
  for (const Column& column : chosen_columns(program.model.columns, names_in(flags.columns))) {
    writer.input(column.name, "stimulus." + column.name);
    const std::string items = column.name + floats::item_suffix;
    if (std::ranges::count(ports, items, &floats::DrawnPort::name) != 0) writer.input(items, "stimulus." + items);
    if (column.size_column >= 0) arrays.emplace_back(column.name);
  }
  if (page) {
    system["stimulus"].set("items", true);
    const std::string name = std::filesystem::path(flags.file).filename().string();
    writer.set("constraints", file).set("title", fmt::format("{}, seed {}", name, flags.seed));
  } else {
    writer.set("arrays", Value(arrays));
  }
}

}  // namespace

int sample_command(const SampleFlags& flags) {
  const floats::SourceFile source = floats::SourceFile::read(flags.file);
  const floats::Program program = floats::compile(source);

  // The components read the file again, which a pipe does not allow.
  std::optional<ScratchFolder> scratch;
  std::string file = flags.file;
  if (!std::filesystem::is_regular_file(file)) {
    file = scratch.emplace().path() / std::filesystem::path(file).filename();
    write_file(file, source.text());
  }

  System system = System::parse("");
  system.add("stimulus", "stimulus")
      .set("constraints", file)
      .set("count", flags.count)
      .set("seed", flags.seed)
      .set("first", flags.first)
      .set("retries", flags.retries)
      .set("batch", values_in_batch / program.draws.size());
  add_writer(system, flags, program, file);
  flags.system.apply(system);
  Pipeline pipeline(system);
  if (is_stream(flags.output)) return exit_status(run_watched(pipeline));
  // Fewer samples than were asked for must not take an earlier file's place.
  try {
    return exit_status(run_watched(pipeline, OnInterrupt::cancel));
  } catch (const Error&) {
    if (!was_interrupted()) throw;
    fmt::print(stderr, "sluice: interrupted, so {} was not written\n", flags.output);
    return interrupted;
  }
}

}  // namespace sluice::cli
