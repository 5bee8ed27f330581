// The C calls as the framework uses them: throwing, and with owned buffers.
#pragma once

#include <sluice/api.h>

#include "framework/api/handles.hpp"

namespace sluice {

inline void check_api(cl_int code) {
  if (code != CL_SUCCESS) throw DriverError(code, apiLastError());
}

using BufferHandle = std::unique_ptr<void, Releaser<apiReleaseBuffer>>;

inline BufferHandle make_buffer(cl_context context, std::size_t size) {
  cl_int code = CL_SUCCESS;
  BufferHandle buffer(apiCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &code));
  check_api(code);
  return buffer;
}

/// An image under a buffer's handle. It lies in `buffer`, if one is given.
inline BufferHandle make_image(cl_context raw_context, const BufferRecord::Image& image, void* buffer = nullptr) {
  const std::shared_ptr<Context> context = find_context(raw_context);
  cl_mem memory = buffer != nullptr ? find_buffer(buffer)->mem_object() : nullptr;
  return BufferHandle(add_image(context, create_image(*context, image.kind, image.shape, memory), image));
}

}  // namespace sluice
