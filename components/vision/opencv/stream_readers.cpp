// Frames that follow each other in one file, pipe or connection.
#include <fmt/format.h>

#include <opencv2/core.hpp>

#include "components/vision/ffmpeg/video_decoder.hpp"
#include "components/vision/opencv/frame_reader.hpp"
#include "components/vision/opencv/image_file.hpp"

namespace sluice::vision {
namespace {

class StreamReader : public FrameReader {
 public:
  StreamReader(std::string location, bool is_live, ReadOptions options)
      : location_(std::move(location)), options_(std::move(options)), is_live_(is_live) {}
  bool is_live() const override { return is_live_; }

 protected:
  std::string location_;
  ReadOptions options_;

 private:
  bool is_live_;
};

class VideoReader : public StreamReader {
 public:
  using StreamReader::StreamReader;

  std::optional<Picture> next(const Canvas& canvas) override {
    if (!decoder_ && !open()) return {};
    if (!due_) due_ = decoder_->next();
    if (!due_) return {};
    if (due_->lost_before != 0) {
      --due_->lost_before;
      return Picture{};
    }
    const ffmpeg::DecodedFrame frame = *std::exchange(due_, std::nullopt);
    if (frame.is_damaged && options_.skips_damage) return Picture{};
    require_within_limit(frame.width, frame.height, ffmpeg::name_of(location_));
    return Picture{upright(frame, canvas), false, frame.timestamp_ns};
  }

 private:
  /// False if the run was stopped meanwhile.
  bool open() {
    // Only with one thread does FFmpeg mark every frame that it patched up.
    const unsigned threads = options_.skips_damage ? 1 : options_.threads;
    try {
      decoder_.emplace(location_, *options_.cancelled, threads, options_.warn);
    } catch (const InputError&) {
      if (!*options_.cancelled) throw;
    }
    return decoder_.has_value();
  }

  cv::Mat upright(const ffmpeg::DecodedFrame& frame, const Canvas& canvas) {
    cv::Mat image =
        canvas(frame.is_transposed ? cv::Size(frame.height, frame.width) : cv::Size(frame.width, frame.height));
    if (frame.is_transposed) stored_.create(frame.height, frame.width, CV_8UC3);
    decoder_->convert(frame.is_transposed ? stored_.data : image.data);
    if (frame.is_transposed) cv::transpose(stored_, image);
    if (frame.is_mirrored_across) cv::flip(image, image, 1);
    if (frame.is_mirrored_down) cv::flip(image, image, 0);
    return image;
  }

  std::optional<ffmpeg::VideoDecoder> decoder_;
  std::optional<ffmpeg::DecodedFrame> due_;  ///< Comes after the frames that were lost
  cv::Mat stored_;
};

class RawReader : public StreamReader {
 public:
  using StreamReader::StreamReader;

  std::optional<Picture> next(const Canvas& canvas) override {
    if (!stream_) stream_.emplace(location_, *options_.cancelled);
    cv::Mat frame = canvas(options_.size);
    const std::span<std::uint8_t> bytes(frame.data, frame.total() * frame.elemSize());
    std::size_t filled = 0;
    int got = 0;
    while (filled < bytes.size() && (got = stream_->read_some(bytes.subspan(filled))) >= 0) filled += got;
    if (filled == bytes.size()) {
      has_frames_ = true;
      return Picture{frame};
    }
    if (*options_.cancelled) return {};
    const std::string name = ffmpeg::name_of(location_);
    if (got != AVERROR_EOF) throw Error(fmt::format("cannot read {}: {}", name, ffmpeg::cause_of(got)));
    if (filled == 0 && !has_frames_) refuse_file(name, "it ended before any frame");
    if (filled == 0) return {};
    const std::string cause =
        fmt::format("it ends {} bytes into a frame of {}; check format, width and height", filled, bytes.size());
    if (!options_.skips_damage) refuse_file(name, cause);
    options_.warn(name + ": " + cause);
    return {};
  }

 private:
  std::optional<ffmpeg::ByteStream> stream_;
  bool has_frames_ = false;
};

}  // namespace

std::unique_ptr<FrameReader> open_video(const std::string& location, bool is_live, const ReadOptions& options) {
  return std::make_unique<VideoReader>(location, is_live, options);
}

std::unique_ptr<FrameReader> open_raw_frames(const std::string& location, bool is_live, const ReadOptions& options) {
  return std::make_unique<RawReader>(location, is_live, options);
}

}  // namespace sluice::vision
