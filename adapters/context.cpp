#include "adapters/context.hpp"

namespace sluice {

Context::Context(Device device, Mode mode, cl_context given) : device_(std::move(device)), mode_(mode) {
  const std::array<cl_context_properties, 3> properties{CL_CONTEXT_PLATFORM,
                                                        reinterpret_cast<cl_context_properties>(device_.platform), 0};
  if (given != nullptr) SLUICE_CALL(clRetainContext, given);
  context_.reset(
      given != nullptr ? given : SLUICE_CREATE(clCreateContext, properties.data(), 1, &device_.id, nullptr, nullptr));
  memory_ = mode == Mode::das ? make_das_memory(get()) : make_shared_memory(get(), device_, mode);
  service_queue_ = make_queue(false);
}

QueueHandle Context::make_queue(bool profiling) const {
  QueueHandle queue(SLUICE_CREATE(clCreateCommandQueue, get(), device_.id, profiling ? CL_QUEUE_PROFILING_ENABLE : 0));
  memory_->watch(queue.get());
  return queue;
}

Context::Staging Context::make_plain_staging(std::size_t size) {
  return {static_cast<std::byte*>(allocate_pages(size)), [](std::byte* pages) { std::free(pages); }};
}

Context::Staging Context::make_pinned_staging(std::size_t size) const {
  // OpenCL's way to pinned memory: a buffer allocated on the host, and left mapped.
  const std::shared_ptr pinned(MemHandle(SLUICE_CREATE(clCreateBuffer, get(), CL_MEM_ALLOC_HOST_PTR, size, nullptr)));
  void* address = SLUICE_CREATE(clEnqueueMapBuffer, service_queue(), pinned.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                0, size, 0, nullptr, nullptr);
  return {static_cast<std::byte*>(address), [pinned, queue = service_queue()](std::byte* mapped) {
            clEnqueueUnmapMemObject(queue, pinned.get(), mapped, 0, nullptr, nullptr);
            clFinish(queue);
          }};
}

}  // namespace sluice
