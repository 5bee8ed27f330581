#pragma once

#include "framework/api/buffers.hpp"
#include "framework/kernel/image_converter.hpp"
#include "framework/plan/storage.hpp"

namespace sluice {

/// A cell's memory on devices. The cells of a block all have the same.
struct DeviceMemory {
  std::vector<BufferHandle> buffers;  ///< By device
  std::size_t capacity = 0;
  const Route* holds = nullptr;  ///< Whose data is in it, as it was written
  Shape shape{};                 ///< And at which shape
};

/// The memory of one output in one pooled frame, on every side of its route. It only grows.
class Cell {
 public:
  Cell(const Route& route, const Store& store, const OpenDevices& devices,
       std::shared_ptr<DeviceMemory> shared = nullptr);

  /// Allocates ahead of the first frame.
  void reserve(const Shape& shape);
  /// For the producer, before it writes. Returns false if the cell still holds what was last written at this shape.
  bool open(const Shape& shape);

  const Shape& shape() const { return shape_; }
  std::size_t bytes() const { return shape_.count() * store_.element_bytes; }
  void* buffer(std::size_t device) const { return memory_->buffers[device].get(); }
  std::byte* host() const { return host_; }
  /// Where the route has an image. Its producer makes it.
  PortImage& image() { return image_; }

  /// For its sole reader, who is about to write into that device's buffer.
  void spoil(std::size_t device);
  /// Exchanges that device's buffer with the other cell's, if the two are of one size.
  bool exchange_buffer(Cell& other, std::size_t device);

  /// For an upload that has unmapped the buffer.
  void forget_map() { mapped_ = false; }
  void map_for_reading(Commands& commands);
  /// Before a device writes the cell again.
  void end_read_map(Commands& commands);

 private:
  void find_direct_address();

  const Route& route_;
  Store store_;
  const OpenDevices& devices_;
  Shape shape_;
  Context::Staging staging_;
  std::shared_ptr<DeviceMemory> memory_;
  PortImage image_;
  std::byte* host_ = nullptr;
  bool mapped_ = false;
};

}  // namespace sluice
