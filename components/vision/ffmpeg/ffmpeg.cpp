#include "components/vision/ffmpeg/ffmpeg.hpp"

#include <array>
#include <mutex>
#include <set>
#include <string_view>
#include <utility>

namespace sluice::ffmpeg {
namespace {

thread_local Listener* listener = nullptr;

// Other decoders in the process share the log, and their `opaque` may be anything.
std::mutex repair_listeners_mutex;
std::set<void*> repair_listeners;

void hear_repair(const AVCodecContext& decoder) {
  const std::lock_guard lock(repair_listeners_mutex);
  if (repair_listeners.contains(decoder.opaque)) static_cast<RepairListener*>(decoder.opaque)->heard_repair = true;
}

void on_log(void* speaker, int level, const char* format, va_list arguments) {
  const bool is_codec = speaker != nullptr && *static_cast<const AVClass**>(speaker) == avcodec_get_class();
  if (is_codec && std::string_view(format).starts_with("concealing"))
    hear_repair(*static_cast<AVCodecContext*>(speaker));
  if (listener == nullptr) return av_log_default_callback(speaker, level, format, arguments);
  if (level <= AV_LOG_ERROR) listener->heard_error = true;
}

}  // namespace

void Free::operator()(AVFormatContext* format) const {
  if (format->iformat != nullptr) return avformat_close_input(&format);
  avformat_free_context(format);
}

void Free::operator()(AVIOContext* io) const {
  av_freep(&io->buffer);
  avio_context_free(&io);
}

std::string cause_of(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

Owned<AVFrame> make_frame(AVPixelFormat format, int width, int height) {
  Owned<AVFrame> frame = own(av_frame_alloc());
  frame->format = format;
  frame->width = width;
  frame->height = height;
  if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
  return frame;
}

Listener::Listener() : outer_(std::exchange(listener, this)) {
  static std::once_flag installed;
  std::call_once(installed, av_log_set_callback, on_log);
}

Listener::~Listener() { listener = outer_; }

RepairListener::RepairListener() {
  const std::lock_guard lock(repair_listeners_mutex);
  repair_listeners.insert(this);
}

RepairListener::~RepairListener() {
  const std::lock_guard lock(repair_listeners_mutex);
  repair_listeners.erase(this);
}

}  // namespace sluice::ffmpeg
