#pragma once

#include <sluice/function.hpp>

#include "components/images/samples.hpp"

namespace sluice::images {

/// A function from the image `frame` to another, whose type is the same unless it is set.
class ImageFunction : public FunctionComponent {
 protected:
  /// The output's shape follows from that of the input, which has to be an image.
  void derive_size(std::function<Shape(const Shape&)> rule = std::identity());
  /// As define_function(), with samples.cl and the input's type as `Pixel`.
  void define_on_pixels(const std::vector<Source>& sources, const std::vector<std::string>& entries,
                        Border border = Border::clamp);
  template <class T>
  void bind_array(const std::string& name, const std::vector<T>& items) {
    bind_table(name, std::as_bytes(std::span(items)));
  }
  /// In check_frame(): true in the first frame, and whenever the input's size has changed.
  bool has_new_size() { return std::exchange(last_size_, frame.shape()) != frame.shape(); }

  InputPort frame{this, "frame"};
  OutputPort result{this, "frame", like(frame)};

 private:
  Shape last_size_;
};

}  // namespace sluice::images
