// The one interface behind which the memory modes differ. Arguments are checked by the caller.
#pragma once

#include "adapters/calls.hpp"
#include "adapters/devices.hpp"
#include "adapters/modes.hpp"

namespace sluice {

/// Where a command goes, what it waits for, and who learns of its end.
struct Order {
  cl_command_queue queue;
  bool blocking = false;
  cl_uint wait_count = 0;
  const cl_event* wait_for = nullptr;
  cl_event* done = nullptr;
};

/// One side of a copy: what allocate() gave, or host memory.
struct Place {
  void* pointer;
  bool allocated;
};

/// Safe from any thread. Failures throw DriverError.
class Memory {
 public:
  virtual ~Memory() = default;

  virtual void* allocate(cl_mem_flags access, std::size_t size) = 0;
  /// The memory lives on until the work queued so far is done.
  virtual void release(void* storage) = 0;
  /// At least one side is allocated.
  virtual void copy(const Order& order, Place to, Place from, std::size_t size) = 0;
  virtual void fill(const Order& order, void* storage, const void* pattern, std::size_t pattern_size,
                    std::size_t size) = 0;
  virtual void bind(cl_kernel kernel, cl_uint index, void* storage) = 0;
  /// The same memory as a `cl_mem`, which has to be released before the storage is.
  virtual MemHandle mem_object(void* storage, std::size_t size) = 0;
  virtual void* map(const Order& order, void* storage, cl_map_flags flags, std::size_t size) = 0;
  virtual void unmap(const Order& order, void* storage, void* mapped) = 0;
  /// Names a queue whose work release() has to outlast.
  virtual void watch(cl_command_queue /*queue*/) {}
  /// Undoes watch() for a queue that has finished its work.
  virtual void forget(cl_command_queue /*queue*/) {}
};

std::unique_ptr<Memory> make_das_memory(cl_context context);
/// For svm and sm.
std::unique_ptr<Memory> make_shared_memory(cl_context context, const Device& device, Mode mode);

/// Page-aligned heap memory, which every driver can share or copy at full speed. Release it with std::free.
void* allocate_pages(std::size_t size);

}  // namespace sluice
