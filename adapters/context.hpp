#pragma once

#include <functional>

#include "adapters/memory.hpp"

namespace sluice {

/// One device, opened in one memory mode.
class Context {
 public:
  using Staging = std::unique_ptr<std::byte, std::function<void(std::byte*)>>;

  /// Shares the context that is given, or else makes one.
  Context(Device device, Mode mode, cl_context given = nullptr);

  cl_context get() const { return context_.get(); }
  const Device& device() const { return device_; }
  const DeviceInfo& info() const { return device_.info; }
  Mode mode() const { return mode_; }
  Memory& memory() const { return *memory_; }

  /// An in-order queue that the memory watches.
  QueueHandle make_queue(bool profiling) const;
  /// A queue for work outside any frame, such as filling a new buffer.
  cl_command_queue service_queue() const { return service_queue_.get(); }

  /// Host memory to copy to and from, for a device whose memory is apart. It must not outlive the context.
  Staging make_pinned_staging(std::size_t size) const;
  static Staging make_plain_staging(std::size_t size);
  /// The host's address for storage, where the passages are direct.
  static std::byte* direct_address(void* storage) { return static_cast<std::byte*>(storage); }

 private:
  Device device_;
  Mode mode_;
  ContextHandle context_;
  std::unique_ptr<Memory> memory_;
  QueueHandle service_queue_;
};

}  // namespace sluice
