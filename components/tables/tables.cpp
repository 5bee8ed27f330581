#include "components/tables/tables.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sluice/component.hpp>
#include <sluice/in_order.hpp>

#include "libraries/formats/tables/reader.hpp"
#include "libraries/formats/tables/writer.hpp"
#include "libraries/support/frame_file.hpp"

namespace sluice::tables {
namespace {

namespace fs = std::filesystem;

FileKind kind_of(const fs::path& path, bool reading) {
  const std::string ending = lower_case(path.extension());
  if (ending == ".csv" || ending.empty() || (reading && (ending == ".tsv" || ending == ".txt"))) return FileKind::csv;
  if (ending == ".jsonl") return FileKind::jsonl;
  if (ending == ".hex" || ending == ".mem" || ending == ".vmem") return FileKind::hex;
  if (ending == ".npy") return FileKind::npy;
  throw InputError(fmt::format("{} is no table: its ending should be .csv, .jsonl, .hex or .npy", path.string()));
}

ElementType type_named(const std::string& name) {
  if (const auto type = ElementType::parse(name)) return *type;
  throw InputError(fmt::format("there is no type '{}'; some are f16, bf16, f32, f64, e4m3fn, e6m9, u8 and i32", name));
}

ReadOptions::Wanted wanted_column(const std::string& entry) {
  const std::size_t colon = entry.rfind(':');
  if (entry.empty() || colon == 0) throw InputError("a column needs a name, as in \"a\" or \"a:f32\"");
  if (colon == std::string::npos) return {entry};
  return {entry.substr(0, colon), type_named(entry.substr(colon + 1))};
}

/// Nothing for "auto".
std::optional<bool> has_header(const Value& setting) {
  if (setting.is<bool>()) return setting.as_bool();
  if (setting.to_toml() != "\"auto\"") throw InputError("must be true, false or \"auto\", not " + setting.to_toml());
  return std::nullopt;
}

char character_of(const std::string& setting) { return setting == "auto" ? '\0' : setting.front(); }

class TableReader : public HostComponent {
  Parameter<InputPath> path{this, "path", required, "A .csv, .jsonl, .hex or .npy file"};
  Parameter<std::string> format{this, "format", "f64", "The type of the columns read from text"};
  Parameter<std::vector<std::string>> columns{this, "columns", std::vector<std::string>(),
                                              "The columns to read, each as \"name\" or \"name:type\"; else all"};
  Parameter<std::string> decimal{this, "decimal", "auto", "The decimal mark in CSV", {.choices = {"auto", ".", ","}}};
  Parameter<std::string> separator{
      this, "separator", "auto", "What is between the values in CSV", {.choices = {"auto", ",", ";", "\t", " ", "|"}}};
  Parameter<Value> header{
      this, "header", "auto", "Whether CSV has a header: true, false or \"auto\"", {.check = has_header}};
  Parameter<std::uint64_t> first{this, "first", 0, "The first row to read, from 0"};
  Parameter<std::uint64_t> count{this, "count", 0, "How many rows to read; unset, all from `first` on"};
  Parameter<std::uint32_t> batch{this, "batch", 65536, "Most rows in a frame", {.min = 1}};
  Parameter<unsigned> threads{this, "threads", 0, "Threads that parse CSV; 0 is one for each core", {0, 1024}};

  std::ifstream file_;
  std::unique_ptr<Reader> reader_;
  std::uint64_t next_row_ = 0;

  template <class Action>
  void naming_the_file(Action action) {
    try {
      action();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", path->path().string(), error.what()));
    }
  }

  ReadOptions options() const {
    ReadOptions options{.format = type_named(format).scalar,
                        .decimal_mark = character_of(decimal),
                        .separator = character_of(separator),
                        .has_header = has_header(header),
                        .threads = threads};
    for (const std::string& entry : *columns) options.columns.push_back(wanted_column(entry));
    return options;
  }

  void open() {
    std::error_code error;
    if (!fs::is_regular_file(path->path(), error)) {
      throw InputError(
          fmt::format("cannot read {}: {}", path->path().string(), error ? error.message() : "it is not a plain file"));
    }
    file_.open(path->path(), std::ios::binary);
    if (!file_)
      throw InputError(
          fmt::format("cannot read {}: {}", path->path().string(), std::generic_category().message(errno)));
  }

  void declare() override {
    const ReadOptions read_options = options();
    const FileKind kind = kind_of(path->path(), true);
    open();
    naming_the_file([&] {
      reader_ = make_reader(kind, file_, read_options);
      const std::uint64_t total = reader_->count_rows();
      if (first > total || count > total - first) {
        throw InputError(fmt::format("it has {} rows, too few for first = {} and count = {}", total, *first, *count));
      }
      constexpr std::size_t most_values = 1 << 22;
      declare_rows(
          {first, count.is_set() ? *count : total - first},
          std::min<std::size_t>(batch, most_values / std::max<std::size_t>(values_in_row(reader_->columns()), 1)));
      reader_->check(rows_in_shard());
    });
    for (const std::string& warning : reader_->warnings()) warn(path->path().string() + ": " + warning);
    for (const auto& [name, type] : reader_->columns()) add_output(name, type);
  }

  void run() override {
    naming_the_file([&] { read_rows(rows()); });
  }

  void read_rows(Rows wanted) {
    reader_->skip(wanted.first - next_row_);
    next_row_ = wanted.first + wanted.count;
    Strips<std::byte> strips;
    for (const OutputPort* port : outputs()) add_strips(strips, port->type(), port->bytes().data());
    if (reader_->read(wanted.count, strips) < wanted.count) throw InputError("it was cut short while being read");
  }
};

class TableWriter : public HostComponent {
 public:
  TableWriter() {
    accept_any_inputs();
    keep_finished_work();
  }

 private:
  Parameter<OutputPath> path{this, "path", required,
                             "A .csv, .jsonl, .hex or .npy file, or \"-\" for CSV on standard output"};
  Parameter<std::vector<std::string>> arrays{this, "arrays", std::vector<std::string>(),
                                             "Inputs x to write in JSON as lists of x_size values"};
  Parameter<unsigned> threads{this, "threads", 0, "Threads that print rows; 0 is one for each core", {0, 1024}};

  std::vector<Column> columns_;
  std::unique_ptr<Writer> writer_;
  std::optional<FrameFile> file_;
  std::uint64_t rows_ = 0;
  std::unique_ptr<InOrder<std::string>> chunks_;

  void configure() override {
    for (const InputPort* port : inputs()) columns_.push_back({port->name(), port->type()});
    writer_ = make_writer(kind_of(path->path(), false), columns_, arrays);
  }

  void start() override {
    file_.emplace(path->path());
    file_->write_header(writer_->header(0));
    chunks_ = std::make_unique<InOrder<std::string>>(threads);
  }

  void run() override {
    const InputPort& first = *inputs().front();
    Strips<const std::byte> strips;
    for (const InputPort* port : inputs()) {
      if (port->count() != first.count()) {
        throw InputError(fmt::format("'{}' has {} rows but '{}' has {}; name only ports of one length in inputs",
                                     port->name(), port->count(), first.name(), first.count()));
      }
      add_strips(strips, port->type(), port->bytes().data());
    }
    try {
      write_rows(strips, first.count());
    } catch (...) {
      chunks_->drain();  // They read the frame's memory.
      throw;
    }
    file_->end_frame();
    rows_ += first.count();
  }

  void write_rows(const Strips<const std::byte>& strips, std::size_t count) {
    constexpr std::size_t values_in_chunk = 1 << 14;
    const std::size_t rows_in_chunk = std::max<std::size_t>(values_in_chunk / strips.size(), 1);
    if (count <= rows_in_chunk) return file_->write(print(strips, {0, count}));
    for (std::size_t first = 0; first < count; first += rows_in_chunk) {
      if (!chunks_->has_room()) file_->write(chunks_->take());
      const Rows chunk{first, std::min(rows_in_chunk, count - first)};
      chunks_->add([this, &strips, chunk] { return print(strips, chunk); });
    }
    while (!chunks_->empty()) file_->write(chunks_->take());
  }

  std::string print(const Strips<const std::byte>& strips, Rows chunk) const {
    constexpr std::size_t usual_value_bytes = 12;
    std::string text;
    text.reserve(chunk.count * strips.size() * usual_value_bytes);
    Row row(strips.size());
    for (std::size_t i = 0; i < chunk.count; ++i) {
      load_row(strips, chunk.first + i, row);
      writer_->append(text, row);
    }
    return text;
  }

  void finish() override {
    const std::string header = writer_->header(rows_);
    file_->commit(header != writer_->header(0) ? header : "");
  }
};

}  // namespace
}  // namespace sluice::tables

void sluice::add_table_components(Registry& registry) {
  registry.add<tables::TableReader>("table_reader", "Reads a table, and has a port for each column");
  registry.add<tables::TableWriter>("table_writer", "Writes its inputs as the columns of a table");
  tables::add_json_logger(registry);
}
