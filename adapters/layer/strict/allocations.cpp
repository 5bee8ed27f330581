// The life of an allocation under the strict checks: its shadow, the memory objects that wrap it, its free, or its
// leak.
#include <algorithm>

#include "ledger.h"

namespace sluice::layer::strict {
namespace {

void explain_fault(const void* address) {
  const auto held = lock();
  const Place place = locate(address);
  if (!place || !place.allocation->shadow) return;
  const std::string where = ", at byte " + std::to_string(place.offset);
  for (const auto& map : place.allocation->maps) {
    if (place.offset < map->offset || place.offset >= map->offset + map->size) continue;
    if (map->open)
      place.allocation->report("host write to coarse-grain memory that is mapped only for reading" + where);
    if (!map->unmapping) {
      place.allocation->report("host access to coarse-grain memory outside a map: the map has not finished" + where);
    }
  }
  place.allocation->report("host access to coarse-grain memory outside a map" + where);
}

void* svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  auto* real = static_cast<char*>(below.clSVMAlloc(context, flags, size, alignment));
  if (!real) return nullptr;
  const bool coarse = !(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER);
  std::unique_ptr<Shadow> shadow;
  if (coarse) shadow = Shadow::create(size);
  if (coarse && !shadow) {
    below.clSVMFree(context, real);
    return nullptr;
  }
  const auto held = lock();
  const unsigned number = ++ledger().allocations_made;
  if (number == 1) watch_faults(explain_fault);
  auto allocation = std::make_shared<Allocation>(Allocation{number, real, size, nullptr});
  allocation->shadow = std::move(shadow);
  ledger().allocations[allocation->visible()] = allocation;
  return allocation->visible();
}

std::shared_ptr<Allocation> allocation_to_free(const void* pointer) {
  const Place place = locate(pointer);
  if (!place || place.offset != 0) report("free of a pointer that is not a live SVM allocation");
  return place.allocation;
}

void svm_free(cl_context context, void* pointer) {
  if (!pointer) return;
  auto held = lock();
  const std::shared_ptr<Allocation> allocation = allocation_to_free(pointer);
  if (const char* command = allocation->unfinished_command()) {
    allocation->report(std::string("free under queued work: ") + command + " that uses the memory has not finished");
  }
  if (std::any_of(allocation->maps.begin(), allocation->maps.end(), [](const auto& map) { return !map->unmapping; })) {
    allocation->report("unbalanced map: free of memory that is still mapped");
  }
  ledger().allocations.erase(allocation->visible());
  allocation->shadow.reset();
  allocation->freed = true;
  held.unlock();
  below.clSVMFree(context, allocation->real);
}

using FreeCallback = void(CL_CALLBACK*)(cl_command_queue, cl_uint, void*[], void*);

/// An enqueued free is judged when it runs, and the program's callback sees the program's pointers.
struct QueuedFree {
  cl_context context;
  std::vector<void*> pointers;
  FreeCallback callback;
  void* data;

  static void run(cl_command_queue queue, cl_uint count, void*[], void* self) {
    const std::unique_ptr<QueuedFree> job(static_cast<QueuedFree*>(self));
    if (job->callback) return job->callback(queue, count, job->pointers.data(), job->data);
    for (void* pointer : job->pointers) svm_free(job->context, pointer);
  }
};

cl_int enqueue_svm_free(cl_command_queue queue, cl_uint count, void* pointers[], FreeCallback callback, void* data,
                        cl_uint wait_count, const cl_event* waits, cl_event* done) {
  if (!count || !pointers)
    return below.clEnqueueSVMFree(queue, count, pointers, callback, data, wait_count, waits, done);
  std::vector<void*> real(count);
  std::vector<Place> places(count);
  std::transform(pointers, pointers + count, real.begin(), to_real);
  std::transform(pointers, pointers + count, places.begin(), locate);
  auto* context = ask<cl_context>(below.clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
  auto* job = new QueuedFree{context, std::vector<void*>(pointers, pointers + count), callback, data};
  if (cl_int error = below.clEnqueueSVMFree(queue, count, real.data(), QueuedFree::run, job, wait_count, waits, done)) {
    delete job;
    return error;
  }
  const auto held = lock();
  for (const Place& place : places) {
    if (place) place.allocation->free_enqueued = true;
  }
  return CL_SUCCESS;
}

cl_mem note_wrapper(cl_mem memory, const Place& place) {
  if (!memory || !place) return memory;
  const auto forget = [](cl_mem gone, void*) {
    const auto held = lock();
    ledger().wrappers.erase(gone);
  };
  below.clSetMemObjectDestructorCallback(memory, forget, nullptr);
  const auto held = lock();
  ledger().wrappers[memory] = place;
  return memory;
}

/// Calls create(host_ptr) with the driver's pointer if the new object is to live in SVM.
template <class Create>
cl_mem wrap(cl_mem_flags flags, void* host, Create create) {
  const Place place = flags & CL_MEM_USE_HOST_PTR ? locate(host) : Place{};
  return note_wrapper(create(place ? place.real() : host), place);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* error) {
  return wrap(flags, host, [&](void* real) { return below.clCreateBuffer(context, flags, size, real, error); });
}

cl_mem create_buffer_with_properties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                     size_t size, void* host, cl_int* error) {
  return wrap(flags, host, [&](void* real) {
    return below.clCreateBufferWithProperties(context, properties, flags, size, real, error);
  });
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                    void* host, cl_int* error) {
  return wrap(flags, host, [&](void* real) { return below.clCreateImage(context, flags, format, shape, real, error); });
}

cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                         cl_int* error) {
  cl_mem part = below.clCreateSubBuffer(parent, flags, type, region, error);
  Place place = locate_wrapped(parent);
  if (part) place.offset += static_cast<const cl_buffer_region*>(region)->origin;
  return note_wrapper(part, place);
}

cl_int get_mem_object_info(cl_mem memory, cl_mem_info name, size_t capacity, void* value, size_t* size) {
  if (const Place place = name == CL_MEM_HOST_PTR ? locate_wrapped(memory) : Place{}) {
    return Reply{capacity, value, size}.scalar<void*>(place.visible());
  }
  return below.clGetMemObjectInfo(memory, name, capacity, value, size);
}

/// Runs after the program's own static destructors, which may still free memory.
[[gnu::destructor]] void report_leaks() {
  const auto held = lock();
  for (const auto& [pointer, allocation] : ledger().allocations) {
    if (allocation->free_enqueued) continue;
    const auto& maps = allocation->maps;
    const bool mapped = std::any_of(maps.begin(), maps.end(), [](const auto& map) { return !map->unmapping; });
    allocation->report(mapped ? "leak and unbalanced map: memory is still mapped at exit"
                              : "leak: memory was never freed");
  }
}

}  // namespace

void add_allocation_checks(cl_icd_dispatch& table) {
  table.clSVMAlloc = svm_alloc;
  table.clSVMFree = svm_free;
  table.clEnqueueSVMFree = enqueue_svm_free;
  table.clCreateBuffer = create_buffer;
  table.clCreateBufferWithProperties = create_buffer_with_properties;
  table.clCreateImage = create_image;
  table.clCreateSubBuffer = create_sub_buffer;
  table.clGetMemObjectInfo = get_mem_object_info;
}

}  // namespace sluice::layer::strict
