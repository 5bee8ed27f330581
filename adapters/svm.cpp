// Shared virtual memory and shared memory: storage is an address.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>

#include "adapters/memory.hpp"
#include "adapters/svm_functions.hpp"

namespace sluice {
namespace {

enum class Grain { coarse, fine, system };

/// A fill as a native kernel: a host function that runs in the queue's order, on a copy of this.
struct HostFill {
  std::byte* start;
  std::size_t size;
  std::array<std::byte, 128> block{};  ///< The pattern, repeated

  static void run(void* arguments) {
    const auto& [start, size, block] = *static_cast<const HostFill*>(arguments);
    const std::size_t whole = size - size % block.size();
    for (std::size_t at = 0; at < whole; at += block.size()) std::memcpy(start + at, block.data(), block.size());
    std::memcpy(start + whole, block.data(), size - whole);
  }
};

bool runs_native_kernels(cl_device_id device) {
  return (SLUICE_QUERY(cl_bitfield, clGetDeviceInfo, device, CL_DEVICE_EXECUTION_CAPABILITIES) &
          CL_EXEC_NATIVE_KERNEL) != 0;
}

class SharedMemory : public Memory {
 public:
  SharedMemory(cl_context context, const Device& device, Grain grain)
      : context_(context),
        svm_(device.platform, device.info.arm_svm),
        grain_(grain),
        fills_on_host_(grain == Grain::system && runs_native_kernels(device.id)) {
    if (!svm_.complete) fail_call(CL_INVALID_OPERATION, "clGetExtensionFunctionAddressForPlatform");
  }

  // Either way of waiting may fail, so both are used.
  ~SharedMemory() override {
    for (const QueueHandle& queue : queues_) clFinish(queue.get());
    for (const Released& released : released_) {
      for (const EventHandle& marker : released.markers) {
        cl_event event = marker.get();
        clWaitForEvents(1, &event);
      }
      free(released.storage);
    }
  }

  void* allocate(cl_mem_flags access, std::size_t size) override {
    free_unused();
    if (grain_ == Grain::system) return allocate_pages(size);
    void* storage = svm_.allocate.call(context_, access | (grain_ == Grain::fine ? svm_fine_grain_flag : 0), size, 0);
    if (storage == nullptr) fail_call(CL_MEM_OBJECT_ALLOCATION_FAILURE, svm_.allocate.name);
    return storage;
  }

  // Freeing SVM does not wait for queued work, so the memory is held until a marker on each queue has passed.
  // The next call that allocates or names a queue frees it.
  void release(void* storage) override {
    const std::lock_guard lock(mutex_);
    Released& released = released_.emplace_back(Released{storage});
    for (const QueueHandle& queue : queues_) mark(released, queue.get());
  }

  void watch(cl_command_queue queue) override {
    free_unused();
    const std::lock_guard lock(mutex_);
    if (std::ranges::any_of(queues_, [queue](const QueueHandle& known) { return known.get() == queue; })) return;
    SLUICE_CALL(clRetainCommandQueue, queue);
    queues_.emplace_back(queue);
    for (Released& released : released_) mark(released, queue);
  }

  void forget(cl_command_queue queue) override {
    const std::lock_guard lock(mutex_);
    std::erase_if(queues_, [queue](const QueueHandle& known) { return known.get() == queue; });
  }

  void copy(const Order& order, Place to, Place from, std::size_t size) override {
    enqueue(svm_.copy, order, order.blocking, to.pointer, from.pointer, size);
  }

  void fill(const Order& order, void* storage, const void* pattern, std::size_t pattern_size,
            std::size_t size) override {
    if (!fills_on_host_) return enqueue(svm_.fill, order, storage, pattern, pattern_size, size);
    HostFill fill{static_cast<std::byte*>(storage), size};
    for (std::size_t at = 0; at < fill.block.size(); at += pattern_size)
      std::memcpy(&fill.block[at], pattern, pattern_size);
    SLUICE_CALL(clEnqueueNativeKernel, order.queue, HostFill::run, &fill, sizeof fill, 0, nullptr, nullptr,
                order.wait_count, order.wait_for, order.done);
  }

  void bind(cl_kernel kernel, cl_uint index, void* storage) override {
    check(svm_.bind.call(kernel, index, storage), svm_.bind.name);
  }

  // OpenCL promises that a buffer which is made on SVM uses that memory, and no copy of it.
  MemHandle mem_object(void* storage, std::size_t size) override {
    return MemHandle(SLUICE_CREATE(clCreateBuffer, context_, CL_MEM_USE_HOST_PTR, size, storage));
  }

  void* map(const Order& order, void* storage, cl_map_flags flags, std::size_t size) override {
    if (grain_ == Grain::coarse) {
      enqueue_with_event(svm_.map, order, order.blocking, flags, storage, size);
    } else {
      keep_order(order);
    }
    return storage;
  }

  void unmap(const Order& order, void* storage, void* /*mapped*/) override {
    if (grain_ == Grain::coarse) {
      enqueue_with_event(svm_.unmap, order, storage);
    } else {
      keep_order(order);
    }
  }

 private:
  struct Released {
    void* storage;
    std::vector<EventHandle> markers{};
    bool unmarked = false;  ///< A marker failed, so only closing the context shows the memory unused
  };

  template <class Function, class... Arguments>
  static void enqueue(const Function& function, const Order& order, Arguments... arguments) {
    check(function.call(order.queue, arguments..., order.wait_count, order.wait_for, order.done), function.name);
  }

  /// PoCL 6.0 skips a map or an unmap that has no event and no wait list. It then crashes in an unmap whose map it
  /// skipped, and never frees a buffer whose unmap it skipped.
  template <class Function, class... Arguments>
  static void enqueue_with_event(const Function& function, Order order, Arguments... arguments) {
    cl_event unwanted = nullptr;
    if (order.done == nullptr) order.done = &unwanted;
    enqueue(function, order, arguments...);
    if (unwanted != nullptr) clReleaseEvent(unwanted);
  }

  /// Fine-grain memory needs no map, but the caller still relies on the order that one would give.
  static void keep_order(const Order& order) {
    if (order.wait_count != 0 || order.done != nullptr) {
      SLUICE_CALL(clEnqueueBarrierWithWaitList, order.queue, order.wait_count, order.wait_for, order.done);
    }
    if (order.blocking) SLUICE_CALL(clFinish, order.queue);
  }

  static void mark(Released& released, cl_command_queue queue) {
    cl_event marker = nullptr;
    if (clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker) != CL_SUCCESS) {
      released.unmarked = true;
      return;
    }
    released.markers.emplace_back(marker);
    clFlush(queue);
  }

  void free_unused() {
    const auto passed = [](const EventHandle& marker) {
      return SLUICE_QUERY(cl_int, clGetEventInfo, marker.get(), CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE;
    };
    const std::lock_guard lock(mutex_);
    for (auto released = released_.begin(); released != released_.end();) {
      const bool unused = !released->unmarked && std::ranges::all_of(released->markers, passed);
      if (unused) free(released->storage);
      released = unused ? released_.erase(released) : std::next(released);
    }
  }

  void free(void* storage) const {
    if (grain_ == Grain::system) {
      std::free(storage);
    } else {
      svm_.free.call(context_, storage);
    }
  }

  cl_context context_;
  SvmFunctions svm_;
  Grain grain_;
  bool fills_on_host_;  ///< PoCL 6.0 and 7.1 crash or hang in clEnqueueSVMMemFill on heap memory
  std::mutex mutex_;
  std::vector<QueueHandle> queues_;
  std::list<Released> released_;
};

}  // namespace

std::unique_ptr<Memory> make_shared_memory(cl_context context, const Device& device, Mode mode) {
  const bool system = (device.info.svm & svm_fine_system) != 0;
  const Grain grain = mode == Mode::svm ? Grain::coarse : system ? Grain::system : Grain::fine;
  return std::make_unique<SharedMemory>(context, device, grain);
}

void* allocate_pages(std::size_t size) {
  constexpr std::size_t page = 4096;
  void* pages = std::aligned_alloc(page, (size + page - 1) / page * page);
  if (pages == nullptr) throw DriverError(CL_OUT_OF_HOST_MEMORY, fmt::format("cannot allocate {} bytes", size));
  return pages;
}

}  // namespace sluice
