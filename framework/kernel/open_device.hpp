#pragma once

#include <vector>

#include "framework/api/handles.hpp"
#include "framework/kernel/programs.hpp"

namespace sluice {

/// A device as one pipeline holds it. It outlives the pipeline's components, which may use its queues to their end.
class OpenDevice {
 public:
  OpenDevice(Device device, Mode mode, cl_context given = nullptr)
      : context_(std::move(device), mode, given), programs_(*context_) {}

  Context& context() const { return *context_; }
  Programs& programs() { return programs_; }
  cl_command_queue add_queue(bool profiled) { return queues_.emplace_back(context_->make_queue(profiled)).get(); }

 private:
  OpenContext context_;
  Programs programs_;
  std::vector<QueueHandle> queues_;
};

/// As the graph numbers them.
using OpenDevices = std::vector<OpenDevice*>;

}  // namespace sluice
