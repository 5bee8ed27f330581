#include "components/vision/opencv/image_writer.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>
#include <sluice/files.hpp>

#include "components/vision/opencv/image_file.hpp"

namespace sluice::vision {
namespace {

/// A failure breaks the promise `written`, and so stops the next file, and through it all later ones.
void write_after(std::future<void> before, std::promise<void> written, const std::filesystem::path& path,
                 const cv::Mat& image) {
  const std::string bytes = encode_image(path, image);
  if (before.valid()) before.get();
  write_file(path, bytes);
  written.set_value();
}

}  // namespace

void ImageWriter::write(std::uint64_t frame, const std::filesystem::path& path, const cv::Mat& image) {
  const bool is_first = !last_written_.valid();
  std::promise<void> written;
  std::future<void> before = std::exchange(last_written_, written.get_future());
  files_.add([before = std::move(before), written = std::move(written), path, image]() mutable {
    write_after(std::move(before), std::move(written), path, image);
  });
  frames_.push_back(frame);
  // Most failures show at the first file, so that one is waited for.
  if (is_first) take_oldest(false);
  while (files_.is_ready() || !files_.has_room(image.total() * image.elemSize())) take_oldest(frames_.front() != frame);
}

void ImageWriter::finish() {
  while (!files_.empty()) take_oldest(true);
}

void ImageWriter::take_oldest(bool names_frame) {
  const std::uint64_t frame = frames_.front();
  frames_.pop_front();
  try {
    files_.take();
  } catch (const std::exception& error) {
    if (!names_frame) throw;
    throw Error(fmt::format("the earlier frame {} failed: {}", frame, error.what()));
  }
}

}  // namespace sluice::vision
