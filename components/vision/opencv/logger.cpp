#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "components/vision/frames/frame_files.hpp"
#include "components/vision/frames/numbered_path.hpp"
#include "components/vision/frames/requirements.hpp"
#include "components/vision/opencv/image_file.hpp"
#include "components/vision/opencv/image_writer.hpp"
#include "components/vision/opencv/module.hpp"
#include "components/vision/opencv/video_writer.hpp"

namespace sluice::vision {
namespace {

class Logger : public HostComponent {
  InputPort frame{this, "frame"};
  Parameter<OutputPath> path{this, "path", required, "Numbered images, such as \"masks/%05d.png\", or a video"};
  Parameter<double> fps{this, "fps", 30, "A video's frames a second", {0.01, 1000}};
  Parameter<unsigned> threads{this, "threads", 0, "Threads that encode images; 0 is one for each core", {0, 1024}};
  NumberedPath images;
  std::unique_ptr<ImageWriter> writer;
  std::unique_ptr<VideoWriter> video;
  bool is_video = false, warned_of_size = false;
  cv::Mat converted, only_image;
  std::filesystem::path file;

  void configure() override {
    const bool is_deep = frame.type().scalar == scalar_type_of<gray16>();
    if ((!is_deep && frame.type().scalar != scalar_type_of<gray8>()) || channels() == 2 || channels() > 4) {
      frame.refuse_type("grey or colour pixels of 8 or 16 bits (raw_logger takes any type)");
    }
    const std::string ending = ending_of(path->written);
    if (is_deep && ending != ".png" && ending != ".tif" && ending != ".tiff" && ending != ".pnm") {
      throw InputError(fmt::format("{} cannot hold {}; use .png or .tiff", path->written, frame.type().name()));
    }
    is_video = VideoWriter::handles(path->written);
    if (is_video) return;
    if (!can_write_image(path->written, channels())) {
      throw InputError(
          fmt::format("the ending of {} names no format for {}; use .png, .jpg, .tiff, .bmp or .webp, "
                      "or .mp4, .avi or .mkv for a video",
                      path->written, frame.type().name()));
    }
    images = NumberedPath(path);
    writer = std::make_unique<ImageWriter>(threads);
  }

  void run() override {
    require_image(frame);
    if (is_video) return add_to_video();
    file = images.take(frame_info().index);
    if (images.is_numbered()) return writer->write(frame_info().index, file, blue_first_copy());
    only_image = blue_first_copy();
  }

  void finish() override {
    if (video) video->commit();
    if (writer) writer->finish();
    if (!only_image.empty()) write_file(file, encode_image(file, only_image));
  }

  int channels() const { return frame.type().channels; }

  cv::Mat blue_first() {
    if (channels() == 1 || frame.type().order == ChannelOrder::bgr) return as_mat(frame);
    cv::cvtColor(as_mat(frame), converted, channels() == 3 ? cv::COLOR_RGB2BGR : cv::COLOR_RGBA2BGRA);
    return converted;
  }

  cv::Mat blue_first_copy() {
    const cv::Mat image = blue_first();
    return converted.empty() ? image.clone() : std::exchange(converted, cv::Mat());
  }

  void add_to_video() {
    cv::Mat image = blue_first();
    if (channels() != 3) cv::cvtColor(image, image, channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_BGRA2BGR);
    if (!video) video = std::make_unique<VideoWriter>(path->path(), image.size(), fps);
    if (image.size() != video->size() && !std::exchange(warned_of_size, true)) {
      warn(fmt::format("frames differ in size, and are scaled to the first in {}", path->written));
    }
    video->write(image);
  }
};

}  // namespace

void add_logger(Registry& registry) { registry.add<Logger>("logger", "Writes frames as numbered images or a video"); }

}  // namespace sluice::vision
