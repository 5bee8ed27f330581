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

/// It has one output, which takes the function's result and has the shape of its inputs.
class SLUICE_API FunctionComponent : public DeviceComponent {
 protected:
  /// In configure(), after bind(). An argument is what bind() has given that name, else the input of that name, else a
  /// size or an index. With several `entries`, each later one takes the result of the one before as its first argument,
  /// which is how a filter is made separable.
  void define_function(std::vector<Source> sources, const std::vector<std::string>& entries,
                       Border border = Border::clamp);

  /// Gives an argument a value, which is asked for in each frame.
  void bind(std::string name, std::function<Value()> value);
  template <class T>
  void bind(const Parameter<T>& parameter) {
    bind(parameter.declaration().name, [&parameter] { return detail::Convert<T>::write(*parameter); });
  }

  /// In each frame, before the function runs. The ports have their shapes, and may have no memory.
  virtual void check_frame() {}

 private:
  void run() final;
};

}  // namespace sluice
