#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <sluice/parameter.hpp>
#include <span>

#include "components/vision/opencv/raw_format.hpp"

namespace sluice::vision {

struct Picture {
  cv::Mat pixels;  ///< Empty for a frame that is lost. It is valid until the next is read
  bool is_blue_first = false;
  std::optional<std::int64_t> timestamp_ns{};
};

/// Gives memory for a frame of that size, into which a reader may write to spare a copy.
using Canvas = std::function<cv::Mat(cv::Size)>;

/// Gives the frames of image files, a video, a stream or a V4L2 device: as 8-bit colours, or else in a raw format.
class FrameReader {
 public:
  virtual ~FrameReader() = default;

  /// Nothing after the last frame.
  virtual std::optional<Picture> next(const Canvas& canvas) = 0;
  /// How many frames there are, if that is certain.
  virtual std::optional<std::uint64_t> count() const { return std::nullopt; }
  /// The image files, if the frames come from those.
  virtual std::span<const std::filesystem::path> files() const { return {}; }
  /// A live reader keeps its own time, and is not opened until its first frame is wanted.
  virtual bool is_live() const { return false; }
  /// Whether it delivers at the rate that was asked for.
  virtual bool takes_fps() const { return false; }
};

struct ReadOptions {
  cv::Size size;  ///< Of raw frames, or what to ask a device for. Zeros leave its settings alone
  double fps = 0;
  const RawFormat* format = nullptr;
  unsigned threads = 0;  ///< That decode; 0 is one for each core
  bool skips_damage = false;
  const std::atomic<bool>* cancelled = nullptr;
  std::function<void(const std::string&)> warn;
};

/// Throws InputError if `source` is none of those.
std::unique_ptr<FrameReader> open_frames(const InputPath& source, const ReadOptions& options);

/// What it chooses among. `location` is a path, "-" or a URL.
std::unique_ptr<FrameReader> open_device(const std::filesystem::path& path, const ReadOptions& options);
std::unique_ptr<FrameReader> open_video(const std::string& location, bool is_live, const ReadOptions& options);
std::unique_ptr<FrameReader> open_raw_frames(const std::string& location, bool is_live, const ReadOptions& options);

}  // namespace sluice::vision
