#include "framework/run/cell_binding.hpp"

#include <fmt/format.h>

namespace sluice {

void CellBinding::attach_input(Port& port, Cell& cell, Reading reading, Commands& commands) {
  cell_ = &cell;
  is_claimable_ = reading.is_sole_reader && !converter_;
  bind_input(port, *this, cell.shape());
  if (!converter_ || !device_ || (reading.is_constant && image_ != nullptr)) return;
  if (reading.takes_own_image) {
    image_ = &cell.image();
    return;
  }
  PortImage& image = converter_->can_share(cell.shape()) ? sharing_[&cell] : copy_;
  converter_->fit(image, cell.shape(), cell.buffer(*device_));
  converter_->to_image(commands, cell.buffer(*device_), image);
  image_ = &image;
}

void CellBinding::attach_output(Port& port, Cell& cell) {
  cell_ = &cell;
  touched = false;
  bind_output(port, *this);
}

void CellBinding::finish_output(const Port& port, Commands& commands) {
  touch(port);
  if (converter_ && device_ && cell_->buffer(*device_) != nullptr)
    converter_->to_buffer(commands, cell_->image(), cell_->buffer(*device_));
}

void CellBinding::touch(const Port& port) {
  if (touched || !writes_) return;
  if (!port.shape().known()) throw Error(fmt::format("the output '{}' has no shape; resize() it", port.name()));
  fresh_ = cell_->open(port.shape());
  touched = true;
  if (!converter_ || !device_) return;
  converter_->fit(cell_->image(), port.shape(), cell_->buffer(*device_));
  image_ = &cell_->image();
}

void* CellBinding::buffer(const Port& port) {
  if (!device_) throw Error(fmt::format("a host component has no buffer for '{}'; use its data()", port.name()));
  touch(port);
  return converter_ ? image_->handle.get() : cell_->buffer(*device_);
}

std::byte* CellBinding::host(const Port& port) {
  if (device_)
    throw Error(fmt::format("a device component cannot read '{}' on the host; pass it to a kernel", port.name()));
  touch(port);
  return cell_->host();
}

bool CellBinding::is_fresh(const Port& port) {
  touch(port);
  return fresh_;
}

bool CellBinding::claim() {
  if (!is_claimable_ || !device_) return false;
  cell_->spoil(*device_);
  return true;
}

bool CellBinding::take_over(const Port& output, Binding& input) {
  touch(output);
  auto& from = static_cast<CellBinding&>(input);
  if (converter_ || !device_ || !from.is_claimable_ || !cell_->exchange_buffer(*from.cell_, *device_)) return false;
  return from.claim();
}

}  // namespace sluice
