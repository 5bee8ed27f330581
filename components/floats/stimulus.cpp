#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "components/floats/file/constraint_file.hpp"
#include "components/floats/floats.hpp"
#include "components/floats/joint_draw.hpp"
#include "components/floats/report/sample_report.hpp"

namespace sluice::floats {
namespace {

constexpr std::size_t max_batch = std::size_t{1} << 28;
/// The most that a joint draw's cells may take, whatever batch is asked for.
constexpr std::size_t max_cell_bytes = 256 << 20;

class Stimulus : public DeviceComponent {
 public:
  explicit Stimulus(CompiledFile known) : reading{this, std::move(known)} {}

 private:
  Parameter<InputPath> constraints{this, "constraints", required, "The constraint file"};
  Parameter<std::uint64_t> count{this, "count", required, "How many samples to draw"};
  Parameter<std::uint64_t> seed{this, "seed", 0, "Picks the stream of samples"};
  Parameter<std::uint64_t> first{this, "first", 0, "The index of the first sample"};
  Parameter<std::uint32_t> batch{this, "batch", 0, "Samples a frame; 0 suits it to the device", {0, max_batch}};
  Parameter<std::uint32_t> retries{
      this, "retries", 1000, "How often to draw a sample again before giving up", {0, 1e9}};
  Parameter<bool> items{this, "items", false, "Add ports that say which dist items were picked, for sample_report"};
  ReadingParameters reading;

  std::shared_ptr<const Constraints> file_;
  StepwiseDraw stepwise_{this};
  JointDraw joint_{this};
  std::vector<OutputPort*> ports_;
  std::uint32_t retries_ = 0;
  bool has_surveyed_ = false;

  void declare() override {
    if (*count > 0 && *first > std::numeric_limits<std::uint64_t>::max() - *count)
      throw InputError("`first` plus `count` must be below 2^64");
    file_ = reading.read(constraints->path());
    retries_ = retries;
    declare_input_files(file_->included);
    for (const std::string& warning : file_->warnings) warn(warning);
    add_ports();
    const FailSample fail = [this](const auto&... details) { fail_sample(details...); };
    if (file_->release1) {
      stepwise_.declare(*file_->release1, draw_kernel(*file_->release1, items, device()), fail);
    } else {
      joint_.declare(*file_, items, device(), fail);
    }
    const std::size_t wanted = *batch > 0 ? *batch : suitable_batch();
    declare_rows({first, count},
                 file_->release1 ? wanted : std::clamp<std::size_t>(max_cell_bytes / joint_.row_bytes(), 1, wanted));
  }

  void add_ports() {
    const std::vector<Column>& columns = file_->columns;
    for (const Column& column : columns) ports_.push_back(&add_output(column.name, {column.type, column.length}));
    for (std::size_t i = 0; items && i < columns.size(); ++i) {
      if (file_->has_items[i])
        ports_.push_back(
            &add_output(columns[i].name + item_suffix, {ScalarType::unsigned_integer(32), columns[i].length}));
    }
  }

  /// A processor's batch stays in its cache. A GPU's takes long enough to hide the launches, which for a single port
  /// needs more bytes. Cells have a budget of their own there, since all the frames in flight share them.
  std::size_t suitable_batch() const {
    const std::size_t cell_bytes = file_->release1 ? 0 : joint_.row_bytes();
    std::size_t port_bytes = 0;
    for (const OutputPort* port : ports_) port_bytes += port->type().bytes();
    const auto rows_in = [](std::size_t budget, std::size_t row_bytes) {
      return budget / std::max<std::size_t>(row_bytes, 1);
    };
    std::size_t rows = rows_in(3 << 20, cell_bytes + port_bytes);
    if (device().kind == DeviceInfo::Kind::gpu) {
      const std::size_t share = device().memory_bytes / 256;
      const std::size_t for_ports = std::min<std::size_t>(share, (ports_.size() == 1 ? 192 : 96) << 20);
      rows = std::min(rows_in(for_ports, port_bytes), rows_in(std::min(share, max_cell_bytes), cell_bytes));
    }
    return rows < tile_samples ? std::max<std::size_t>(rows, 1) : rows / tile_samples * tile_samples;
  }

  void configure() override { file_->release1 ? stepwise_.configure(device()) : joint_.configure(device()); }

  void start() override {
    if (file_->standard) joint_.start();
  }

  void run() override {
    const Batch part{seed, rows(), retries_};
    if (file_->standard) return joint_.draw(part, ports_);
    if (!std::exchange(has_surveyed_, true)) survey();
    stepwise_.draw(part, ports_);
  }

  void survey() {
    constexpr std::size_t usual_rows = 4096;
    const std::size_t wanted = is_simulated() ? std::min<std::size_t>(rows().count, usual_rows) : usual_rows;
    for (const std::string& warning : stepwise_.survey(file_->source, seed, retries_, wanted)) warn(warning);
  }

  void finish() override { conclude(file_->meaning); }

  void fail_sample(const FrameInfo& frame, std::uint32_t row, const std::vector<SourceRange>& blamed,
                   const std::string& cause) const {
    const std::uint64_t index = *first + (frame.first_index - run_info().all_rows.first) + row;
    const char* advice = file_->release1 ? ". --ieee solves integers and the fields of floats with no retries" : "";
    throw Error(file_->source.point_at(
        blamed, fmt::format("sample {} was not found in {} retries: {}{}", index, retries_, cause, advice),
        "together with this one"));
  }
};

}  // namespace

void add_components(Registry& registry, const CompiledFile& known) {
  registry.add("stimulus", "Draws samples of floats and integers under constraints",
               [known] { return std::make_unique<Stimulus>(known); });
  add_sample_report(registry, known);
}

}  // namespace sluice::floats

void sluice::add_floats_components(Registry& registry) { floats::add_components(registry, {}); }
