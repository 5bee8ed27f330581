#include <opencv2/imgproc.hpp>
#include <utility>

#include "components/vision/frames/pacer.hpp"
#include "components/vision/opencv/frame_reader.hpp"
#include "components/vision/opencv/module.hpp"

namespace sluice::vision {
namespace {

class Camera : public HostComponent {
  Output<rgb8> frame{this, "frame"};
  Parameter<InputPath> source{this, "source", required, "An image, a folder or glob of them, a video or a V4L2 device"};
  Parameter<int> width{this, "width", 0, "Pixels to capture or scale to; 0 keeps the source's", {0, Shape::max_side}};
  Parameter<int> height{this, "height", 0, "Likewise", {0, Shape::max_side}};
  Parameter<double> fps{this, "fps", 0, "Frames a second; 0 is as fast as they come or are taken", {.min = 0}};
  Parameter<unsigned> threads{this, "threads", 0, "Threads that decode image files; 0 is one for each core", {0, 1024}};
  std::unique_ptr<FrameReader> reader;
  cv::Mat first, scaled;
  Pacer pacer;

  void configure() override {
    if ((width == 0) != (height == 0)) throw InputError("give both width and height, or neither");
    reader =
        open_frames(source, {{width, height}, fps}, threads, [this](const std::string& message) { warn(message); });
    if (const auto count = reader->count()) declare_frames(*count);
    declare_input_files(reader->files());
    if (!reader->is_live()) first = reader->next();
    if (width > 0 || !first.empty()) frame.resize(shape_for(first));
  }

  void run() override {
    cv::Mat image = first.empty() ? reader->next() : std::exchange(first, cv::Mat());
    if (image.empty() || !pacer.wait(reader->is_live() ? 0 : *fps)) return end_stream();
    frame.resize(shape_for(image));
    cv::Mat out = as_mat(frame);
    if (image.size() != out.size()) {
      cv::resize(image, scaled, out.size(), 0, 0,
                 out.total() < image.total() ? cv::INTER_AREA : cv::INTER_LINEAR_EXACT);
      image = scaled;
    }
    cv::cvtColor(image, out, cv::COLOR_BGR2RGB);
  }

  void interrupt() override { pacer.cancel(); }

  Shape shape_for(const cv::Mat& image) const {
    return width > 0 ? Shape::image(*width, *height) : Shape::image(image.cols, image.rows);
  }
};

}  // namespace

void add_camera(Registry& registry) { registry.add<Camera>("camera", "Reads images, a video or a V4L2 camera"); }

}  // namespace sluice::vision
