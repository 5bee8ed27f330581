#include "components/floats/joint_draw.hpp"

#include <algorithm>

#include "gather_cl.hpp"

namespace sluice::floats {
namespace {

// As joint.cl has them.
constexpr std::size_t loops_cut_word = 0, first_failure_word = 1;
constexpr cl_uint draw_variables = 1, compute_lets = 2;

/// With one entry more, since a buffer cannot be empty.
template <class T>
void write_table(Buffer& buffer, std::vector<T> table) {
  table.emplace_back();
  buffer.write(std::as_bytes(std::span(table)));
}

}  // namespace

JointDraw::JointDraw(DeviceComponent* owner)
    : owner_(owner),
      draw_(owner),
      gather_(owner),
      cells_(owner),
      steps_(owner),
      members_(owner),
      nodes_(owner),
      counts_(owner),
      port_cells_(owner),
      afterwards_(owner) {}

void JointDraw::declare(const Constraints& constraints, bool with_items, const DeviceInfo& device,
                        const FailSample& fail) {
  program_ = constraints.standard.get();
  // A processor keeps one sample's cells in its cache. A GPU's neighbouring items want neighbouring words.
  keeps_rows_together_ = device.kind == DeviceInfo::Kind::cpu;
  std::vector<sv::ComputedCell> defined = program_->defined;
  if (with_items) defined.insert(defined.end(), program_->picked_items.begin(), program_->picked_items.end());
  sources_ = sv::joint_kernel(program_->terms, program_->plan.checks, defined, program_->lets, device);
  status_.emplace(owner_, first_failure_word + program_->plan.steps.size(),
                  [this, fail](auto words, const FrameInfo& frame) { check(words, frame, fail); });
  if (const std::optional<Program>& floats = program_->afterwards)
    afterwards_.declare(
        *floats, draw_kernel_on_cells(*floats, program_->afterwards_cells, program_->afterwards_item_cells, device),
        fail);

  for (const std::vector<int>& cells : program_->value_cells)
    cells_of_ports_.insert(cells_of_ports_.end(), cells.begin(), cells.end());
  for (std::size_t column = 0; with_items && column < constraints.columns.size(); ++column) {
    const std::vector<int>& cells = program_->item_cells[column];
    if (constraints.has_items[column]) cells_of_ports_.insert(cells_of_ports_.end(), cells.begin(), cells.end());
  }
}

void JointDraw::configure(const DeviceInfo& device) {
  draw_.define(sources_, "draw_jointly");
  draw_.prefer_local(device.kind == DeviceInfo::Kind::gpu ? 128 : 64);
  gather_.define({gather_cl}, "gather");
  if (program_->afterwards) afterwards_.configure(device);
}

void JointDraw::start() {
  const sv::JointPlan& plan = program_->plan;
  write_table(steps_, plan.steps);
  write_table(members_, plan.members);
  write_table(nodes_, plan.nodes);
  write_table(counts_, plan.counts);
  write_table(port_cells_, cells_of_ports_);
}

void JointDraw::draw(const Batch& batch, const std::vector<OutputPort*>& ports) {
  const auto rows = static_cast<cl_uint>(batch.rows.count);
  const cl_ulong pitch = pitch_of(batch.rows.count);
  const cl_ulong row_step = keeps_rows_together_ ? cell_count() : 1, cell_step = keeps_rows_together_ ? 1 : pitch;
  cells_.resize(pitch * row_bytes());
  const auto launch = [&](cl_uint tasks) {
    draw_.launch_over(Range(rows), batch.seed, batch.rows.first, rows, batch.retries, tasks, *status_, cells_, row_step,
                      cell_step, static_cast<cl_uint>(program_->plan.steps.size()), steps_, members_, nodes_, counts_,
                      static_cast<cl_uint>(program_->first_work_cell));
  };
  if (program_->afterwards) {
    launch(draw_variables);
    afterwards_.draw_into(batch, {cells_, row_step, cell_step});
    if (!program_->lets.empty()) launch(compute_lets);
  } else {
    launch(draw_variables | compute_lets);
  }
  cl_uint first = 0;
  for (const OutputPort* port : ports) {
    const auto value_bytes = static_cast<cl_uint>(std::min(port->type().scalar.bytes(), sizeof(cl_ulong)));
    const auto length = static_cast<cl_uint>(port->type().bytes() / value_bytes);
    gather_.launch_over(Range(std::size_t{rows} * length), *port, value_bytes, length, port_cells_, first, cells_,
                        row_step, cell_step);
    first += length;
  }
}

void JointDraw::check(std::span<const std::uint32_t> words, const FrameInfo& frame, const FailSample& fail) const {
  if (words[loops_cut_word] != 0) throw Error(loops_were_cut);
  const auto failures = words.subspan(first_failure_word);
  const auto first = std::ranges::max_element(failures);
  if (first == failures.end() || *first == 0) return;
  const std::size_t step = first - failures.begin();
  fail(frame, ~*first, program_->plan.blamed[step],
       program_->plan.steps[step].kind == STEP_LIST ? "what was drawn before leaves this list fewer values than members"
                                                    : "this constraint has no exact rule, and is too seldom met by "
                                                      "chance. Narrow its variables, or allow more retries");
}

}  // namespace sluice::floats
