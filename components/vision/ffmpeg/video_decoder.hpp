#pragma once

#include <array>
#include <functional>
#include <optional>

#include "components/vision/ffmpeg/byte_stream.hpp"

namespace sluice::ffmpeg {

struct DecodedFrame {
  int width = 0, height = 0;  ///< As it is stored
  /// To stand upright it is transposed first, and then mirrored.
  bool is_transposed = false, is_mirrored_across = false, is_mirrored_down = false;
  std::optional<std::int64_t> timestamp_ns{};  ///< From the recording's start
  std::uint64_t lost_before = 0;               ///< Frames that damage has taken
  bool is_damaged = false;
};

/// The first video stream of a file, a pipe, "-" or a URL.
class VideoDecoder {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// Throws InputError. No wait outlasts `cancelled`.
  VideoDecoder(const std::string& location, const std::atomic<bool>& cancelled, unsigned threads, Warn warn);

  /// Nothing after the last. Throws Error if a stream breaks off.
  std::optional<DecodedFrame> next();
  /// That frame, by its own colour tags, as rows of RGB bytes with no padding.
  void convert(std::uint8_t* rgb);

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  void open_container(const std::string& location);
  void open_codec(unsigned threads);
  void feed_codec();
  void note_damage();
  bool has_dropped_half_a_frame() const;
  double frame_rate() const;
  bool is_straggler() const;
  DecodedFrame describe_frame();
  std::uint64_t frames_lost_before(std::int64_t time) const;
  void warn_if_cut_short() const;

  std::string name_;
  const std::atomic<bool>& cancelled_;
  Warn warn_;
  std::optional<ByteStream> pipe_;
  Owned<AVIOContext> pipe_io_;
  Owned<AVFormatContext> container_;
  AVStream* stream_ = nullptr;
  RepairListener repairs_;
  Owned<AVCodecContext> codec_;
  Owned<AVPacket> packet_ = own(av_packet_alloc());
  Owned<AVFrame> frame_ = own(av_frame_alloc()), padded_;
  Owned<SwsContext> converter_;
  std::array<int, 5> converted_kind_{};  ///< What the converter was made for

  bool is_file_ = false, has_warned_ = false;
  bool last_jpeg_was_ended_ = false, is_cut_jpeg_ = false;
  std::int64_t packets_ = 0, last_packet_time_ = 0, last_packet_end_ = 0, last_timestamp_ns_ = 0;
  std::uint64_t frames_ = 0;
  std::optional<std::int64_t> last_time_;
  std::pair<std::int64_t, std::int64_t> last_gap_{};  ///< The times on either side of the last lost frames
  std::optional<std::int64_t> damaged_until_;  ///< Up to the first key frame after this time, a gap means lost frames
};

}  // namespace sluice::ffmpeg
