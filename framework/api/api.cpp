// The C calls: the checks that make a misuse fail alike in every mode, in front of the memory interface.
#include <fmt/format.h>
#include <sluice/api.h>

#include <bit>
#include <cstring>
#include <set>

#include "framework/api/foreign.hpp"
#include "framework/api/handles.hpp"
#include "libraries/log/log.hpp"

namespace sluice {
namespace {

thread_local std::string last_error;

template <class Body>
cl_int guarded(Body body) {
  try {
    body();
    return CL_SUCCESS;
  } catch (const DriverError& error) {
    last_error = error.what();
    return error.code();
  } catch (const InputError& error) {
    last_error = error.what();
    return CL_INVALID_VALUE;
  } catch (const std::exception& error) {
    last_error = error.what();
    return CL_OUT_OF_HOST_MEMORY;
  }
}

/// For the calls that return a pointer, and their error through an argument.
template <class Body>
auto guarded(cl_int* error, Body body) {
  decltype(body()) result = nullptr;
  const cl_int code = guarded([&] { result = body(); });
  if (error != nullptr) *error = code;
  return result;
}

void require(bool holds, cl_int code, const char* otherwise) {
  if (!holds) throw DriverError(code, otherwise);
}

struct Session : sluice_settings {
  OpenContext opened;
  QueueHandle queue;

  Session(const Device& device, Mode mode) : sluice_settings{}, opened(device, mode), queue(opened->make_queue(false)) {
    context = opened->get();
    device_id = device.id;
    cmd_queue = queue.get();
    global1 = global2 = local1 = local2 = 1;
  }
};

/// What apiOpen has given and apiClose has not had, so that a component's settings cannot be closed.
class Sessions {
 public:
  static Sessions& all() {
    static auto* const instance = new Sessions;
    return *instance;
  }

  sluice_settings* add(std::unique_ptr<Session> session) {
    const std::lock_guard lock(mutex_);
    open_.insert(session.get());
    return session.release();
  }

  std::unique_ptr<Session> remove(sluice_settings* settings) {
    const std::lock_guard lock(mutex_);
    require(open_.erase(settings) != 0, CL_INVALID_VALUE, "these settings are not from apiOpen, or were closed");
    return std::unique_ptr<Session>(static_cast<Session*>(settings));
  }

 private:
  std::mutex mutex_;
  std::set<const sluice_settings*> open_;
};

std::string_view choice(const char* given, const char* variable) {
  if (given == nullptr) given = std::getenv(variable);
  return given != nullptr && *given != '\0' ? given : "auto";
}

std::shared_ptr<Context> check_order(const Order& order) {
  require(order.queue != nullptr, CL_INVALID_COMMAND_QUEUE, "the queue is NULL");
  require(!looks_like_buffer(order.queue), CL_INVALID_COMMAND_QUEUE, "a buffer stands in place of the queue");
  require((order.wait_count == 0) == (order.wait_for == nullptr), CL_INVALID_EVENT_WAIT_LIST,
          "the wait list and its count disagree");
  auto context = find_context(SLUICE_QUERY(cl_context, clGetCommandQueueInfo, order.queue, CL_QUEUE_CONTEXT));
  context->memory().watch(order.queue);
  return context;
}

std::shared_ptr<BufferRecord> buffer_in(const std::shared_ptr<Context>& context, const void* handle, std::size_t size) {
  auto record = find_buffer(handle);
  require(record->context == context, CL_INVALID_CONTEXT, "the buffer and the queue belong to different contexts");
  require(!record->image, CL_INVALID_MEM_OBJECT, "this is an image; apiGetMemObject gives it to OpenCL's own calls");
  require(size != 0, CL_INVALID_VALUE, "the size is 0");
  if (size > record->size) {
    throw DriverError(CL_INVALID_VALUE, fmt::format("{} bytes pass the end of a buffer of {}", size, record->size));
  }
  return record;
}

Place place_of(const std::shared_ptr<Context>& context, const void* side, std::size_t size) {
  require(side != nullptr, CL_INVALID_VALUE, "one side of the transfer is NULL");
  if (looks_like_buffer(side)) return {buffer_in(context, side, size)->storage, true};
  require(size < sizeof side || !is_mem_object(side, context->get()), CL_INVALID_MEM_OBJECT,
          "one side is a cl_mem; copy with OpenCL's own calls, to or from what apiGetMemObject gives");
  return {const_cast<void*>(side), false};
}

void copy_on_host(const Context& context, const Order& order, void* to, const void* from, std::size_t size) {
  if (order.wait_count != 0) SLUICE_CALL(clWaitForEvents, order.wait_count, order.wait_for);
  SLUICE_CALL(clFinish, order.queue);
  std::memmove(to, from, size);
  if (order.done == nullptr) return;
  EventHandle done(SLUICE_CREATE(clCreateUserEvent, context.get()));
  SLUICE_CALL(clSetUserEventStatus, done.get(), CL_COMPLETE);
  *order.done = done.release();
}

void* create_buffer(cl_context raw_context, cl_mem_flags flags, std::size_t size, void* host_ptr) {
  const auto context = find_context(raw_context);
  const cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  require((flags & CL_MEM_USE_HOST_PTR) == 0, CL_INVALID_VALUE,
          "CL_MEM_USE_HOST_PTR cannot work alike in every mode; use CL_MEM_COPY_HOST_PTR or apiMapBuffer");
  require((access & (access - 1)) == 0, CL_INVALID_VALUE, "the access flags exclude each other");
  require(((flags & CL_MEM_COPY_HOST_PTR) != 0) == (host_ptr != nullptr), CL_INVALID_HOST_PTR,
          "host_ptr and CL_MEM_COPY_HOST_PTR go together");
  if (size == 0 || size > context->info().max_buffer_bytes) {
    throw DriverError(CL_INVALID_BUFFER_SIZE,
                      fmt::format("a buffer on {} holds 1 to {} bytes, not {}", context->info().name,
                                  context->info().max_buffer_bytes, size));
  }
  Memory& memory = context->memory();
  void* storage = memory.allocate(access != 0 ? access : CL_MEM_READ_WRITE, size);
  try {
    if (host_ptr != nullptr) {
      memory.copy({context->service_queue()}, {storage, true}, {host_ptr, false}, size);
      SLUICE_CALL(clFinish, context->service_queue());
    }
  } catch (const Error&) {
    memory.release(storage);
    throw;
  }
  return add_buffer(context, storage, size);
}

}  // namespace
}  // namespace sluice

using namespace sluice;

sluice_settings* apiOpen(const char* device, const char* memory, cl_int* error) {
  return guarded(error, [&]() -> sluice_settings* {
    const std::vector<Device> devices = find_devices(log_warning);
    const Device& chosen = devices[select_device(devices, choice(device, "SLUICE_DEVICE"), log_warning)];
    return Sessions::all().add(
        std::make_unique<Session>(chosen, choose_mode(chosen.info, choice(memory, "SLUICE_MEMORY"))));
  });
}

void apiClose(sluice_settings* settings) {
  if (settings != nullptr) guarded([&] { clFinish(Sessions::all().remove(settings)->queue.get()); });
}

void* apiCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_ptr, cl_int* error) {
  return guarded(error, [&] { return create_buffer(context, flags, size, host_ptr); });
}

cl_int apiReleaseBuffer(void* buffer) {
  return guarded([&] { release_buffer(buffer); });
}

cl_int apiTransferBuffer(cl_command_queue queue, void* to, const void* from, size_t size, cl_bool blocking,
                         cl_uint wait_count, const cl_event* wait_for, cl_event* done) {
  return guarded([&] {
    const Order order{queue, blocking != CL_FALSE, wait_count, wait_for, done};
    const auto context = check_order(order);
    const Place target = place_of(context, to, size), source = place_of(context, from, size);
    if (!target.allocated && !source.allocated) return copy_on_host(*context, order, to, from, size);
    require(to != from, CL_MEM_COPY_OVERLAP, "both sides of the transfer are one buffer");
    context->memory().copy(order, target, source, size);
  });
}

cl_int apiSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return guarded([&] {
    require(kernel != nullptr && !looks_like_buffer(kernel), CL_INVALID_KERNEL, "this is no kernel");
    const void* buffer = value;
    if (value != nullptr && !looks_like_buffer(value) && size == sizeof buffer) {
      require(!is_mem_object(value, kernel), CL_INVALID_MEM_OBJECT,
              "a cl_mem is passed by its address, as to clSetKernelArg");
      std::memcpy(&buffer, value, sizeof buffer);
    }
    if (!looks_like_buffer(value) && !was_buffer(buffer))
      return SLUICE_CALL(clSetKernelArg, kernel, index, size, value);
    const auto record = find_buffer(buffer);
    require(SLUICE_QUERY(cl_context, clGetKernelInfo, kernel, CL_KERNEL_CONTEXT) == record->context->get(),
            CL_INVALID_CONTEXT, "the buffer and the kernel belong to different contexts");
    if (!record->image) return record->context->memory().bind(kernel, index, record->storage);
    cl_mem image = record->mem_object();
    SLUICE_CALL(clSetKernelArg, kernel, index, sizeof(cl_mem), &image);
  });
}

void* apiMapBuffer(cl_command_queue queue, void* buffer, cl_bool blocking, cl_map_flags flags, size_t size,
                   cl_uint wait_count, const cl_event* wait_for, cl_event* done, cl_int* error) {
  return guarded(error, [&] {
    const Order order{queue, blocking != CL_FALSE, wait_count, wait_for, done};
    const auto record = buffer_in(check_order(order), buffer, size);
    require(flags >= CL_MAP_READ && flags <= CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE, "invalid map flags");
    const std::lock_guard lock(record->mutex);
    require(record->mapped == nullptr, CL_INVALID_OPERATION, "the buffer is mapped already");
    return record->mapped = record->context->memory().map(order, record->storage, flags, size);
  });
}

cl_int apiUnmapBuffer(cl_command_queue queue, void* buffer, cl_uint wait_count, const cl_event* wait_for,
                      cl_event* done) {
  return guarded([&] {
    const Order order{queue, false, wait_count, wait_for, done};
    const auto record = buffer_in(check_order(order), buffer, 1);
    const std::lock_guard lock(record->mutex);
    require(record->mapped != nullptr, CL_INVALID_OPERATION, "the buffer is not mapped");
    record->context->memory().unmap(order, record->storage, record->mapped);
    record->mapped = nullptr;
  });
}

cl_int apiFillBuffer(cl_command_queue queue, void* buffer, const void* pattern, size_t pattern_size, size_t size,
                     cl_uint wait_count, const cl_event* wait_for, cl_event* done) {
  return guarded([&] {
    const Order order{queue, false, wait_count, wait_for, done};
    const auto record = buffer_in(check_order(order), buffer, size);
    require(record->context->info().opencl >= 12, CL_INVALID_OPERATION, "filling a buffer needs OpenCL 1.2");
    require(pattern != nullptr && std::has_single_bit(pattern_size) && pattern_size <= 128 && size % pattern_size == 0,
            CL_INVALID_VALUE, "the pattern must be of 1, 2, 4 ... 128 bytes, and divide the size");
    record->context->memory().fill(order, record->storage, pattern, pattern_size, size);
  });
}

cl_mem apiGetMemObject(void* buffer, cl_int* error) {
  return guarded(error, [&] { return find_buffer(buffer)->mem_object(); });
}

cl_int apiAddQueue(cl_command_queue queue) {
  return guarded([&] { check_order({queue}); });
}

cl_int apiRemoveQueue(cl_command_queue queue) {
  return guarded([&] {
    const auto context = check_order({queue});
    SLUICE_CALL(clFinish, queue);
    context->memory().forget(queue);
  });
}

const char* apiLastError(void) { return last_error.c_str(); }
