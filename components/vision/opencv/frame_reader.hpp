#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <sluice/parameter.hpp>
#include <span>

namespace sluice::vision {

/// Gives the frames of image files, a video or a V4L2 device, as 8-bit BGR.
class FrameReader {
 public:
  virtual ~FrameReader() = default;

  /// An empty matrix after the last frame. It is valid until the next call.
  virtual cv::Mat next() = 0;
  /// How many frames there are, if that is certain.
  virtual std::optional<std::uint64_t> count() const { return std::nullopt; }
  /// The image files, if the frames come from those.
  virtual std::span<const std::filesystem::path> files() const { return {}; }
  /// A live reader keeps its own time, and is not opened until its first frame is wanted.
  virtual bool is_live() const { return false; }
};

/// What to ask a device for. Zeros leave its settings alone.
struct CaptureMode {
  cv::Size size;
  double fps = 0;
};

using Warn = std::function<void(const std::string&)>;

/// Throws InputError if `source` is none of those. `threads`, as for InOrder, decode image files ahead.
std::unique_ptr<FrameReader> open_frames(const InputPath& source, const CaptureMode& mode, unsigned threads,
                                         const Warn& warn);

}  // namespace sluice::vision
