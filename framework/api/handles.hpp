// What the C calls force to be global: which contexts are open, and what each buffer handle stands for.
// Finding either locks only what is found, so pipelines do not wait for each other between allocations.
#pragma once

#include <mutex>

#include "adapters/context.hpp"

namespace sluice {

struct BufferRecord {
  std::shared_ptr<Context> context;
  void* storage;
  std::size_t size;
  std::mutex mutex{};      ///< Guards `mapped`
  void* mapped = nullptr;  ///< While the host has it mapped
};

/// Keeps a context known to the C calls. At its end the buffers that are left are released.
class OpenContext {
 public:
  OpenContext(Device device, Mode mode);
  OpenContext(const OpenContext&) = delete;
  OpenContext& operator=(const OpenContext&) = delete;
  ~OpenContext();

  Context& operator*() const { return *context_; }
  Context* operator->() const { return context_.get(); }

 private:
  std::shared_ptr<Context> context_;
  std::size_t slot_;
};

/// Throws CL_INVALID_CONTEXT for a context that Sluice did not open.
std::shared_ptr<Context> find_context(cl_context context);

/// Handles are no addresses, and none is given twice, so a stale one is always recognised.
void* add_buffer(std::shared_ptr<Context> context, void* storage, std::size_t size);
bool looks_like_buffer(const void* value);
/// Whether this handle was ever given out.
bool was_buffer(const void* value);
/// These two throw CL_INVALID_MEM_OBJECT for what is no live buffer.
std::shared_ptr<BufferRecord> find_buffer(const void* handle);
void release_buffer(const void* handle);

}  // namespace sluice
