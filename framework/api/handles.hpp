// What the C calls force to be global: which contexts are open, and what each buffer handle stands for.
// Finding either locks only what is found, so pipelines do not wait for each other between allocations.
#pragma once

#include <mutex>

#include <optional>

#include "adapters/images.hpp"

namespace sluice {

/// What a handle stands for: a buffer, or the image of a port.
struct BufferRecord {
  struct Image {
    ImageKind kind;
    Shape shape;
  };

  std::shared_ptr<Context> context;
  void* storage = nullptr;  ///< Null for an image
  std::size_t size = 0;
  std::optional<Image> image{};
  std::mutex mutex{};      ///< Guards the two below
  void* mapped = nullptr;  ///< While the host has it mapped
  MemHandle object{};      ///< The image; or the buffer, once it has been asked for as one

  cl_mem mem_object();
};

/// Keeps a context known to the C calls. When its last holder ends, the buffers that are left are released.
class OpenContext {
 public:
  /// In a new context, or in the one that is given. Throws InputError if that is open on another device or in another
  /// mode.
  OpenContext(Device device, Mode mode, cl_context given = nullptr);

  Context& operator*() const { return *operator->(); }
  Context* operator->() const;

  class Registration;

 private:
  std::shared_ptr<Registration> registration_;
};

/// Throws CL_INVALID_CONTEXT for a context that Sluice did not open.
std::shared_ptr<Context> find_context(cl_context context);

/// Handles are no addresses, and none is given twice, so a stale one is always recognised.
void* add_buffer(std::shared_ptr<Context> context, void* storage, std::size_t size);
void* add_image(std::shared_ptr<Context> context, MemHandle object, const BufferRecord::Image& image);
bool looks_like_buffer(const void* value);
/// Whether this handle was ever given out.
bool was_buffer(const void* value);
/// These two throw CL_INVALID_MEM_OBJECT for what is no live buffer.
std::shared_ptr<BufferRecord> find_buffer(const void* handle);
void release_buffer(const void* handle);

}  // namespace sluice
