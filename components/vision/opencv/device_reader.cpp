#include <fmt/format.h>

#include <opencv2/videoio.hpp>

#include "components/vision/opencv/frame_reader.hpp"

namespace sluice::vision {
namespace {

class DeviceReader : public FrameReader {
 public:
  DeviceReader(std::filesystem::path path, ReadOptions options)
      : path_(std::move(path)), options_(std::move(options)) {}

  std::optional<Picture> next(const Canvas& /*canvas*/) override {
    if (!capture_.isOpened()) open();
    if (!capture_.read(frame_)) throw Error(fmt::format("the camera {} stopped giving frames", path_.string()));
    return Picture{frame_, true};
  }
  bool is_live() const override { return true; }
  bool takes_fps() const override { return true; }

 private:
  void open() {
    if (!capture_.open(path_.string(), cv::CAP_V4L2)) {
      throw InputError(fmt::format("cannot open {}: it is in use, or no V4L2 camera", path_.string()));
    }
    if (options_.format != nullptr) ask_for_format(*options_.format);
    if (!options_.size.empty()) ask_for_size();
    if (options_.fps > 0) {
      capture_.set(cv::CAP_PROP_FPS, options_.fps);
      if (const double fps = capture_.get(cv::CAP_PROP_FPS); std::abs(fps - options_.fps) > 0.5) {
        options_.warn(fmt::format("{} gives {:g} frames a second, not {:g}", path_.string(), fps, options_.fps));
      }
    }
  }

  void ask_for_format(const RawFormat& format) {
    const std::string_view letters = format.v4l2_code;
    const int code = cv::VideoWriter::fourcc(letters[0], letters[1], letters[2], letters[3]);
    capture_.set(cv::CAP_PROP_CONVERT_RGB, 0);
    capture_.set(cv::CAP_PROP_FOURCC, code);
    if (capture_.get(cv::CAP_PROP_FOURCC) != code)
      throw InputError(fmt::format("{} does not offer {}", path_.string(), format.name));
  }

  void ask_for_size() {
    capture_.set(cv::CAP_PROP_FRAME_WIDTH, options_.size.width);
    capture_.set(cv::CAP_PROP_FRAME_HEIGHT, options_.size.height);
    const cv::Size size(cvRound(capture_.get(cv::CAP_PROP_FRAME_WIDTH)),
                        cvRound(capture_.get(cv::CAP_PROP_FRAME_HEIGHT)));
    if (size == options_.size) return;
    const std::string found = fmt::format("{} gives {}x{}", path_.string(), size.width, size.height);
    if (options_.format != nullptr) throw InputError(found + ", and raw frames are not scaled");
    options_.warn(found + ", which is scaled");
  }

  std::filesystem::path path_;
  ReadOptions options_;
  cv::VideoCapture capture_;
  cv::Mat frame_;
};

}  // namespace

std::unique_ptr<FrameReader> open_device(const std::filesystem::path& path, const ReadOptions& options) {
  return std::make_unique<DeviceReader>(path, options);
}

}  // namespace sluice::vision
