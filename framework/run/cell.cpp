#include "framework/run/cell.hpp"

#include <utility>

namespace sluice {

void Cell::reserve(const Shape& shape) {
  const std::size_t size = std::max(shape.count(), std::size_t{1}) * store_.element_bytes;
  if (size <= capacity_ || !route_.has_buffer) return;
  capacity_ = 0;
  shape_ = {};
  mapped_ = false;
  staging_.reset();
  image_ = {};
  for (BufferHandle& buffer : buffers_) buffer.reset();

  for (const std::size_t device : route_.devices)
    buffers_[device] = make_buffer(devices_[device]->context().get(), size);
  if (route_.host == Passage::copy) {
    staging_ = store_.pinned_by ? devices_[*store_.pinned_by]->context().make_pinned_staging(size)
                                : Context::make_plain_staging(size);
    host_ = staging_.get();
  }
  find_direct_address();
  capacity_ = size;
}

void Cell::find_direct_address() {
  if (route_.host == Passage::direct) host_ = Context::direct_address(find_buffer(buffer(route_.devices[0]))->storage);
}

// A buffer that is only a copy of what the producer wrote is filled again in each frame.
void Cell::spoil(std::size_t device) { spoiled_ = route_.home ? route_.home == device : route_.host != Passage::copy; }

bool Cell::exchange_buffer(Cell& other, std::size_t device) {
  if (capacity_ != other.capacity_) return false;
  std::swap(buffers_[device], other.buffers_[device]);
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
                                                 CL_MAP_READ | CL_MAP_WRITE, capacity_, 0, nullptr, nullptr, &code));
    check_api(code);
    mapped_ = true;
  }
  const bool was_spoiled = std::exchange(spoiled_, false);
  return std::exchange(shape_, shape) != shape || was_spoiled;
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
