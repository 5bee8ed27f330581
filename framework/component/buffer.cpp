#include <fmt/format.h>

#include "framework/api/buffers.hpp"
#include "framework/component/state.hpp"

namespace sluice {
namespace {

Commands& commands_of(const Component& owner) {
  Commands& commands = state_of(owner).frame.commands;
  if (commands.queue() == nullptr) throw Error("a Buffer is usable from start() on");
  return commands;
}

void transfer(Commands& commands, void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  commands.enqueue(
      [&](auto... order) { check_api(apiTransferBuffer(commands.queue(), to, from, bytes, CL_TRUE, order...)); });
  commands.finish();
}

}  // namespace

Buffer::~Buffer() {
  if (buffer_ != nullptr) apiReleaseBuffer(buffer_);
}

void Buffer::resize(std::size_t bytes) {
  Commands& commands = commands_of(*owner_);
  if (bytes > capacity_) {
    BufferHandle grown = make_buffer(state_of(*owner_).wiring.context->get(), bytes);
    const BufferHandle outgrown(buffer_);
    buffer_ = grown.release();
    capacity_ = bytes;
  }
  if (bytes > size_) commands.clear(buffer_, bytes);
  size_ = bytes;
}

void Buffer::clear() { commands_of(*owner_).clear(buffer_, size_); }

void Buffer::write(std::span<const std::byte> bytes) {
  resize(bytes.size());
  transfer(commands_of(*owner_), buffer_, bytes.data(), bytes.size());
}

void Buffer::read(std::span<std::byte> bytes) const {
  if (bytes.size() > size_) throw Error(fmt::format("cannot read {} bytes from a Buffer of {}", bytes.size(), size_));
  transfer(commands_of(*owner_), bytes.data(), buffer_, bytes.size());
}

}  // namespace sluice
