#include <fmt/format.h>

#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "components/images/lens.hpp"
#include "remap_cl.hpp"

namespace sluice::images {
namespace {

class Remap : public ImageFunction {
  Input<float> map_x{this, "map_x"}, map_y{this, "map_y"};
  Parameter<std::string> method{this, "method", "linear", "How pixels are mixed", {.choices = {"linear", "nearest"}}};

  void configure() override {
    derive_shape(result, map_x, [this](const Shape&) { return require_equal_images(map_x, map_y); });
    if (frame.shape().known()) require_image(frame);
    define_on_pixels({remap_cl}, {"remap_" + *method});
  }

  void check_frame() override { require_image(frame); }
};

class Undistort : public ImageFunction {
  Parameter<InputPath> path{this, "calibration", required, "A camera's calibration, as OpenCV or ROS saves it"};
  calibration::Camera camera_;

  void configure() override {
    camera_ = calibration::read_camera(path->path());
    if (camera_.may_be_fisheye) {
      warn(path->path().string() +
           " has four coefficients and no distortion_model, so it is taken as plumb_bob; a fisheye's is equidistant");
    }
    derive_size([this](const Shape& size) {
      if (!camera_.size.known() || camera_.size == size) return size;
      throw InputError(fmt::format("{} is for frames of {}, and {} gives {}", path->path().string(),
                                   camera_.size.name(), frame.producer(), size.name()));
    });
    bind_table("places");
    define_on_pixels({remap_cl}, {"undistort"});
  }

  void check_frame() override {
    if (has_new_size()) bind_array("places", distorted_places(camera_, frame.shape()));
  }
};

}  // namespace

void add_remap(Registry& registry) {
  registry.add<Remap>("remap", "Takes each pixel from the place that two maps give");
  registry.add<Undistort>("undistort", "Takes out a lens's distortion, and rectifies");
}

}  // namespace sluice::images
