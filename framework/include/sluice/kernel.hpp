#pragma once

#include <sluice/files.hpp>
#include <sluice/parameter.hpp>
#include <sluice/port.hpp>
#include <sluice/source.hpp>

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sluice {

class DeviceComponent;
namespace detail {
class KernelState;
}

/// The work-items of a launch, in one or two dimensions.
struct Range {
  int rank = 1;
  std::array<std::size_t, 2> size{1, 1};

  explicit Range(std::size_t count) : size{count, 1} {}
  Range(std::size_t width, std::size_t height) : rank(2), size{width, height} {}
  explicit Range(const Shape& shape) : rank(shape.rank), size{shape.width, shape.height} {}
};

/// An argument that is `local` memory.
struct Local {
  std::size_t bytes;
};

/// A launch exactly as OpenCL takes it, in one to three dimensions. With no `local` the driver chooses, unless the
/// kernel requires a size.
struct NDRange {
  std::vector<std::size_t> global{}, local{}, offset{};

  bool operator==(const NDRange&) const = default;
};

/// An argument that is a `sampler_t`.
struct Sampler {
  enum class Addressing { none, clamp_to_edge, clamp, repeat, mirrored_repeat };
  enum class Filter { nearest, linear };

  Addressing addressing = Addressing::clamp;
  Filter filter = Filter::nearest;
  bool normalized = false;  ///< Coordinates run from 0 to 1

  auto operator<=>(const Sampler&) const = default;
};

/// Device memory that a component keeps between frames, as scratch or state. Use it from start() on.
class SLUICE_API Buffer {
 public:
  explicit Buffer(DeviceComponent* owner) : owner_(owner) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  /// Holds zeros after growing, and keeps its contents otherwise. Allocates only past its largest size so far.
  void resize(std::size_t bytes);
  void clear();
  /// These two wait for the component's earlier launches. write() resizes.
  void write(std::span<const std::byte> bytes);
  void read(std::span<std::byte> bytes) const;

  std::size_t size() const { return size_; }
  void* buffer() const { return buffer_; }

 private:
  DeviceComponent* owner_;
  void* buffer_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

/// A kernel's argument. It points at a scalar's bytes, so it must not outlive them.
/// A number is converted to the kernel's type for it, and is an error if it does not fit. Integers of one size pass as
/// bits.
struct Argument {
  enum class Kind { buffer, scalar, local, sampler };
  Kind kind;
  std::size_t size;
  const void* value;
  std::optional<ScalarType> number{};

  Argument(const Port& port) : kind(Kind::buffer), size(sizeof(void*)), value(port.buffer()) {}
  Argument(const Buffer& buffer) : kind(Kind::buffer), size(sizeof(void*)), value(buffer.buffer()) {}
  Argument(Local local) : kind(Kind::local), size(local.bytes), value(nullptr) {}
  Argument(const Sampler& sampler) : kind(Kind::sampler), size(sizeof sampler), value(&sampler) {}
  Argument(const void* bytes, std::size_t count) : kind(Kind::scalar), size(count), value(bytes) {}
  template <class T>
  Argument(const Parameter<T>& parameter) : Argument(*parameter) {}
  template <class T, std::enable_if_t<std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>, int> = 0>
  Argument(const T& scalar) : Argument(&scalar, sizeof(T)) {
    if constexpr (std::is_arithmetic_v<T> && sizeof(T) <= 8) number = scalar_type_of<T>();
  }
};

/// A kernel that runs once for each point of a range and needs no bounds check. Sluice rounds the range up to whole
/// groups, tiles it to fit the system's `work`, and guards the kernel. One that asks for the range's size gets the
/// range as it is, in one launch.
/// It is built before the first frame, with FP_CONTRACT off and with the pixel types (rgb8 and its kin) defined.
class SLUICE_API Kernel {
 public:
  Kernel(DeviceComponent* owner, const Source& source, std::string name);
  /// For source that depends on types or parameters: call define() in configure(). Until then it is not built.
  explicit Kernel(DeviceComponent* owner) : Kernel(owner, true) {}
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel();

  /// The sources are joined in order.
  void define(std::vector<Source> sources, std::string name);
  /// The local size to use where the system gives none, cut down to what the device allows.
  void prefer_local(std::size_t x, std::size_t y = 1);

  /// Over the elements of the component's first output.
  template <class... Arguments>
  void launch(const Arguments&... arguments) {
    launch_over(first_output_range(), arguments...);
  }
  template <class... Arguments>
  void launch_over(Range range, const Arguments&... arguments) {
    const std::array<Argument, sizeof...(Arguments)> list{Argument(arguments)...};
    launch_list(range, list);
  }
  void launch_list(Range range, std::span<const Argument> arguments);

  /// The local size of launches of this rank. Known from start() on.
  std::array<std::size_t, 2> local_size(int rank = 1) const;

 protected:
  Kernel(DeviceComponent* owner, bool guarded);

 private:
  friend struct detail::Access;
  Range first_output_range() const;
  std::unique_ptr<detail::KernelState> state_;
};

/// A kernel with barriers or local memory. It is not guarded: every item of every group runs, those past the range's
/// end too. A range may still be tiled, and get_group_id() then counts over all tiles.
class SLUICE_API GroupKernel : public Kernel {
 public:
  GroupKernel(DeviceComponent* owner, const Source& source, std::string name);
  explicit GroupKernel(DeviceComponent* owner) : Kernel(owner, false) {}
};

/// A kernel that was written for a host program. It is built as it stands, with only `options`, and each launch is
/// exactly the one that is asked for, whatever the system's `work`.
class SLUICE_API LaunchedKernel {
 public:
  LaunchedKernel(DeviceComponent* owner, const Source& source, std::string name, std::string options = "");
  /// As for Kernel.
  explicit LaunchedKernel(DeviceComponent* owner);
  LaunchedKernel(const LaunchedKernel&) = delete;
  LaunchedKernel& operator=(const LaunchedKernel&) = delete;
  ~LaunchedKernel();

  /// `options` are clBuildProgram's, such as "-D TILE=16".
  void define(std::vector<Source> sources, std::string name, std::string options = "");

  /// Throws InputError for a range or an amount of local memory that the device cannot have.
  template <class... Arguments>
  void launch(const NDRange& range, const Arguments&... arguments) {
    const std::array<Argument, sizeof...(Arguments)> list{Argument(arguments)...};
    launch_list(range, list);
  }
  void launch_list(const NDRange& range, std::span<const Argument> arguments);

 private:
  std::unique_ptr<detail::KernelState> state_;
};

}  // namespace sluice
