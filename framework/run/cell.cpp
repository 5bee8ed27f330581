#include "framework/run/cell.hpp"

#include <utility>

namespace sluice {

Cell::Cell(const Route& route, const Store& store, const OpenDevices& devices, std::shared_ptr<DeviceMemory> shared)
    : route_(route),
      store_(store),
      devices_(devices),
      memory_(shared ? std::move(shared) : std::make_shared<DeviceMemory>()) {
  memory_->buffers.resize(devices.size());
}

void Cell::reserve(const Shape& shape) {
  const std::size_t size = std::max(shape.count(), std::size_t{1}) * store_.element_bytes;
  if (size <= memory_->capacity || !route_.has_buffer) return;
  memory_->capacity = 0;
  memory_->holds = nullptr;
  mapped_ = false;
  staging_.reset();
  image_ = {};
  for (BufferHandle& buffer : memory_->buffers) buffer.reset();

  for (const std::size_t device : route_.devices)
    memory_->buffers[device] = make_buffer(devices_[device]->context().get(), size);
  if (route_.host == Passage::copy) {
    staging_ = store_.pinned_by ? devices_[*store_.pinned_by]->context().make_pinned_staging(size)
                                : Context::make_plain_staging(size);
    host_ = staging_.get();
  }
  find_direct_address();
  memory_->capacity = size;
}

void Cell::find_direct_address() {
  if (route_.host == Passage::direct) host_ = Context::direct_address(find_buffer(buffer(route_.devices[0]))->storage);
}

// A buffer that is only a copy of what the producer wrote is filled again in each frame.
void Cell::spoil(std::size_t device) {
  if (route_.home ? route_.home == device : route_.host != Passage::copy) memory_->holds = nullptr;
}

bool Cell::exchange_buffer(Cell& other, std::size_t device) {
  if (memory_->capacity != other.memory_->capacity) return false;
  std::swap(memory_->buffers[device], other.memory_->buffers[device]);
  find_direct_address();
  other.find_direct_address();
  return true;
}

bool Cell::open(const Shape& shape) {
  reserve(shape);
  if (!route_.home && route_.host == Passage::map && !mapped_) {
    const std::size_t device = route_.devices[0];
    cl_int code = CL_SUCCESS;
    host_ = static_cast<std::byte*>(apiMapBuffer(devices_[device]->context().service_queue(), buffer(device), CL_TRUE,
                                                 CL_MAP_READ | CL_MAP_WRITE, memory_->capacity, 0, nullptr, nullptr,
                                                 &code));
    check_api(code);
    mapped_ = true;
  }
  const bool is_fresh = memory_->holds != &route_ || memory_->shape != shape;
  memory_->holds = &route_;
  shape_ = memory_->shape = shape;
  return is_fresh;
}

void Cell::map_for_reading(Commands& commands) {
  commands.enqueue([&](auto... order) {
    cl_int code = CL_SUCCESS;
    host_ = static_cast<std::byte*>(
        apiMapBuffer(commands.queue(), buffer(route_.devices[0]), CL_FALSE, CL_MAP_READ, bytes(), order..., &code));
    check_api(code);
  });
  mapped_ = true;
}

void Cell::end_read_map(Commands& commands) {
  if (!mapped_) return;
  commands.enqueue(
      [&](auto... order) { check_api(apiUnmapBuffer(commands.queue(), buffer(route_.devices[0]), order...)); });
  // NVIDIA runs this long before the commands that follow it, beside other components' kernels.
  commands.restart_timing();
  mapped_ = false;
}

}  // namespace sluice
