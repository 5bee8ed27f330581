#include <fmt/format.h>

#include <opencv2/imgproc.hpp>
#include <utility>

#include "components/vision/frames/pacer.hpp"
#include "components/vision/opencv/frame_reader.hpp"
#include "components/vision/opencv/module.hpp"

namespace sluice::vision {
namespace {

class Camera : public HostComponent {
  OutputPort frame{this, "frame", element_type_of<rgb8>};
  Parameter<InputPath> source{this, "source", required, "Images, a video, a V4L2 device, a pipe, \"-\" or a URL"};
  Parameter<int> width{this, "width", 0, "Pixels to capture or scale to; 0 keeps the source's", {0, Shape::max_side}};
  Parameter<int> height{this, "height", 0, "Likewise", {0, Shape::max_side}};
  Parameter<double> fps{this, "fps", 0, "Frames a second; 0 is as fast as they come or are taken", {.min = 0}};
  Parameter<unsigned> threads{this, "threads", 0, "Threads that decode; 0 is one for each core", {0, 1024}};
  Parameter<std::string> format{this,
                                "format",
                                "auto",
                                "The layout of raw frames, which are handed on as they are",
                                {.choices = RawFormat::names()}};
  Parameter<std::string> on_damage{
      this, "on_damage", "fail", "What a frame that cannot be read does", {.choices = {"fail", "skip"}}};
  std::atomic<bool> cancelled = false;
  const RawFormat* raw = nullptr;
  std::unique_ptr<FrameReader> reader;
  std::optional<Picture> first;
  cv::Mat unscaled, scaled;
  Pacer pacer;

  void configure() override {
    if ((width == 0) != (height == 0)) throw InputError("give both width and height, or neither");
    raw = RawFormat::named(*format);
    if (raw != nullptr) frame.set_type(raw->element_type());
    if (raw != nullptr || width > 0) frame.resize(shape_for({}));
    reader = open_frames(
        source,
        {{width, height}, fps, raw, threads, *on_damage == "skip", &cancelled, [this](const std::string& message) {
           warn(message);
         }});
    if (const auto count = reader->count()) declare_frames(*count);
    declare_input_files(reader->files());
    if (reader->is_live()) return declare_live();
    declare_paced(fps);
    if (raw != nullptr) return;
    first = reader->next([](cv::Size size) { return cv::Mat(size, CV_8UC3); });
    if (first && !first->pixels.empty()) frame.resize(shape_for(first->pixels.size()));
  }

  void run() override {
    const std::optional<Picture> picture =
        first ? std::exchange(first, std::nullopt) : reader->next([this](cv::Size size) { return canvas_for(size); });
    if (!picture || !pacer.wait(reader->takes_fps() ? 0 : *fps)) return end_stream();
    if (picture->pixels.empty()) return skip_frame();
    if (picture->timestamp_ns) stamp(*picture->timestamp_ns);
    frame.resize(shape_for(picture->pixels.size()));
    if (picture->pixels.data == as_mat(frame).data) return;
    raw != nullptr ? copy_raw(picture->pixels) : convert(*picture);
  }

  void interrupt() override {
    cancelled = true;
    pacer.cancel();
  }

  Shape shape_for(cv::Size size) const {
    if (raw != nullptr) return raw->shape_for(width, height);
    return width > 0 ? Shape::image(*width, *height) : Shape::image(size.width, size.height);
  }

  cv::Mat canvas_for(cv::Size size) {
    if (raw == nullptr && width > 0 && size != cv::Size(width, height)) {
      unscaled.create(size, CV_8UC3);
      return unscaled;
    }
    frame.resize(shape_for(size));
    return as_mat(frame);
  }

  void copy_raw(const cv::Mat& pixels) const {
    const std::size_t bytes = pixels.total() * pixels.elemSize();
    if (bytes != frame.size_in_bytes())
      throw InputError(
          fmt::format("a frame came with {} bytes, and {} at that size has {}", bytes, *format, frame.size_in_bytes()));
    std::memcpy(frame.bytes().data(), pixels.data, bytes);
  }

  void convert(const Picture& picture) {
    cv::Mat image = picture.pixels, out = as_mat(frame);
    if (image.size() != out.size()) {
      cv::resize(image, scaled, out.size(), 0, 0,
                 out.total() < image.total() ? cv::INTER_AREA : cv::INTER_LINEAR_EXACT);
      image = scaled;
    }
    picture.is_blue_first ? cv::cvtColor(image, out, cv::COLOR_BGR2RGB) : image.copyTo(out);
  }
};

}  // namespace

void add_camera(Registry& registry) {
  registry.add<Camera>("camera", "Reads images, a video, a stream or a V4L2 camera");
}

}  // namespace sluice::vision
