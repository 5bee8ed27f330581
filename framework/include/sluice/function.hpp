// A component whose work is a function from a pixel to a pixel, so that Sluice can fuse it with its neighbours.
#pragma once

#include <sluice/component.hpp>

namespace sluice {

/// What a neighbourhood holds outside the frame.
enum class Border {
  clamp,   ///< The nearest pixel
  mirror,  ///< The frame again, mirrored about its last pixel
  zero
};

/// Each output takes a function's result. They have one shape, which the inputs that are read by pixel have too.
class SLUICE_API FunctionComponent : public DeviceComponent {
 protected:
  /// In configure(), after bind(). An argument is what bind() has given that name, else the input of that name, else a
  /// size or an index. With several `entries`, each later one takes the result of the one before as its first argument,
  /// which is how a filter is made separable.
  void define_function(std::vector<Source> sources, const std::vector<std::string>& entries,
                       Border border = Border::clamp);
  /// The same for several outputs, with the entries of each.
  void define_functions(std::vector<Source> sources, const std::vector<std::vector<std::string>>& entries,
                        Border border = Border::clamp);

  /// These three come before define_function(), and stand before its sources. With them the sources need no macros for
  /// their types and sizes, about which Sluice would have to ask the compiler.
  void define_constant(const std::string& name, std::int64_t value);
  void define_scalar(const std::string& name, ScalarType type);
  /// A struct whose channels are the array `c`.
  void define_pixel(const std::string& name, ElementType type);

  /// Gives an argument a value, which is asked for in each frame.
  void bind(std::string name, std::function<Value()> value);
  template <class T>
  void bind(const Parameter<T>& parameter) {
    bind(parameter.declaration().name, [&parameter] { return detail::Convert<T>::write(*parameter); });
  }

  /// Gives a `global const` pointer an array that the host has worked out. The first call for a name comes before
  /// define_function(), and may give nothing. check_frame() replaces the array, at the cost of an upload.
  void bind_table(const std::string& name, std::span<const std::byte> bytes = {});

  /// In each frame, before the function runs. The ports have their shapes, and may have no memory.
  virtual void check_frame() {}

 private:
  void run() final;
};

}  // namespace sluice
