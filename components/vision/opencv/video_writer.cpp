#include "components/vision/opencv/video_writer.hpp"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>
#include <sluice/error.hpp>

#include "components/vision/frames/frame_files.hpp"

namespace sluice::vision {
namespace {

namespace fs = std::filesystem;

/// The codec's four characters, or nothing. These are in every build of FFmpeg.
std::string_view codec_for(const fs::path& path) {
  const std::string ending = ending_of(path);
  if (ending == ".avi") return "MJPG";
  if (ending == ".mkv") return "FFV1";
  return ending == ".mp4" || ending == ".mov" ? "mp4v" : "";
}

}  // namespace

bool VideoWriter::handles(const fs::path& path) { return !codec_for(path).empty(); }

VideoWriter::VideoWriter(const fs::path& path, cv::Size size, double fps) : path_(path), file_(path), size_(size) {
  if (file_.temporary_path().empty()) fail("a video needs a regular file");
  const std::string_view codec = codec_for(path);
  if (!writer_.open(fs::absolute(file_.temporary_path()).string(), cv::CAP_FFMPEG,
                    cv::VideoWriter::fourcc(codec[0], codec[1], codec[2], codec[3]), fps,
                    size + cv::Size(size.width % 2, size.height % 2))) {
    fail(fmt::format("FFmpeg cannot start {} at {}x{} and {:g} frames a second", codec, size.width, size.height, fps));
  }
}

void VideoWriter::write(const cv::Mat& frame) {
  cv::Mat scaled, even;
  cv::resize(frame, scaled, size_, 0, 0, cv::INTER_AREA);
  cv::copyMakeBorder(scaled, even, 0, size_.height % 2, 0, size_.width % 2, cv::BORDER_REPLICATE);
  writer_.write(even);
  ++frames_;
}

void VideoWriter::commit() {
  writer_.release();
  // OpenCV reports no failure to write. So see that the file could still grow, and that it holds every frame.
  const fs::path written = fs::absolute(file_.temporary_path());
  const std::uintmax_t length = fs::file_size(written);
  file_.write_at(length, std::string(1 << 16, '\0'));
  file_.flush();
  fs::resize_file(written, length);
  cv::VideoCapture packets(written.string(), cv::CAP_FFMPEG, {cv::CAP_PROP_FORMAT, -1});
  std::uint64_t found = 0;
  while (packets.grab()) ++found;
  if (found != frames_) fail(fmt::format("only {} of {} frames reached it; was the disk full?", found, frames_));
  file_.commit();
}

void VideoWriter::fail(const std::string& cause) const {
  throw Error(fmt::format("cannot write {}: {}", path_.string(), cause));
}

}  // namespace sluice::vision
