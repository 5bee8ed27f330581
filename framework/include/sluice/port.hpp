#pragma once

#include <sluice/opencl.h>

#include <sluice/types.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace sluice {

class Component;
namespace detail {
struct Access;
class Binding;
}  // namespace detail

/// What inputs and outputs share. Data and buffers are valid during one run() only.
class SLUICE_API Port {
 public:
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;
  virtual ~Port() = default;

  const std::string& name() const { return name_; }
  /// Known from configure() on.
  const ElementType& type() const;
  /// In run(), this frame's shape. In configure(), the shape to expect, if that is known.
  const Shape& shape() const { return shape_; }
  std::size_t width() const { return shape_.width; }
  std::size_t height() const { return shape_.height; }
  std::size_t count() const { return shape_.count(); }
  std::size_t size_in_bytes() const { return count() * type().bytes(); }
  /// For a device component: the buffer, as <sluice/api.h> takes it.
  void* buffer() const;
  /// The same memory for other OpenCL code, in every mode and with no copy. It is an image if use_image() said so.
  cl_mem mem() const;

 protected:
  Port(std::string name, std::optional<ElementType> type) : name_(std::move(name)), type_(type) {}
  std::byte* host_data() const { return host_ != nullptr ? host_ : bind_host(); }

 private:
  friend struct detail::Access;
  friend class OutputPort;
  std::byte* bind_host() const;

  std::string name_;
  std::optional<ElementType> type_;
  Shape shape_;
  detail::Binding* binding_ = nullptr;
  mutable std::byte* host_ = nullptr;
};

/// How kernels see a port as an `image2d_t`. Its channels are the port's, in their order in memory; three get a fourth.
struct ImageUse {
  bool normalized = false;  ///< Its integers are for read_imagef and write_imagef

  bool operator==(const ImageUse&) const = default;
};

enum class Presence { required, optional };

/// An input of a type given at run time, or of any type, to be looked at in configure().
class SLUICE_API InputPort : public Port {
 public:
  InputPort(Component* owner, std::string name, std::optional<ElementType> type = {},
            Presence presence = Presence::required);

  /// False only for an optional input.
  bool connected() const { return !producer_.empty(); }
  /// "component.port".
  const std::string& producer() const { return producer_; }
  /// Whether the producer is a `constant = true` source.
  bool is_constant() const { return constant_; }
  /// Throws an InputError that names both ends and both types. `wanted` reads like "rgb8 or bgr8".
  [[noreturn]] void refuse_type(const std::string& wanted) const;

  /// For a host component.
  std::span<const std::byte> bytes() const { return {host_data(), size_in_bytes()}; }

 private:
  friend struct detail::Access;
  Component* owner_;
  Presence presence_;
  std::string producer_;
  bool constant_ = false;
};

/// Gives an output the shape of an input, and its type too if it has none.
struct Like {
  const InputPort* input = nullptr;
};
inline Like like(const InputPort& input) { return {&input}; }

/// An output. Unless it is resized it has the shape of its Like, else of the first input, else of the batch of rows.
/// Its memory comes from a pool, and holds an earlier frame's bytes until they are written.
class SLUICE_API OutputPort : public Port {
 public:
  OutputPort(Component* owner, std::string name, Like like = {});
  OutputPort(Component* owner, std::string name, ElementType type, Like like = {});

  /// In declare() or configure().
  void set_type(ElementType type) { type_ = type; }
  /// In configure(), sets the shape that every frame starts with. In run(), before the data is touched, this frame's.
  void resize(Shape shape);
  /// False if this memory held this port at this shape before, and still holds what was written then.
  bool is_fresh() const;

  /// For a host component.
  std::span<std::byte> bytes() const { return {host_data(), size_in_bytes()}; }

 private:
  friend struct detail::Access;
  Like like_;
  Shape fixed_shape_;
};

template <class T>
class Input : public InputPort {
 public:
  Input(Component* owner, std::string name, Presence presence = Presence::required)
      : InputPort(owner, std::move(name), element_type_of<T>, presence) {}

  const T* data() const { return reinterpret_cast<const T*>(host_data()); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + count(); }
  const T& operator[](std::size_t index) const { return data()[index]; }
  const T& at(std::size_t x, std::size_t y) const { return data()[y * width() + x]; }
};

template <class T>
class Output : public OutputPort {
 public:
  Output(Component* owner, std::string name, Like like = {})
      : OutputPort(owner, std::move(name), element_type_of<T>, like) {}

  T* data() const { return reinterpret_cast<T*>(host_data()); }
  T* begin() const { return data(); }
  T* end() const { return data() + count(); }
  T& operator[](std::size_t index) const { return data()[index]; }
  T& at(std::size_t x, std::size_t y) const { return data()[y * width() + x]; }
};

/// A few words in which a device component's kernels report trouble. It is no port of the system. The words are zero
/// when run() starts, and `check` sees them on the host before any host component downstream sees the frame.
/// `check` runs on a thread of its own, and throws to fail the run. Make one no later than configure().
class SLUICE_API Status : public OutputPort {
 public:
  using Check = std::function<void(std::span<const std::uint32_t> words, const FrameInfo& frame)>;
  Status(Component* owner, std::size_t words, Check check);

 private:
  friend struct detail::Access;
  Check check_;
};

}  // namespace sluice
