#include "components/floats/stepwise_draw.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "copy_column_cl.hpp"
#include "libraries/constraints/meaning/warnings.hpp"

namespace sluice::floats {
namespace {

/// The status words, as samples.cl writes them.
enum Word : std::size_t { failed_row, loops_cut, rejections };

constexpr std::size_t max_survey_bytes = 8 << 20;

}  // namespace

void StepwiseDraw::declare(const Program& program, DrawKernel kernel, FailSample fail) {
  program_ = &program;
  kernel_ = std::move(kernel);
  fail_ = std::move(fail);
  if (kernel_.reports)
    status_.emplace(owner_, rejections + program.sites.size(),
                    [this](auto words, const FrameInfo& frame) { check(words, frame); });
}

void StepwiseDraw::configure(const DeviceInfo& device) {
  draw_.define(kernel_.sources, "draw");
  draw_.prefer_local(kernel_.items_per_tile == 1 ? 8 : device.kind == DeviceInfo::Kind::gpu ? 128 : 64);
  if (!kernel_.takes_ports) copy_.define({copy_column_cl}, "copy_column");
}

std::size_t StepwiseDraw::row_bytes() const {
  std::size_t bytes = 0;
  for (const DrawnPort& port : kernel_.ports) bytes += port.type.bytes();
  return bytes;
}

void StepwiseDraw::draw(const Batch& batch, const std::vector<OutputPort*>& ports) {
  if (kernel_.takes_ports) {
    std::vector<Argument> outputs;
    outputs.reserve(ports.size());
    for (const OutputPort* port : ports) outputs.emplace_back(*port);
    return draw_into(batch, outputs);
  }
  const cl_ulong pitch = pitch_of(batch.rows.count);
  table_.resize(pitch * row_bytes());
  draw_into(batch, {table_, pitch});
  cl_ulong offset = 0;
  for (const OutputPort* port : ports) {
    copy_.launch_over(Range(port->size_in_bytes()), *port, table_, offset);
    offset += pitch * port->type().bytes();
  }
}

void StepwiseDraw::draw_into(const Batch& batch, const std::vector<Argument>& outputs) {
  launch(batch, Purpose::draw, outputs);
  if (!program_->sites.empty()) launch(batch, Purpose::explain, outputs);
}

std::vector<std::string> StepwiseDraw::survey(const SourceFile& source, std::uint64_t seed, std::uint32_t retries,
                                              std::size_t wanted) {
  if (kernel_.watches.empty()) return {};
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a watch is on a port
  const std::size_t room = std::max(max_survey_bytes / row_bytes() / tile_samples * tile_samples, tile_samples);
  const cl_ulong rows = pitch_of(std::min(wanted, room));
  std::deque<Buffer> columns;
  std::vector<Argument> outputs;
  if (kernel_.takes_ports) {
    for (const DrawnPort& port : kernel_.ports) {
      columns.emplace_back(owner_).resize(rows * port.type.bytes());
      outputs.emplace_back(columns.back());
    }
  } else {
    columns.emplace_back(owner_).resize(rows * row_bytes());
    outputs = {columns.back(), rows};
  }
  const std::size_t first_count = rejections + program_->sites.size();
  std::vector<std::uint32_t> words(first_count + 2 * watched_values * kernel_.watches.size());
  counts_.resize(words.size() * sizeof words[0]);
  launch({seed, {0, rows}, retries}, Purpose::survey, outputs);
  counts_.read(std::as_writable_bytes(std::span(words)));
  // The rows after one that fails give up early, so their counts say nothing.
  if (words[loops_cut] != 0 || words[failed_row] != 0) return {};
  return warn_of_skew(source, *program_, kernel_.watches, std::span(words).subspan(first_count));
}

void StepwiseDraw::launch(const Batch& batch, Purpose purpose, const std::vector<Argument>& outputs) {
  const Rows& rows = batch.rows;
  const auto row_count = static_cast<cl_int>(rows.count);
  const auto purpose_code = static_cast<cl_uint>(purpose);
  std::vector<Argument> arguments{batch.seed, rows.first, row_count, batch.retries};
  if (status_)
    arguments.insert(arguments.end(),
                     {purpose_code, purpose == Purpose::survey ? Argument(counts_) : Argument(*status_)});
  arguments.insert(arguments.end(), outputs.begin(), outputs.end());
  const std::size_t tiles = (rows.first % tile_samples + rows.count + tile_samples - 1) / tile_samples;
  const std::size_t work_items = kernel_.items_per_tile == tile_samples ? rows.count : tiles * kernel_.items_per_tile;
  draw_.launch_list(Range(purpose == Purpose::explain ? 1 : work_items), arguments);
}

void StepwiseDraw::check(std::span<const std::uint32_t> words, const FrameInfo& frame) const {
  if (words[loops_cut] != 0) throw Error(loops_were_cut);
  if (words[failed_row] == 0) return;
  const auto counts = words.subspan(rejections);
  const auto worst = std::ranges::max_element(counts);
  const auto is_by_bits = [](const Slot& slot) { return slot.by_bits; };
  const char* advice = std::ranges::count_if(program_->model.slots, is_by_bits) > 1
                           ? ". For a rounding case, such as a tie, constrain `$guard` and `$sticky`"
                           : "";
  fail_(frame, ~words[failed_row], *worst > 0 ? program_->sites[worst - counts.begin()] : std::vector<SourceRange>(),
        fmt::format("this constraint rejected {} of the attempts{}", *worst, advice));
}

}  // namespace sluice::floats
