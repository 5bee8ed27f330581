#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <sluice/in_order.hpp>

namespace sluice::vision {

/// Encodes several images at once. Each file appears whole, as soon as it and all before it are done, and none appears
/// after one that failed. The destructor waits for them too, so a failure elsewhere loses no frame that got this far.
class ImageWriter {
 public:
  /// `threads` is as for InOrder.
  explicit ImageWriter(unsigned threads) : files_(threads) {}

  /// Keeps `image`, whose pixels must not change. Throws if this frame or an earlier one has failed, and names an
  /// earlier one.
  void write(std::uint64_t frame, const std::filesystem::path& path, const cv::Mat& image);
  /// Waits for every file, and throws likewise.
  void finish();

 private:
  void take_oldest(bool names_frame);

  std::deque<std::uint64_t> frames_;  ///< Those of `files_`
  std::future<void> last_written_;
  InOrder<void> files_;
};

}  // namespace sluice::vision
