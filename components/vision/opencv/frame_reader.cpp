#include "components/vision/opencv/frame_reader.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>
#include <sluice/in_order.hpp>

#include "components/vision/frames/frame_files.hpp"
#include "components/vision/opencv/image_file.hpp"

namespace sluice::vision {
namespace {

namespace fs = std::filesystem;

class ImageReader : public FrameReader {
 public:
  ImageReader(std::vector<fs::path> paths, unsigned threads) : paths_(std::move(paths)), images_(threads) {}

  cv::Mat next() override {
    // The first is read alone. It shows how large the others may be, and `sluice plan` wants no more.
    while (next_ < paths_.size() && (images_.empty() || (image_bytes_ > 0 && images_.has_room(image_bytes_)))) {
      images_.add([path = paths_[next_++]] { return read_image(path); });
    }
    if (images_.empty()) return {};
    cv::Mat image = images_.take();
    image_bytes_ = std::max(image_bytes_, image.total() * image.elemSize());
    return image;
  }
  std::optional<std::uint64_t> count() const override { return paths_.size(); }
  std::span<const fs::path> files() const override { return paths_; }

 private:
  std::vector<fs::path> paths_;
  std::size_t next_ = 0;
  std::size_t image_bytes_ = 0;  ///< Of the largest so far
  InOrder<cv::Mat> images_;
};

cv::Size size_of(const cv::VideoCapture& capture) {
  return {cvRound(capture.get(cv::CAP_PROP_FRAME_WIDTH)), cvRound(capture.get(cv::CAP_PROP_FRAME_HEIGHT))};
}

class VideoReader : public FrameReader {
 public:
  VideoReader(fs::path path, Warn warn) : path_(std::move(path)), warn_(std::move(warn)) {
    // FFmpeg would take a relative name with a colon in it for a protocol.
    if (!capture_.open(fs::absolute(path_).string(), cv::CAP_FFMPEG)) refuse();
    // FFmpeg would also play a text file, as a picture of a terminal.
    if (capture_.get(cv::CAP_PROP_FOURCC) == cv::VideoWriter::fourcc('a', 'n', 's', 'i')) refuse();
    require_within_limit(size_of(capture_).width, size_of(capture_).height, path_);
  }

  cv::Mat next() override {
    if (capture_.read(frame_)) {
      ++frames_;
      return frame_;
    }
    if (frames_ == 0) refuse();
    // Some containers only let the count be estimated, so a shortfall is no proof of damage.
    if (const double announced = capture_.get(cv::CAP_PROP_FRAME_COUNT); frames_ + 1 < announced) {
      warn_(fmt::format("{} ends after {} of its {} frames; it may be cut short or damaged", path_.string(), frames_,
                        announced));
    }
    return {};
  }

 private:
  [[noreturn]] void refuse() const { refuse_file(path_, "it is damaged, or neither an image nor a video"); }

  fs::path path_;
  Warn warn_;
  cv::VideoCapture capture_;
  cv::Mat frame_;
  std::uint64_t frames_ = 0;
};

class DeviceReader : public FrameReader {
 public:
  DeviceReader(fs::path path, const CaptureMode& mode, Warn warn)
      : path_(std::move(path)), mode_(mode), warn_(std::move(warn)) {}

  cv::Mat next() override {
    if (!capture_.isOpened()) open();
    if (!capture_.read(frame_)) throw Error(fmt::format("the camera {} stopped giving frames", path_.string()));
    return frame_;
  }
  bool is_live() const override { return true; }

 private:
  void open() {
    if (!capture_.open(path_.string(), cv::CAP_V4L2)) {
      throw InputError(fmt::format("cannot open {}: it is in use, or no V4L2 camera", path_.string()));
    }
    if (!mode_.size.empty()) {
      capture_.set(cv::CAP_PROP_FRAME_WIDTH, mode_.size.width);
      capture_.set(cv::CAP_PROP_FRAME_HEIGHT, mode_.size.height);
      if (const cv::Size size = size_of(capture_); size != mode_.size) {
        warn_(fmt::format("{} gives {}x{}, which is scaled", path_.string(), size.width, size.height));
      }
    }
    if (mode_.fps > 0) {
      capture_.set(cv::CAP_PROP_FPS, mode_.fps);
      if (const double fps = capture_.get(cv::CAP_PROP_FPS); std::abs(fps - mode_.fps) > 0.5) {
        warn_(fmt::format("{} gives {:g} frames a second, not {:g}", path_.string(), fps, mode_.fps));
      }
    }
  }

  fs::path path_;
  CaptureMode mode_;
  Warn warn_;
  cv::VideoCapture capture_;
  cv::Mat frame_;
};

}  // namespace

std::unique_ptr<FrameReader> open_frames(const InputPath& source, const CaptureMode& mode, unsigned threads,
                                         const Warn& warn) {
  const fs::path path = source.path();
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && ::access(path.c_str(), R_OK) != 0) {
    refuse_file(path, std::generic_category().message(errno));
  }
  if (!fs::exists(status) && source.written.size() == 1 && std::isdigit(source.written[0]) != 0) {
    refuse_file(path, "there is no such file; a camera is named as in /dev/video" + source.written);
  }
  if (fs::is_character_file(status)) return std::make_unique<DeviceReader>(path, mode, warn);
  if (fs::is_regular_file(status) && std::ranges::count(kImageEndings, ending_of(path)) == 0 &&
      !cv::haveImageReader(path.string())) {
    return std::make_unique<VideoReader>(path, warn);
  }
  FrameFiles files = list_frame_files(source, kImageEndings);
  if (!files.note.empty()) warn(files.note);
  return std::make_unique<ImageReader>(std::move(files.paths), threads);
}

}  // namespace sluice::vision
