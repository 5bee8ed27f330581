#pragma once

#include <sluice/files.hpp>

#include "components/vision/ffmpeg/ffmpeg.hpp"

namespace sluice::ffmpeg {

/// A video that can be played after every frame, and stands under its partial name until commit(). The path's ending
/// picks the codec. Each method throws Error.
class VideoEncoder {
 public:
  static bool handles(const std::filesystem::path& path);

  /// The sides are even.
  VideoEncoder(const std::filesystem::path& path, int width, int height, double fps);

  /// Rows of BGR bytes, with no padding.
  void write(const std::uint8_t* bgr);
  /// After a failed write, it holds the frames before that.
  void commit();

 private:
  void open_file();
  void open_codec(int width, int height, double fps);
  int write_bytes(std::span<const std::uint8_t> bytes);
  void check(int code) const;

  std::filesystem::path path_;
  OutputFile file_;
  std::int64_t position_ = 0, size_ = 0, whole_size_ = 0;
  std::exception_ptr write_failure_;
  Owned<AVIOContext> io_;
  Owned<AVFormatContext> container_;
  Owned<AVCodecContext> codec_;
  Owned<SwsContext> converter_;
  Owned<AVFrame> padded_, frame_;
  Owned<AVPacket> packet_ = own(av_packet_alloc());
  std::int64_t frames_ = 0;
};

}  // namespace sluice::ffmpeg
