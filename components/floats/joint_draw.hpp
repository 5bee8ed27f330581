// Launches the standard's solver: the joint draw, the floats that are drawn afterwards, and the `let`s.
#pragma once

#include "components/floats/stepwise_draw.hpp"
#include "libraries/constraints/meaning/constraints.hpp"

namespace sluice::floats {

class JointDraw {
 public:
  explicit JointDraw(DeviceComponent* owner);

  /// In the owner's declare(). `constraints` outlive this.
  void declare(const Constraints& constraints, bool with_items, const DeviceInfo& device, const FailSample& fail);
  void configure(const DeviceInfo& device);
  /// Hands the tables to the device.
  void start();

  /// The device memory that a sample needs while it is drawn.
  std::size_t row_bytes() const { return cell_count() * sizeof(cl_ulong); }
  /// The ports are those of the columns, and then those of their items.
  void draw(const Batch& batch, const std::vector<OutputPort*>& ports);

 private:
  std::size_t cell_count() const { return program_->first_work_cell + program_->plan.work_cells; }
  void check(std::span<const std::uint32_t> words, const FrameInfo& frame, const FailSample& fail) const;

  DeviceComponent* owner_;
  GroupKernel draw_;
  Kernel gather_;
  Buffer cells_, steps_, members_, nodes_, counts_, port_cells_;
  std::optional<Status> status_;
  StepwiseDraw afterwards_;

  const StandardProgram* program_ = nullptr;
  std::vector<Source> sources_;
  std::vector<int> cells_of_ports_;
  bool keeps_rows_together_ = false;
};

}  // namespace sluice::floats
