#include "libraries/constraints/kernel/draw_kernel.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>
#include "attempt_cl.hpp"
#include "by_value_cl.hpp"
#include "evenly_cl.hpp"
#include "integers_cl.hpp"

#include "libraries/constraints/kernel/code.hpp"
#include "libraries/numbers/device_library.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "runs_cl.hpp"
#include "samples_cl.hpp"
#include "stream_cl.hpp"

namespace sluice::floats {
namespace {

constexpr std::size_t max_port_arguments = 100;  ///< OpenCL promises room for 1,024 bytes of arguments
constexpr std::size_t max_watches = 32;
constexpr std::size_t max_quick_slots = 16;
constexpr std::size_t max_quick_bytes = 32 << 10;
constexpr std::size_t max_source_bytes = 4 << 20;

std::string stored_type(const ScalarType& type) {
  return type.is_float() ? type.name() + "_stored" : std::string(numbers::opencl_storage_name(type));
}

Integer first_watched(const Program& program, int slot) {
  const Draw& draw = program.draws[slot];
  return draw.item != Graph::zero ? program.model.graph[draw.item].range.low : draw.range.low;
}

/// Retries may thin out the values of a small variable, and earlier variables may empty the items of a `dist`.
std::vector<Watch> watches_for(const Program& program) {
  std::vector<Watch> watches;
  for (int slot = 0; slot < std::ssize(program.draws) && watches.size() < max_watches; ++slot) {
    const Draw& draw = program.draws[slot];
    const Slot& drawn = program.model.slots[slot];
    const bool of_items = draw.item != Graph::zero;
    const Interval values = of_items ? program.model.graph[draw.item].range : draw.range;
    const bool is_scalar_integer = !drawn.type.is_float() && !program.model.columns[drawn.column].is_array;
    const bool may_be_skewed =
        !program.sites.empty() || (of_items && !program.model.graph.constant_value(draw.total_weight));
    if (may_be_skewed && !draw.runs.empty() &&
        (of_items ? drawn.element == 0 : is_scalar_integer && values.low < values.high) &&
        values.high - watched_values < values.low)
      watches.push_back({slot, of_items, first_watched(program, slot)});
  }
  return watches;
}

class DrawWriter {
 public:
  DrawWriter(const Program& program, const Outputs& outputs, int slot, std::vector<Format>& formats)
      : program_(program),
        graph_(program.model.graph),
        outputs_(outputs),
        number_(slot),
        slot_(program.model.slots[slot]),
        draw_(program.draws[slot]),
        key_word_(key_word(program, slot)),
        out_(program, outputs, slot, formats) {}

  Code write() {
    if (slot_.is_given) return read_given();
    const bool is_optional = draw_.exists != Graph::yes, has_item = !outputs_.items[slot_.column].empty();
    if (is_optional) {
      store(fmt::format("u{}_from(0)", key_word_));
      if (has_item) out_.line(item_cell() + " = 0;");
      out_.line(fmt::format("if ({}) {{", out_.condition(draw_.exists)));
    }
    filter();
    require(draw_.possible);
    if (!draw_.runs.empty()) {
      roll();
      if (has_item) out_.line(fmt::format("{} = {};", item_cell(), out_.value(draw_.item, 32)));
      draw();
      watch();
    }
    if (is_optional) out_.line("}");
    return separated(out_.text());
  }

  /// Whether the draw has no loop, and a first attempt at it is likely to do.
  bool is_quick() const { return !uses_runs() && !out_.has_searched() && draw_.checks.empty() && !column().is_array; }

 private:
  const Column& column() const { return program_.model.columns[slot_.column]; }
  bool uses_runs() const { return draw_.runs.size() > 1 || !draw_.filters.empty(); }

  std::string item_cell() const {
    return outputs_.cells.empty() ? cell(program_, outputs_.items, number_) : outputs_.items[slot_.column];
  }

  Code read_given() {
    const int first = outputs_.cells[slot_.column];
    std::string value = fmt::format("u{}_from(CELL({}))", key_word_, first);
    if (slot_.type.bits > 64) value = fmt::format("u128_make(CELL({}), CELL({}))", first + 1, first);
    if (!slot_.type.is_float() && key_word_ > 64 && draw_.range.low < 0)
      value = fmt::format("u128_from_long(CELL({}))", first);
    out_.line(fmt::format("v{} = {}({});", number_, slot_.type.is_float() ? slot_.type.name() + "_key" : "", value));
    out_.bind(Op::variable, fmt::format("v{}", number_), key_word_);
    for (const Check& check : draw_.checks) require(check);
    return separated(out_.text());
  }

  void watch() {
    const auto watch = outputs_.watches.find(number_);
    if (watch == outputs_.watches.end()) return;
    const std::string value =
        draw_.item != Graph::zero ? out_.value(draw_.item, 32) : resized(fmt::format("v{}", number_), key_word_, 32);
    out_.line(fmt::format("WATCH({}, {} - (uint){});", watch->second, value,
                          number(static_cast<std::uint64_t>(first_watched(program_, number_)))));
  }

  void require(const Check& check) {
    if (check.condition != Graph::yes)
      out_.line(fmt::format("REQUIRE({}, {});", out_.condition(check.condition), number(check.site)));
  }

  void add_runs(const Runs& runs) {
    for (const Run& run : runs)
      out_.line(fmt::format("ADD_RUN(u{}, {}, {}, {});", run_word_, out_.condition(run.is_there),
                            out_.value(run.low, run_word_), out_.value(run.high, run_word_)));
  }

  void filter() {
    // Counted in strides, an integer is at most its own size and that of the phase.
    const Interval phase = slot_.type.is_float() ? Interval{} : graph_[draw_.phase].range;
    run_word_ = std::max(key_word_, word_for({draw_.range.low - phase.high, draw_.range.high - phase.low}));
    out_.set_run_word(run_word_);
    if (!uses_runs()) return;
    std::size_t capacity = draw_.runs.size() + 2;
    for (const Runs& runs : draw_.filters) capacity += runs.size() + 1;
    out_.line(fmt::format("RUNS(u{}, {});", run_word_, capacity));
    if (!draw_.filters.empty()) out_.line(fmt::format("BANNED(u{}, {});", run_word_, capacity));
    for (const Runs& runs : draw_.filters) {
      add_runs(runs);
      out_.line(fmt::format("BAN_ALL_BUT_RUNS(u{});", run_word_));
    }
  }

  void roll() {
    if (draw_.total_weight == Graph::one) return;
    const int word = word_for(graph_[draw_.total_weight].range);
    out_.line(fmt::format("const u{0} roll = u{0}_up_to(s, quick, {1}_BITS({2}), u{0}_sub({3}, u{0}_from(1)));", word,
                          draw_.keeps_roll ? "DIST" : "INSIDE", number(number_), out_.value(draw_.total_weight, word)));
    out_.bind(Op::roll, "roll", word);
  }

  void draw() {
    std::string among = "runs, run_count";
    if (uses_runs()) {
      add_runs(draw_.runs);
      if (!draw_.filters.empty())
        out_.line(fmt::format("BAN_ALL_BUT_RUNS(u{0}); RUNS_FROM_UNBANNED(u{0});", run_word_));
    } else {
      const std::string low = out_.value(draw_.runs[0].low, run_word_);
      among = low + ", " + out_.value(draw_.runs[0].high, run_word_);
    }
    if (draw_.checks.empty()) return draw_from(among);
    out_.line("for (uint redraw = 0;; ++redraw) {");
    draw_from(among);
    for (const Check& check : draw_.checks)
      out_.line(fmt::format("CHECK({}, {})", out_.condition(check.condition), number(check.site)));
    out_.line("break; }");
  }

  void draw_from(const std::string& among) {
    const std::string in = uses_runs() ? "_in" : "";
    const std::string address = fmt::format("s, {}VALUE_BITS({}, {})", uses_runs() ? "" : "quick, ", number(number_),
                                            draw_.checks.empty() ? "0" : "redraw");
    const bool has_strides = draw_.stride != Graph::one;
    std::string evenly = fmt::format("u{}_evenly{}({}, {})", run_word_, in, address, among);
    if (has_strides) {
      const std::string stride = out_.value(draw_.stride, run_word_), phase = out_.value(draw_.phase, run_word_);
      evenly = fmt::format("u{}_strided({}, {}, {}, {})", run_word_, evenly, stride, phase,
                           out_.value(draw_.negative_phase, run_word_));
    }
    if (slot_.type.is_float()) {
      const std::string format = slot_.type.name(), is_even = out_.condition(draw_.evenly);
      const std::string even = fmt::format("{}_from_key({})", format, evenly);
      const std::string by_value = fmt::format("{}_by_value{}({}, {})", format, in, address, among);
      out_.line(fmt::format("const {}_t bits = {};", format,
                            draw_.evenly == Graph::yes  ? even
                            : draw_.evenly == Graph::no ? by_value
                            : uses_runs() || has_strides
                                ? fmt::format("{} ? {} : {}", is_even, even, by_value)
                                : fmt::format("{}_either({}, {}, {})", format, address, is_even, among)));
      out_.line(fmt::format("const u{} key = {}(bits);", key_word_, draw_.range.low >= 0 ? "" : format + "_key"));
    } else {
      out_.line(fmt::format("const u{} key = {};", key_word_, resized(evenly, run_word_, key_word_)));
    }
    store(slot_.type.is_float() ? "bits" : "key");
    if (!column().is_array) out_.line(fmt::format("v{} = key;", number_));
    out_.bind(Op::variable, "key", key_word_);
  }

  void store(const std::string& value) {
    if (!outputs_.cells.empty()) {
      const int first = outputs_.cells[slot_.column];
      if (slot_.type.bits > 64)
        return out_.line(fmt::format("CELL({0}) = {2}.lo; CELL({1}) = {2}.hi;", first, first + 1, value));
      return out_.line(fmt::format(
          "CELL({}) = {};", first,
          slot_.type.is_float() ? fmt::format("u{}_low({})", key_word_, value) : resized(value, key_word_, 64)));
    }
    out_.line(fmt::format("{} = {};", cell(program_, outputs_.columns, number_),
                          slot_.type.is_float() ? value : resized(value, key_word_, 64)));
  }

  const Program& program_;
  const Graph& graph_;
  const Outputs& outputs_;
  int number_;
  const Slot& slot_;
  const Draw& draw_;
  int key_word_;
  int run_word_ = 32;
  ExpressionWriter out_;
};

/// Names the outputs for the draws, and returns the macros that list them.
std::string name_outputs(const DrawKernel& kernel, const std::vector<bool>& has_items, Outputs& outputs) {
  std::vector<std::string> names, declarations;
  std::size_t offset = 0;
  for (const DrawnPort& port : kernel.ports) {
    const std::string type = stored_type(port.type.scalar);
    names.push_back(kernel.takes_ports ? fmt::format("out{}", names.size())
                                       : fmt::format("((global {}*)(table + pitch * {}))", type, offset));
    declarations.push_back(fmt::format("global {}* restrict {}", type, names.back()));
    offset += port.type.bytes();
  }
  auto next = names.begin() + std::ssize(has_items);
  outputs.columns.assign(names.begin(), next);
  for (const bool has_item : has_items) outputs.items.push_back(has_item ? *next++ : "");
  if (!kernel.takes_ports)
    return "#define COLUMNS global uchar* table, ulong pitch\n#define COLUMN_NAMES table, pitch\n";
  return fmt::format("#define COLUMNS {}\n#define COLUMN_NAMES {}\n", fmt::join(declarations, ", "),
                     fmt::join(names, ", "));
}

}  // namespace

std::vector<bool> columns_with_items(const Program& program, bool with_items) {
  std::vector<bool> result(program.model.columns.size());
  for (std::size_t slot = 0; with_items && slot < program.draws.size(); ++slot)
    if (program.draws[slot].item != Graph::zero) result[program.model.slots[slot].column] = true;
  return result;
}

std::vector<DrawnPort> drawn_ports(const Program& program, bool with_items) {
  const std::vector<Column>& columns = program.model.columns;
  const std::vector<bool> has_items = columns_with_items(program, with_items);
  std::vector<DrawnPort> ports;
  ports.reserve(columns.size());
  for (const Column& column : columns) ports.push_back({column.name, {column.type, column.length}});
  for (std::size_t i = 0; i < columns.size(); ++i)
    if (has_items[i])
      ports.push_back({columns[i].name + item_suffix, {ScalarType::unsigned_integer(32), columns[i].length}});
  return ports;
}

std::vector<Source> draw_library(const std::vector<Format>& formats, const DeviceInfo& device) {
  std::vector<Source> sources{{"numbers.cl", numbers::device_library(formats, device)}, stream_cl};
  for (const int word : {32, 64, 128})
    for (const EmbeddedFile& file : {integers_cl, runs_cl, evenly_cl})
      sources.emplace_back(std::string(file.name), numbers::instantiate(file.text, numbers::f32_type, word));
  std::set<std::string> defined;
  for (const Format& format : formats)
    if (format.is_float() && defined.insert(format.name()).second)
      sources.emplace_back(std::string(by_value_cl.name), numbers::instantiate(by_value_cl.text, format));
  return sources;
}

namespace {

/// `text` defines the macros that list the outputs.
DrawKernel with_sources(DrawKernel kernel, const Program& program, const Outputs& outputs, std::string text,
                        const DeviceInfo& device) {
  std::vector<Format> formats;
  std::vector<Code> draws;
  std::string scalars;
  // A device that lacks IEEE floats may also limit a work-item's loops, and so gets one sample an item.
  bool is_quick = device.ieee_float && program.draws.size() <= max_quick_slots;
  for (int slot = 0; slot < std::ssize(program.draws); ++slot) {
    const Column& column = program.model.columns[program.model.slots[slot].column];
    formats.push_back(column.type);
    if (!column.is_array) scalars += fmt::format("  u{0} v{1} = u{0}_from(0);\n", key_word(program, slot), slot);
    DrawWriter writer(program, outputs, slot, formats);
    draws.push_back(writer.write());
    is_quick &= writer.is_quick();
  }
  const std::string body = rolled(draws);
  if (body.size() > max_source_bytes)
    throw InputError(fmt::format("the constraints make a kernel of more than {} MiB", max_source_bytes >> 20));
  is_quick &= body.size() <= max_quick_bytes;

  // A processor vectorises one item's loop over a tile. A GPU's neighbouring items write neighbouring rows, and an
  // item with only one value to draw takes more rows, unrolled, to spread the cost of starting it.
  const bool is_cpu = device.kind == DeviceInfo::Kind::cpu, is_single = draws.size() == 1;
  if (is_quick) kernel.items_per_tile = is_cpu ? 1 : is_single ? 16 : 32;
  kernel.reports = !is_quick || !program.sites.empty() || !kernel.watches.empty();
  std::string settings = fmt::format(
      "#define ON_CPU {:d}\n#define REPORTS {:d}\n#define QUICK_PAIRS {}\n#define QUICK_LOOP _Pragma(\"{}\")\n", is_cpu,
      kernel.reports, tile_samples / 2 / kernel.items_per_tile,
      is_cpu      ? "clang loop vectorize_width(16) interleave_count(2)"
      : is_single ? "unroll"
                  : "unroll 1");
  settings += fmt::format("#define SITES {}\n#define WATCHES {}\n#define WATCHED_VALUES {}\n", program.sites.size(),
                          kernel.watches.size(), watched_values);
  text += fmt::format("INLINE int attempt(stream_t* s, bool quick, size_t row, COLUMNS) {{\n{}{}  return 0;\n}}\n",
                      scalars, body);

  kernel.sources = draw_library(formats, device);
  kernel.sources.emplace(kernel.sources.begin(), "settings.cl", settings);
  kernel.sources.insert(kernel.sources.end(), {attempt_cl, {"constraints.cl", text}, samples_cl});
  return kernel;
}

}  // namespace

DrawKernel draw_kernel(const Program& program, bool with_items, const DeviceInfo& device) {
  DrawKernel kernel{.ports = drawn_ports(program, with_items), .watches = watches_for(program)};
  kernel.takes_ports = kernel.ports.size() <= max_port_arguments;
  Outputs outputs;
  const std::string macros = name_outputs(kernel, columns_with_items(program, with_items), outputs);
  for (int watch = 0; watch < std::ssize(kernel.watches); ++watch) outputs.watches[kernel.watches[watch].slot] = watch;
  return with_sources(std::move(kernel), program, outputs, macros, device);
}

DrawKernel draw_kernel_on_cells(const Program& program, std::vector<int> cells, const std::vector<int>& item_cells,
                                const DeviceInfo& device) {
  Outputs outputs{.columns = {}, .items = {}, .cells = std::move(cells)};
  for (const int item_cell : item_cells)
    outputs.items.push_back(item_cell < 0 ? "" : fmt::format("CELL({})", item_cell));
  const std::string macros =
      "#define COLUMNS global ulong* cells, ulong row_step, ulong cell_step\n"
      "#define COLUMN_NAMES cells, row_step, cell_step\n"
      "#define CELL(number) cells[row * row_step + (number) * cell_step]\n";
  return with_sources({}, program, outputs, macros, device);
}

}  // namespace sluice::floats
