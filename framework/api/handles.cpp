#include "framework/api/handles.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "framework/api/slots.hpp"

namespace sluice {
namespace {

static_assert(sizeof(void*) == 8, "a handle is a 64-bit value outside the address space");

// The top 16 bits make a handle a non-canonical address. The rest is a Ticket, scrambled so that neither
// `buffer + offset` nor a likely scalar is another buffer.
constexpr int ticket_bits = 48;
constexpr std::uint64_t tag = 0x7FF5ULL << ticket_bits;
constexpr std::uint64_t ticket_mask = (1ULL << ticket_bits) - 1;
constexpr std::uint64_t scramble = 0x9E3779B97F4A7C15, unscramble = 0xF1DE83E19937733D;
static_assert(scramble * unscramble == 1);

struct ContextSlot {
  std::atomic<cl_context> raw = nullptr;  ///< For the search, which holds no mutex
  std::mutex mutex;
  std::shared_ptr<Context> context;
  std::weak_ptr<OpenContext::Registration> registration;
};

struct BufferSlot {
  std::atomic<std::uint64_t> uses = 0;  ///< How many buffers it has held, the present one too
  std::mutex mutex;
  std::shared_ptr<BufferRecord> record;
};

constexpr int slot_bits = Slots<BufferSlot>::number_bits;
constexpr std::uint64_t max_uses = (1ULL << (ticket_bits - slot_bits)) - 1;

/// Which slot a buffer has, and which of that slot's buffers it is, from 1.
struct Ticket {
  std::size_t slot;
  std::uint64_t use;
};

struct Tables {
  Slots<ContextSlot> contexts;
  Slots<BufferSlot> buffers;
  std::mutex sharing;  ///< Held while a caller's context is looked up and entered
};

// Never destroyed, because a driver may be gone by the time statics are.
Tables& tables() {
  static auto* const instance = new Tables;
  return *instance;
}

void* handle_for(const Ticket& ticket) {
  return reinterpret_cast<void*>(tag | ((ticket.use << slot_bits | ticket.slot) * scramble & ticket_mask));
}

/// Nothing if no buffer ever had this handle.
std::optional<Ticket> ticket_of(const void* handle) {
  if (!looks_like_buffer(handle)) return {};
  const std::uint64_t bits = reinterpret_cast<std::uint64_t>(handle) * unscramble & ticket_mask;
  const Ticket ticket{bits & ((1ULL << slot_bits) - 1), bits >> slot_bits};
  const Slots<BufferSlot>& buffers = tables().buffers;
  if (ticket.slot >= buffers.size() || ticket.use == 0 || ticket.use > buffers[ticket.slot].uses) return {};
  return ticket;
}

[[noreturn]] void refuse_buffer() {
  throw DriverError(CL_INVALID_MEM_OBJECT, "not a buffer from apiCreateBuffer, or one that was released");
}

/// Takes a live buffer out of the table.
std::shared_ptr<BufferRecord> remove_buffer(const void* handle) {
  const std::optional<Ticket> ticket = ticket_of(handle);
  if (!ticket) refuse_buffer();
  BufferSlot& slot = tables().buffers[ticket->slot];
  std::unique_lock lock(slot.mutex);
  if (slot.uses != ticket->use || !slot.record) refuse_buffer();
  std::shared_ptr<BufferRecord> record = std::exchange(slot.record, nullptr);
  lock.unlock();
  // A slot that has run out of tickets stays empty, so that no handle is given twice.
  if (ticket->use != max_uses) tables().buffers.give_back(ticket->slot);
  return record;
}

std::vector<const void*> buffers_of(const Context& context) {
  std::vector<const void*> handles;
  for (std::size_t number = 0; number < tables().buffers.size(); ++number) {
    BufferSlot& slot = tables().buffers[number];
    const std::lock_guard lock(slot.mutex);
    if (slot.record && slot.record->context.get() == &context) handles.push_back(handle_for({number, slot.uses}));
  }
  return handles;
}

void* add_record(std::shared_ptr<BufferRecord> record) {
  const std::size_t number = tables().buffers.take();
  BufferSlot& slot = tables().buffers[number];
  const std::lock_guard lock(slot.mutex);
  slot.record = std::move(record);
  return handle_for({number, ++slot.uses});
}

std::shared_ptr<OpenContext::Registration> registration_of(cl_context context) {
  for (std::size_t number = 0; number < tables().contexts.size(); ++number) {
    ContextSlot& slot = tables().contexts[number];
    const std::lock_guard lock(slot.mutex);
    if (slot.raw == context) return slot.registration.lock();
  }
  return nullptr;
}

}  // namespace

cl_mem BufferRecord::mem_object() {
  const std::lock_guard lock(mutex);
  if (!object) object = context->memory().mem_object(storage, size);
  return object.get();
}

/// A context's slot in the table.
class OpenContext::Registration {
 public:
  explicit Registration(std::shared_ptr<Context> opened)
      : context(std::move(opened)), number_(tables().contexts.take()) {}
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;

  ~Registration() {
    publish(nullptr);
    tables().contexts.give_back(number_);
    for (const void* handle : buffers_of(*context)) {
      try {
        release_buffer(handle);
      } catch (const Error&) {
        // The context's end takes it along.
      }
    }
    clFinish(context->service_queue());
  }

  /// `self` is this, or null to empty the slot.
  void publish(const std::shared_ptr<Registration>& self) const {
    ContextSlot& slot = tables().contexts[number_];
    const std::lock_guard lock(slot.mutex);
    slot.raw = self ? context->get() : nullptr;
    slot.context = self ? context : nullptr;
    slot.registration = self;
  }

  const std::shared_ptr<Context> context;

 private:
  std::size_t number_;
};

OpenContext::OpenContext(Device device, Mode mode, cl_context given) {
  std::unique_lock sharing(tables().sharing, std::defer_lock);
  if (given != nullptr) {
    sharing.lock();
    registration_ = registration_of(given);
  }
  if (!registration_) {
    registration_ = std::make_shared<Registration>(std::make_shared<Context>(std::move(device), mode, given));
    registration_->publish(registration_);
  } else if (const Context& open = **this; open.device().id != device.id || open.mode() != mode) {
    throw InputError(
        fmt::format("Sluice uses one device and one memory mode in a context, and has this one open on {} in {}",
                    open.info().name, mode_name(open.mode())));
  }
}

Context* OpenContext::operator->() const { return registration_->context.get(); }

std::shared_ptr<Context> find_context(cl_context context) {
  for (std::size_t number = 0; context != nullptr && number < tables().contexts.size(); ++number) {
    ContextSlot& slot = tables().contexts[number];
    if (slot.raw != context) continue;
    const std::lock_guard lock(slot.mutex);
    if (slot.raw == context) return slot.context;
  }
  throw DriverError(CL_INVALID_CONTEXT, "not a context that Sluice has open");
}

void* add_buffer(std::shared_ptr<Context> context, void* storage, std::size_t size) {
  auto record = std::make_shared<BufferRecord>();
  record->context = std::move(context);
  record->storage = storage;
  record->size = size;
  return add_record(std::move(record));
}

void* add_image(std::shared_ptr<Context> context, MemHandle object, const BufferRecord::Image& image) {
  auto record = std::make_shared<BufferRecord>();
  record->context = std::move(context);
  record->image = image;
  record->object = std::move(object);
  return add_record(std::move(record));
}

bool looks_like_buffer(const void* value) { return (reinterpret_cast<std::uint64_t>(value) & ~ticket_mask) == tag; }

bool was_buffer(const void* value) { return ticket_of(value).has_value(); }

std::shared_ptr<BufferRecord> find_buffer(const void* handle) {
  const std::optional<Ticket> ticket = ticket_of(handle);
  if (!ticket) refuse_buffer();
  BufferSlot& slot = tables().buffers[ticket->slot];
  const std::lock_guard lock(slot.mutex);
  if (slot.uses != ticket->use || !slot.record) refuse_buffer();
  return slot.record;
}

void release_buffer(const void* handle) {
  const std::shared_ptr<BufferRecord> removed = remove_buffer(handle);
  BufferRecord& record = *removed;
  record.object.reset();
  if (record.image) return;
  Memory& memory = record.context->memory();
  try {
    if (record.mapped != nullptr) memory.unmap({record.context->service_queue()}, record.storage, record.mapped);
  } catch (const Error&) {
    memory.release(record.storage);
    throw;
  }
  memory.release(record.storage);
}

}  // namespace sluice
