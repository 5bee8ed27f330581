#include <fmt/format.h>

#include <sluice/component.hpp>

#include "components/floats/floats.hpp"
#include "components/floats/report/sample_report.hpp"
#include "copy_column_cl.hpp"
#include "libraries/constraints/kernel/draw_kernel.hpp"

namespace sluice::floats {
namespace {

/// The status words, as samples.cl writes them.
enum Word : std::size_t { failed_row, loops_cut, rejections };

constexpr std::size_t max_batch = std::size_t{1} << 28;

class Stimulus : public DeviceComponent {
  Parameter<InputPath> constraints{this, "constraints", required, "The constraint file"};
  Parameter<std::uint64_t> count{this, "count", required, "How many samples to draw"};
  Parameter<std::uint64_t> seed{this, "seed", 0, "Picks the stream of samples"};
  Parameter<std::uint64_t> first{this, "first", 0, "The index of the first sample"};
  Parameter<std::uint32_t> batch{this, "batch", 0, "Samples a frame; 0 suits it to the device", {0, max_batch}};
  Parameter<std::uint32_t> retries{
      this, "retries", 1000, "How often to draw a sample again before giving up", {0, 1e9}};
  Parameter<bool> items{this, "items", false, "Add ports that say which dist items were picked, for sample_report"};
  GroupKernel draw{this};
  Kernel copy{this};
  Buffer table{this};
  std::optional<Status> status;

  SourceFile source_{"", ""};
  std::vector<std::vector<SourceRange>> sites_;
  DrawKernel kernel_;
  std::vector<OutputPort*> ports_;
  std::size_t row_bytes_ = 0;
  std::uint32_t retries_ = 0;

  void declare() override {
    if (*count > 0 && *first > std::numeric_limits<std::uint64_t>::max() - *count)
      throw InputError("`first` plus `count` must be below 2^64");
    source_ = SourceFile::read(constraints->path());
    const Program program = compile(source_);
    sites_ = program.sites;
    retries_ = retries;
    kernel_ = draw_kernel(program, items, device());
    for (const DrawnPort& port : kernel_.ports) {
      ports_.push_back(&add_output(port.name, port.type));
      row_bytes_ += port.type.bytes();
    }
    if (kernel_.reports)
      status.emplace(this, rejections + sites_.size(),
                     [this](auto words, const FrameInfo& frame) { check(words, frame); });
    declare_rows({first, count}, *batch > 0 ? *batch : suitable_batch());
  }

  /// A processor's batch stays in its cache. A GPU's takes long enough to hide the launch, which for a single port
  /// needs more bytes.
  std::size_t suitable_batch() const {
    const std::uint64_t on_gpu =
        std::min<std::uint64_t>(device().memory_bytes / 256, (ports_.size() == 1 ? 192 : 96) << 20);
    const std::size_t rows = (device().kind == DeviceInfo::Kind::gpu ? on_gpu : 3 << 20) / row_bytes_;
    return rows < tile_samples ? std::max<std::size_t>(rows, 1) : rows / tile_samples * tile_samples;
  }

  void configure() override {
    draw.define(kernel_.sources, "draw");
    draw.prefer_local(kernel_.items_per_tile == 1 ? 8 : device().kind == DeviceInfo::Kind::gpu ? 128 : 64);
    if (!kernel_.takes_ports) copy.define({copy_column_cl}, "copy_column");
  }

  void run() override {
    const Rows part = rows();
    const cl_ulong pitch = (part.count + 15) / 16 * 16;
    if (!kernel_.takes_ports) table.resize(pitch * row_bytes_);
    const std::size_t tiles = (part.first % tile_samples + part.count + tile_samples - 1) / tile_samples;
    launch(kernel_.items_per_tile == tile_samples ? part.count : tiles * kernel_.items_per_tile, pitch, false);
    if (!sites_.empty()) launch(1, pitch, true);
    if (kernel_.takes_ports) return;
    cl_ulong offset = 0;
    for (const OutputPort* port : ports_) {
      copy.launch_over(Range(port->size_in_bytes()), *port, table, offset);
      offset += pitch * port->type().bytes();
    }
  }

  /// With `explain`, draws the first sample that failed, if any did, again, and counts what rejects it.
  void launch(std::size_t work_items, cl_ulong pitch, cl_uint explain) {
    const Rows part = rows();
    const auto row_count = static_cast<cl_int>(part.count);
    std::vector<Argument> arguments{seed, part.first, row_count, retries_};
    if (status) arguments.insert(arguments.end(), {explain, *status});
    if (kernel_.takes_ports) {
      for (const OutputPort* port : ports_) arguments.emplace_back(*port);
    } else {
      arguments.insert(arguments.end(), {table, pitch});
    }
    draw.launch_list(Range(work_items), arguments);
  }

  void check(std::span<const std::uint32_t> words, const FrameInfo& frame) const {
    const auto counts = words.subspan(rejections);
    const auto worst = std::ranges::max_element(counts);
    const std::vector<SourceRange> blamed =
        worst != counts.end() && *worst > 0 ? sites_[worst - counts.begin()] : std::vector<SourceRange>();
    const auto fail = [&](const std::string& message) {
      throw Error(source_.point_at(blamed, message, "together with this one"));
    };
    if (words[loops_cut] != 0)
      fail("a sample needs more loop rounds than this driver allows a work-item; try another device");
    if (words[failed_row] == 0) return;
    const std::uint64_t index = *first + (frame.first_index - run_info().all_rows.first) + ~words[failed_row];
    fail(fmt::format("sample {} was not found in {} retries: this constraint rejected {} of the attempts", index,
                     retries_, *worst));
  }
};

}  // namespace
}  // namespace sluice::floats

void sluice::add_floats_components(Registry& registry) {
  registry.add<floats::Stimulus>("stimulus", "Draws samples of floats and integers under constraints");
  floats::add_sample_report(registry);
}
