// Distinct address spaces: storage is a cl_mem.
#include "adapters/memory.hpp"

namespace sluice {
namespace {

cl_mem mem(void* storage) { return static_cast<cl_mem>(storage); }

class DasMemory : public Memory {
 public:
  explicit DasMemory(cl_context context) : context_(context) {}

  void* allocate(cl_mem_flags access, std::size_t size) override {
    return SLUICE_CREATE(clCreateBuffer, context_, access, size, nullptr);
  }

  void release(void* storage) override { SLUICE_CALL(clReleaseMemObject, mem(storage)); }

  void copy(const Order& order, Place to, Place from, std::size_t size) override {
    const auto& [queue, blocking, count, wait_for, done] = order;
    if (!from.allocated) {
      SLUICE_CALL(clEnqueueWriteBuffer, queue, mem(to.pointer), blocking, 0, size, from.pointer, count, wait_for, done);
    } else if (!to.allocated) {
      SLUICE_CALL(clEnqueueReadBuffer, queue, mem(from.pointer), blocking, 0, size, to.pointer, count, wait_for, done);
    } else {
      SLUICE_CALL(clEnqueueCopyBuffer, queue, mem(from.pointer), mem(to.pointer), 0, 0, size, count, wait_for, done);
      if (blocking) SLUICE_CALL(clFinish, queue);
    }
  }

  void fill(const Order& order, void* storage, const void* pattern, std::size_t pattern_size,
            std::size_t size) override {
    SLUICE_CALL(clEnqueueFillBuffer, order.queue, mem(storage), pattern, pattern_size, 0, size, order.wait_count,
                order.wait_for, order.done);
  }

  void bind(cl_kernel kernel, cl_uint index, void* storage) override {
    SLUICE_CALL(clSetKernelArg, kernel, index, sizeof storage, &storage);
  }

  MemHandle mem_object(void* storage, std::size_t /*size*/) override {
    SLUICE_CALL(clRetainMemObject, mem(storage));
    return MemHandle(mem(storage));
  }

  void* map(const Order& order, void* storage, cl_map_flags flags, std::size_t size) override {
    return SLUICE_CREATE(clEnqueueMapBuffer, order.queue, mem(storage), order.blocking, flags, 0, size,
                         order.wait_count, order.wait_for, order.done);
  }

  void unmap(const Order& order, void* storage, void* mapped) override {
    SLUICE_CALL(clEnqueueUnmapMemObject, order.queue, mem(storage), mapped, order.wait_count, order.wait_for,
                order.done);
  }

 private:
  cl_context context_;
};

}  // namespace

std::unique_ptr<Memory> make_das_memory(cl_context context) { return std::make_unique<DasMemory>(context); }

}  // namespace sluice
