#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "components/vision/ffmpeg/video_encoder.hpp"
#include "components/vision/frames/frame_files.hpp"
#include "components/vision/frames/numbered_path.hpp"
#include "components/vision/frames/requirements.hpp"
#include "components/vision/opencv/image_file.hpp"
#include "components/vision/opencv/image_writer.hpp"
#include "components/vision/opencv/module.hpp"
#include "libraries/support/frame_file.hpp"

namespace sluice::vision {
namespace {

class Logger : public HostComponent {
  enum class Kind { images, preview, video, raw, mjpeg };

  InputPort frame{this, "frame"};
  Parameter<OutputPath> path{this, "path", required,
                             "Numbered images, such as \"masks/%05d.png\", a video, a pipe or \"-\""};
  Parameter<double> fps{this, "fps", 30, "A video's frames a second", {0.01, 1000}};
  Parameter<unsigned> threads{this, "threads", 0, "Threads that encode images; 0 is one for each core", {0, 1024}};
  Parameter<std::string> format{this,
                                "format",
                                "auto",
                                "Frames that follow each other with nothing between",
                                {.choices = {"auto", "raw", "mjpeg"}}};
  Parameter<bool> replace{this, "replace", false, "One image, which each frame replaces"};
  Kind kind = Kind::images;
  NumberedPath images;
  std::unique_ptr<ImageWriter> writer;
  std::optional<ffmpeg::VideoEncoder> video;
  std::optional<FrameFile> stream;
  Shape first_shape;
  bool warned_of_size = false;
  cv::Mat converted, only_image;
  std::filesystem::path file;

  void configure() override {
    keep_finished_work();
    kind = choose_kind();
    if (replace && kind != Kind::preview) throw InputError("replace is for an image, and not for a video or a stream");
    if (kind != Kind::raw) require_fitting_pixels();
    if (kind != Kind::images && kind != Kind::preview) return;
    if (!can_write_image(path->written, channels())) {
      throw InputError(
          fmt::format("the ending of {} names no format for {}; use .png, .jpg, .tiff, .bmp or .webp, "
                      R"(or .mp4, .avi or .mkv for a video, or format = "raw" or "mjpeg" for a stream)",
                      path->written, frame.type().name()));
    }
    images = NumberedPath(path);
    if (kind == Kind::preview && images.is_numbered()) throw InputError("replace is for a path with no frame number");
    if (kind == Kind::preview) file = images.take(0);
    writer = std::make_unique<ImageWriter>(threads);
  }

  Kind choose_kind() const {
    const std::string ending = ending_of(path->written);
    if (*format != "auto") return *format == "raw" ? Kind::raw : Kind::mjpeg;
    if (ending == ".mjpeg" || ending == ".mjpg") return Kind::mjpeg;
    if (ffmpeg::VideoEncoder::handles(path->written)) return Kind::video;
    return replace ? Kind::preview : Kind::images;
  }

  void require_fitting_pixels() const {
    const bool is_deep = frame.type().scalar == scalar_type_of<gray16>();
    if ((!is_deep && frame.type().scalar != scalar_type_of<gray8>()) || channels() == 2 || channels() > 4) {
      frame.refuse_type("grey or colour pixels of 8 or 16 bits (raw_logger takes any type)");
    }
    const std::string ending = ending_of(path->written);
    if (is_deep &&
        (kind == Kind::mjpeg || (ending != ".png" && ending != ".tif" && ending != ".tiff" && ending != ".pnm"))) {
      throw InputError(fmt::format("{} cannot hold {}; use .png or .tiff", path->written, frame.type().name()));
    }
  }

  void start() override {
    if (kind == Kind::raw || kind == Kind::mjpeg) stream.emplace(path->path());
  }

  void run() override {
    require_image(frame);
    if (!first_shape.known()) first_shape = frame.shape();
    if (kind == Kind::video) return add_to_video();
    if (kind == Kind::preview) return write_file(file, encode_image(file, blue_first()));
    if (stream) return add_to_stream();
    file = images.take(frame_info().index);
    if (images.is_numbered()) return writer->write(frame_info().index, file, blue_first_copy());
    only_image = blue_first_copy();
  }

  void finish() override {
    if (video) video->commit();
    if (stream) stream->commit();
    if (writer) writer->finish();
    if (!only_image.empty()) write_file(file, encode_image(file, only_image));
    if (const std::string note = images.note_on_stale_files(); !note.empty()) warn(note);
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

  void add_to_stream() {
    if (kind == Kind::mjpeg) {
      stream->write(encode_image("frame.jpg", blue_first()));
    } else if (frame.shape() == first_shape) {
      stream->write(frame.bytes());
    } else {
      throw InputError(fmt::format("it is {} after {}, which a reader of raw frames cannot tell; resize it",
                                   frame.shape().name(), first_shape.name()));
    }
    stream->end_frame();
  }

  /// Codecs take even sides only, so an odd one gains a copy of its last row or column.
  void add_to_video() {
    cv::Mat image = blue_first(), scaled, even;
    if (channels() != 3) cv::cvtColor(image, image, channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_BGRA2BGR);
    if (frame.shape() != first_shape && !std::exchange(warned_of_size, true)) {
      warn(fmt::format("frames differ in size, and are scaled to the first in {}", path->written));
    }
    cv::resize(image, scaled, {static_cast<int>(first_shape.width), static_cast<int>(first_shape.height)}, 0, 0,
               cv::INTER_AREA);
    cv::copyMakeBorder(scaled, even, 0, scaled.rows % 2, 0, scaled.cols % 2, cv::BORDER_REPLICATE);
    if (!video) video.emplace(path->path(), even.cols, even.rows, fps);
    video->write(even.data);
  }
};

}  // namespace

void add_logger(Registry& registry) { registry.add<Logger>("logger", "Writes frames as images, a video or a stream"); }

}  // namespace sluice::vision
