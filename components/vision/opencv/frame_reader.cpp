#include "components/vision/opencv/frame_reader.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <opencv2/imgcodecs.hpp>
#include <sluice/in_order.hpp>

#include "components/vision/ffmpeg/byte_stream.hpp"
#include "components/vision/frames/frame_files.hpp"
#include "components/vision/opencv/image_file.hpp"

namespace sluice::vision {
namespace {

namespace fs = std::filesystem;

class ImageReader : public FrameReader {
 public:
  ImageReader(std::vector<fs::path> paths, const ReadOptions& options)
      : paths_(std::move(paths)), options_(options), images_(options.threads) {}

  std::optional<Picture> next(const Canvas& /*canvas*/) override {
    // The first is read alone. It shows how large the others may be, and `sluice plan` wants no more.
    while (next_ < paths_.size() && (images_.empty() || (image_bytes_ > 0 && images_.has_room(image_bytes_)))) {
      images_.add([path = paths_[next_++]] { return read_image(path); });
    }
    if (images_.empty()) return {};
    try {
      const cv::Mat image = images_.take();
      image_bytes_ = std::max(image_bytes_, image.total() * image.elemSize());
      return Picture{image, true};
    } catch (const InputError& error) {
      const bool none_was_good = image_bytes_ == 0 && next_ == paths_.size();
      if (!options_.skips_damage || none_was_good) throw;
      options_.warn(fmt::format("{}; it is skipped", error.what()));
      return Picture{};
    }
  }
  std::optional<std::uint64_t> count() const override { return paths_.size(); }
  std::span<const fs::path> files() const override { return paths_; }

 private:
  std::vector<fs::path> paths_;
  ReadOptions options_;
  std::size_t next_ = 0;
  std::size_t image_bytes_ = 0;  ///< Of the largest so far
  InOrder<cv::Mat> images_;
};

bool ends_in(const fs::path& path, std::initializer_list<std::string_view> endings) {
  return std::ranges::count(endings, ending_of(path)) != 0;
}

/// Motion JPEG and animations begin as an image does.
bool is_video_file(const fs::path& path) {
  if (ends_in(path, {".mjpeg", ".mjpg", ".gif"}) || is_animated_png(path)) return true;
  return std::ranges::count(kImageEndings, ending_of(path)) == 0 && !cv::haveImageReader(path.string());
}

void require_raw_file(const fs::path& path, const fs::file_status& status) {
  if (!fs::is_regular_file(status)) refuse_file(path, "raw frames come from one file, a pipe, a URL or a device");
  const bool is_encoded =
      std::ranges::count(kImageEndings, ending_of(path)) != 0 ||
      ends_in(path, {".avi", ".h264", ".mjpeg", ".mkv", ".mov", ".mp4", ".npy", ".ts", ".webm", ".y4m"});
  if (is_encoded) refuse_file(path, "it is encoded, and `format` is for raw frames; leave that out");
}

}  // namespace

std::unique_ptr<FrameReader> open_frames(const InputPath& source, const ReadOptions& options) {
  const auto open_stream = options.format != nullptr ? open_raw_frames : open_video;
  if (source.written == "-" || ffmpeg::is_url(source.written)) return open_stream(source.written, true, options);

  const fs::path path = source.path();
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && ::access(path.c_str(), R_OK) != 0) {
    refuse_file(path, std::generic_category().message(errno));
  }
  if (!fs::exists(status) && source.written.size() == 1 && std::isdigit(source.written[0]) != 0) {
    refuse_file(path, "there is no such file; a camera is named as in /dev/video" + source.written);
  }
  if (fs::is_character_file(status)) return open_device(path, options);
  if (fs::is_fifo(status)) return open_stream(path, true, options);
  if (options.format != nullptr) require_raw_file(path, status);
  if (options.format != nullptr || (fs::is_regular_file(status) && is_video_file(path)))
    return open_stream(path, false, options);
  FrameFiles files = list_frame_files(source, kImageEndings);
  if (!files.note.empty()) options.warn(files.note);
  return std::make_unique<ImageReader>(std::move(files.paths), options);
}

}  // namespace sluice::vision
