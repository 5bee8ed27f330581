#pragma once

namespace sluice {

/// Whether `memory`, of at least a pointer's size, is a live `cl_mem` of the driver that made `object`, which is any
/// OpenCL object. A caller who passes one in place of a buffer would have the driver's own record overwritten.
bool is_mem_object(const void* memory, const void* object);

}  // namespace sluice
