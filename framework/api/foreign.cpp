#include "framework/api/foreign.hpp"

#include <sluice/opencl.h>

#include <cstring>

namespace sluice {

// Every object of an installable driver begins with the address of its dispatch table. Fresh heap memory may still hold
// that address too, so the driver has the last word.
__attribute__((no_sanitize("thread"))) bool is_mem_object(const void* memory, const void* object) {
  const void *first_word = nullptr, *dispatch_table = nullptr;
  __builtin_memcpy(&first_word, memory, sizeof first_word);
  std::memcpy(&dispatch_table, object, sizeof dispatch_table);
  if (first_word == nullptr || first_word != dispatch_table) return false;
  auto* const candidate = static_cast<cl_mem>(const_cast<void*>(memory));
  cl_mem_object_type type = 0;
  cl_uint references = 0;
  clGetMemObjectInfo(candidate, CL_MEM_TYPE, sizeof type, &type, nullptr);
  if (type < CL_MEM_OBJECT_BUFFER || type > CL_MEM_OBJECT_IMAGE1D_BUFFER) return false;
  clGetMemObjectInfo(candidate, CL_MEM_REFERENCE_COUNT, sizeof references, &references, nullptr);
  return references != 0;
}

}  // namespace sluice
