// sample(): a system of a stimulus and one sink.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <sluice/files.hpp>
#include <sluice/sample.hpp>

#include "components/floats/file/constraint_file.hpp"
#include "components/floats/floats.hpp"

namespace sluice::floats {
namespace {

namespace fs = std::filesystem;

constexpr const char* sink_name = "output";

/// Small batches bring the first rows soon, and keep the writer's text small.
constexpr std::size_t values_in_batch = 1 << 18;

template <class Named>
std::string hint_for(const std::string& unknown, const std::vector<Named>& columns) {
  std::vector<std::string> known(columns.size());
  std::ranges::transform(columns, known.begin(), &Named::name);
  return did_you_mean(unknown, known);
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
    if (column == all.end())
      throw InputError(fmt::format("--columns: there is no variable '{}'{}", name, hint_for(name, all)));
    if (column->size_column >= 0) choose(all[column->size_column]);
    choose(*column);
  }
  return chosen;
}

std::string ending_of(const fs::path& path) {
  std::string ending = path.extension().string();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  return ending;
}

void connect(Section& sink, const std::string& port) { sink.input(port, "stimulus." + port); }

void add_memory_sink(System& system, const std::vector<Column>& columns) {
  Section& sink = system.add(sink_name, "app_sink");
  for (const Column& column : columns) connect(sink, column.name);
}

void add_table_sink(System& system, const std::vector<Column>& columns, const fs::path& output) {
  Section& sink = system.add(sink_name, "table_writer").set("path", output);
  Value::List arrays;
  for (const Column& column : columns) {
    connect(sink, column.name);
    if (column.size_column >= 0) arrays.emplace_back(column.name);
  }
  sink.set("arrays", Value(arrays));
}

Value::List as_list(const std::vector<std::string>& texts) { return {texts.begin(), texts.end()}; }

Section& add_reader(System& system, const std::string& name, const std::string& type, const CompiledFile& file) {
  const Reading& reading = file.reading;
  return system.add(name, type)
      .set("constraints", file.path)
      .set("ieee", reading.ieee)
      .set("class", reading.class_name)
      .set("defines", Value(as_list(reading.defines)))
      .set("where", Value(as_list(reading.where)));
}

/// A report also counts the `dist` items that were picked.
Section& add_report(System& system, const std::string& name, const CompiledFile& file,
                    const std::vector<Column>& columns, const ReportOptions& report) {
  system["stimulus"].set("items", true);
  Section& sink = add_reader(system, name, "sample_report", file);
  const std::vector<Column>& all = file.constraints->columns;
  for (const Column& column : columns) {
    connect(sink, column.name);
    if (file.constraints->has_items[std::ranges::find(all, column.name, &Column::name) - all.begin()])
      connect(sink, column.name + item_suffix);
  }
  return sink.set("strict", report.strict).set("crosses", Value(as_list(report.crosses)));
}

System sampling_system(const CompiledFile& file, const std::vector<Column>& columns, const SampleOptions& options,
                       const ReportOptions& report) {
  std::size_t values = 0;
  for (const Column& column : file.constraints->columns) values += column.length;
  System system = System::parse("");
  add_reader(system, "stimulus", "stimulus", file)
      .set("count", options.count)
      .set("seed", options.seed)
      .set("first", options.first)
      .set("retries", options.retries)
      // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a file with no column is refused
      .set("batch", values_in_batch / values);
  const std::string ending = options.output ? ending_of(*options.output) : "";
  if (ending == ".html" || ending == ".htm" || ending == ".json") {
    add_report(system, sink_name, file, columns, report)
        .set(ending == ".json" ? "json" : "path", *options.output)
        .set("title", fmt::format("{}, seed {}", file.path.filename().string(), options.seed));
  } else {
    if (!report.crosses.empty())
      throw InputError("--cross needs a report to count in: write -o FILE.html or -o FILE.json");
    if (report.strict) add_report(system, "report", file, columns, report);
    options.output ? add_table_sink(system, columns, *options.output) : add_memory_sink(system, columns);
  }
  options.overrides.apply_to(system);
  return system;
}

void require_room_for(std::uint64_t rows, const std::vector<Column>& columns) {
  std::uint64_t row_bytes = 0;
  for (const Column& column : columns) row_bytes += column.type.bytes() * column.length;
  const std::uint64_t memory_bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
  if (row_bytes == 0 || rows <= memory_bytes / row_bytes) return;
  throw InputError(
      fmt::format("{} samples of {} bytes do not fit in {} bytes of memory; write them to a file, or draw "
                  "them in parts with `first`",
                  rows, row_bytes, memory_bytes));
}

/// Joins the batches that the sink of an ended run has kept.
std::vector<Samples::Column> pull_columns(Pipeline& pipeline, const std::vector<Column>& columns, std::uint64_t rows) {
  std::vector<Samples::Column> joined;
  for (const Column& column : columns) {
    joined.push_back({column.name, column.is_array, {{column.type, column.length}, Shape::batch(rows)}});
    Array& values = joined.back().values;
    values.bytes.reserve(rows * values.type.bytes());
  }
  while (const std::optional<Result> batch = pipeline.pull(sink_name)) {
    for (Samples::Column& column : joined) {
      const std::vector<std::byte>& bytes = batch->ports.at(column.name).bytes;
      column.values.bytes.insert(column.values.bytes.end(), bytes.begin(), bytes.end());
    }
  }
  return joined;
}

Samples run_sampling(const System& system, const CompiledFile& file, const std::vector<Column>& columns,
                     const SampleOptions& options) {
  RunOptions run{.on_warning = options.on_warning};
  add_components(run.registry, file);
  Pipeline pipeline(system, run);
  if (options.output) {
    // Fewer samples than were asked for must not take an earlier file's place.
    const OnStop on_stop = is_stream(*options.output) ? OnStop::finish : OnStop::cancel;
    return {.summary = run_monitored(pipeline, options.monitor, on_stop)};
  }
  require_room_for(pipeline.plan().rows.value_or(0), columns);
  const Summary summary = run_monitored(pipeline, options.monitor);
  return {pull_columns(pipeline, columns, summary.rows), summary};
}

}  // namespace
}  // namespace sluice::floats

namespace sluice {

const Array& Samples::at(const std::string& name) const {
  const auto column = std::ranges::find(columns, name, &Column::name);
  if (column != columns.end()) return column->values;
  throw InputError(fmt::format("the samples have no column '{}'{}", name, floats::hint_for(name, columns)));
}

Samples sample(const std::filesystem::path& constraints, const SampleOptions& options) {
  return sample(constraints, options, {});
}

Samples sample(const std::filesystem::path& constraints, const SampleOptions& options, const ConstraintOptions& reading,
               const ReportOptions& report) {
  const auto file =
      floats::CompiledFile::read(constraints, {reading.ieee, reading.class_name, reading.defines, reading.where});
  const std::vector<floats::Column> columns = floats::chosen_columns(file.constraints->columns, options.columns);
  return floats::run_sampling(floats::sampling_system(file, columns, options, report), file, columns, options);
}

}  // namespace sluice
