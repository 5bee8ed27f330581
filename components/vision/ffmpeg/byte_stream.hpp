#pragma once

#include <atomic>
#include <span>

#include "components/vision/ffmpeg/ffmpeg.hpp"

namespace sluice::ffmpeg {

bool is_url(const std::string& location);
/// For FFmpeg's own waits.
AVIOInterruptCB interrupter_for(const std::atomic<bool>& cancelled);
/// "standard input" for "-", and a URL without its password.
std::string name_of(const std::string& location);

/// The bytes of "-", a pipe, a file or a URL, from start to end. No wait outlasts `cancelled`.
class ByteStream {
 public:
  /// Throws InputError.
  ByteStream(const std::string& location, const std::atomic<bool>& cancelled);
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  ~ByteStream();

  /// How many bytes it got, or else one of FFmpeg's errors, such as AVERROR_EOF.
  int read_some(std::span<std::uint8_t> into);

 private:
  const std::atomic<bool>& cancelled_;
  int descriptor_ = -1;
  AVIOContext* network_ = nullptr;
};

}  // namespace sluice::ffmpeg
