/* Buffers and kernel arguments that work alike in every memory mode. The mode belongs to the context.
 * All calls are safe from any thread, and need OpenCL 1.1 unless they say otherwise. */
#ifndef SLUICE_API_H
#define SLUICE_API_H

#include <sluice/export.h>
#include <sluice/opencl.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  cl_context context;
  cl_device_id device_id;
  cl_command_queue cmd_queue;
  /* From the system file, else covering the first output. `global` is a multiple of `local`, and none is 0. */
  size_t global1, global2, local1, local2;
} sluice_settings;

/* For programs with no system file. NULL means $SLUICE_DEVICE or $SLUICE_MEMORY, else "auto". */
SLUICE_API sluice_settings* apiOpen(const char* device, const char* memory, cl_int* error);
/* Waits for the queue, and releases the buffers that are left. */
SLUICE_API void apiClose(sluice_settings* settings);

/* The buffer is an opaque handle, never an address. CL_MEM_USE_HOST_PTR is refused. */
SLUICE_API void* apiCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_ptr, cl_int* error);
/* Safe while queued work still uses the buffer, on any queue that Sluice made or was given in any call. */
SLUICE_API cl_int apiReleaseBuffer(void* buffer);
/* Each side is a buffer or plain host memory. */
SLUICE_API cl_int apiTransferBuffer(cl_command_queue queue, void* to, const void* from, size_t size, cl_bool blocking,
                                    cl_uint wait_count, const cl_event* wait_for, cl_event* done);
/* value is a buffer, a buffer's address (the OpenCL habit), a scalar's address, or NULL for local memory. */
SLUICE_API cl_int apiSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value);

/* Gives the host the first `size` bytes until apiUnmapBuffer. A buffer has one map at a time. */
SLUICE_API void* apiMapBuffer(cl_command_queue queue, void* buffer, cl_bool blocking, cl_map_flags flags, size_t size,
                              cl_uint wait_count, const cl_event* wait_for, cl_event* done, cl_int* error);
SLUICE_API cl_int apiUnmapBuffer(cl_command_queue queue, void* buffer, cl_uint wait_count, const cl_event* wait_for,
                                 cl_event* done);
/* Repeats a pattern of 1, 2, 4 ... 128 bytes over the first `size` bytes. Needs OpenCL 1.2. */
SLUICE_API cl_int apiFillBuffer(cl_command_queue queue, void* buffer, const void* pattern, size_t pattern_size,
                                size_t size, cl_uint wait_count, const cl_event* wait_for, cl_event* done);
/* The same memory as a cl_mem, for other OpenCL code, in any mode and with no copy. It is the buffer's: do not release
 * it, or use it after apiReleaseBuffer. */
SLUICE_API cl_mem apiGetMemObject(void* buffer, cl_int* error);
/* Tells apiReleaseBuffer of a queue of your own that is passed to no other call. */
SLUICE_API cl_int apiAddQueue(cl_command_queue queue);
/* Waits for a queue of your own and forgets it. Any other that a call was given is kept until the context closes. */
SLUICE_API cl_int apiRemoveQueue(cl_command_queue queue);

/* Why this thread's last call failed, in words. Valid until its next failure. */
SLUICE_API const char* apiLastError(void);

#ifdef __cplusplus
}
#endif

#endif
