// FFmpeg's objects with owners, and its errors and log.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

#include <atomic>
#include <memory>
#include <string>

namespace sluice::ffmpeg {

struct Free {
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVFormatContext* format) const;
  void operator()(AVFrame* frame) const { av_frame_free(&frame); }
  /// One that avio_alloc_context() made.
  void operator()(AVIOContext* io) const;
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};
template <class T>
using Owned = std::unique_ptr<T, Free>;

/// Throws std::bad_alloc for null.
template <class T>
Owned<T> own(T* made) {
  if (made == nullptr) throw std::bad_alloc();
  return Owned<T>(made);
}

std::string cause_of(int code);
/// With memory of its own, whose rows are padded as FFmpeg's converters need.
Owned<AVFrame> make_frame(AVPixelFormat format, int width, int height);

/// While it lives, what FFmpeg logs on this thread is not printed. That is the only sign of some damage.
class Listener {
 public:
  Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  bool heard_error = false;

 private:
  Listener* outer_;
};

/// Hears a decoder patch up a frame, on any of its threads. With several, FFmpeg 5 may leave that frame unmarked.
/// Its address goes in the decoder's `opaque`, and it has to outlive the decoder.
class RepairListener {
 public:
  RepairListener();
  RepairListener(const RepairListener&) = delete;
  RepairListener& operator=(const RepairListener&) = delete;
  ~RepairListener();

  std::atomic<bool> heard_repair = false;
};

}  // namespace sluice::ffmpeg
