#include "components/vision/ffmpeg/video_decoder.hpp"

extern "C" {
#include <libavutil/imgutils.h>
}
#include <fmt/format.h>

#include <filesystem>
#include <sluice/error.hpp>
#include <sluice/types.hpp>
#include <utility>

namespace sluice::ffmpeg {
namespace {

constexpr const char* no_video = "it is damaged, or neither an image nor a video";

/// Null if the frame is upright as it is stored.
const std::int32_t* display_matrix(const AVStream& stream, const AVFrame& frame) {
  if (const AVFrameSideData* own = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX))
    return reinterpret_cast<const std::int32_t*>(own->data);
#if LIBAVFORMAT_VERSION_MAJOR >= 61
  const AVPacketSideData* shared = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return shared != nullptr ? reinterpret_cast<const std::int32_t*>(shared->data) : nullptr;
#else
  return reinterpret_cast<const std::int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

/// The matrix takes (x, y) to (a x + c y, b x + d y).
void orient(DecodedFrame& frame, const std::int32_t* matrix) {
  const std::int64_t a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
  frame.is_transposed = std::abs(b) > std::abs(a);
  frame.is_mirrored_across = (frame.is_transposed ? c : a) < 0;
  frame.is_mirrored_down = (frame.is_transposed ? b : d) < 0;
}

/// FFmpeg makes up the rest of a JPEG frame that is cut short.
bool ends_as_jpeg(const AVPacket& packet) {
  const std::string_view bytes(reinterpret_cast<const char*>(packet.data), packet.size);
  return bytes.rfind("\xFF\xD9") != std::string_view::npos;
}

/// With the settings of FFmpeg's own command.
Owned<SwsContext> converter_for(const AVFrame& frame) {
  Owned<SwsContext> converter(sws_getContext(frame.width, frame.height, static_cast<AVPixelFormat>(frame.format),
                                             frame.width, frame.height, AV_PIX_FMT_RGB24, SWS_BICUBIC, nullptr, nullptr,
                                             nullptr));
  if (!converter) return converter;
  int *from = nullptr, *to = nullptr;
  int is_full = 0, to_is_full = 0, brightness = 0, contrast = 0, saturation = 0;
  sws_getColorspaceDetails(converter.get(), &from, &is_full, &to, &to_is_full, &brightness, &contrast, &saturation);
  if (frame.color_range != AVCOL_RANGE_UNSPECIFIED) is_full = frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0;
  sws_setColorspaceDetails(converter.get(), sws_getCoefficients(frame.colorspace), is_full, to, to_is_full, brightness,
                           contrast, saturation);
  return converter;
}

}  // namespace

VideoDecoder::VideoDecoder(const std::string& location, const std::atomic<bool>& cancelled, unsigned threads, Warn warn)
    : name_(name_of(location)), cancelled_(cancelled), warn_(std::move(warn)) {
  const Listener listener;
  open_container(location);
  open_codec(threads);
  // The packets that were read to find the format come later, with nothing said.
  if (listener.heard_error) damaged_until_ = std::numeric_limits<std::int64_t>::max();
}

void VideoDecoder::refuse(const std::string& cause) const {
  throw InputError(fmt::format("cannot read {}: {}", name_, cause));
}

void VideoDecoder::open_container(const std::string& location) {
  is_file_ = location != "-" && !is_url(location) && std::filesystem::is_regular_file(location);
  Owned<AVFormatContext> unopened = own(avformat_alloc_context());
  unopened->interrupt_callback = interrupter_for(cancelled_);
  // An AVI file is then read by its index. Otherwise its frames are counted, and damage would renumber the later ones.
  if (is_file_) unopened->flags |= AVFMT_FLAG_SORT_DTS;
  if (!is_file_ && !is_url(location)) {
    constexpr int buffer_bytes = 1 << 16;
    const auto read = [](void* pipe, std::uint8_t* into, int size) {
      return static_cast<ByteStream*>(pipe)->read_some({into, static_cast<std::size_t>(size)});
    };
    ByteStream& pipe = pipe_.emplace(location, cancelled_);
    pipe_io_ = own(avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(buffer_bytes)), buffer_bytes, 0, &pipe, read,
                                      nullptr, nullptr));
    unopened->pb = pipe_io_.get();
  }
  // FFmpeg would take a name with a colon in it for a protocol.
  const std::string url = is_url(location) ? location : "file:" + location;
  AVFormatContext* opened = unopened.release();
  const int code = avformat_open_input(&opened, url.c_str(), nullptr, nullptr);
  container_.reset(opened);
  if (code < 0 && is_url(location)) refuse(cause_of(code));
  if (code < 0 || avformat_find_stream_info(opened, nullptr) < 0)
    refuse(is_file_ ? no_video : std::string(no_video) + "; raw frames need format, width and height");
}

void VideoDecoder::open_codec(unsigned threads) {
  const AVCodec* decoder = nullptr;
  const int index = av_find_best_stream(container_.get(), AVMEDIA_TYPE_VIDEO, -1, -1, &decoder, 0);
  if (index == AVERROR_DECODER_NOT_FOUND) refuse("this build of FFmpeg cannot decode it");
  // FFmpeg would also play a text file, as a picture of a terminal.
  if (index < 0 || decoder->id == AV_CODEC_ID_ANSI) refuse(no_video);
  stream_ = container_->streams[index];
  const auto width = static_cast<std::size_t>(stream_->codecpar->width),
             height = static_cast<std::size_t>(stream_->codecpar->height);
  if (std::max(width, height) > Shape::max_side)
    refuse(fmt::format("it is {}x{}, and the limit is {} pixels a side", width, height, Shape::max_side));

  codec_ = own(avcodec_alloc_context3(decoder));
  avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
  codec_->pkt_timebase = stream_->time_base;
  codec_->thread_count = static_cast<int>(threads);
  // Decoding several frames at once would hold a live one back.
  if (!is_file_) codec_->thread_type = FF_THREAD_SLICE;
  // No Listener hears its threads.
  codec_->log_level_offset = AV_LOG_TRACE;
  codec_->opaque = &repairs_;
  if (const int code = avcodec_open2(codec_.get(), decoder, nullptr); code < 0) refuse(cause_of(code));
}

void VideoDecoder::note_damage() {
  damaged_until_ = std::max(last_packet_time_, damaged_until_.value_or(last_packet_time_));
  if (std::exchange(has_warned_, true)) return;
  warn_(fmt::format("{} is damaged near frame {}; frames that are lost keep their numbers, and count as dropped", name_,
                    frames_));
}

void VideoDecoder::feed_codec() {
  const Listener listener;
  av_packet_unref(packet_.get());
  const int code = av_read_frame(container_.get(), packet_.get());
  if (code == AVERROR(EAGAIN)) return;
  const int failure = code == AVERROR_EOF && container_->pb != nullptr ? container_->pb->error : code;
  if (code < 0 && failure < 0 && failure != AVERROR_EOF && !cancelled_) {
    if (failure != AVERROR_INVALIDDATA) throw Error(fmt::format("cannot read {}: {}", name_, cause_of(failure)));
    note_damage();
  }
  if (code >= 0 && packet_->stream_index == stream_->index) {
    ++packets_;
    last_packet_end_ = packet_->pos + packet_->size;
    if (packet_->pts != AV_NOPTS_VALUE) last_packet_time_ = packet_->pts;
    if (codec_->codec_id == AV_CODEC_ID_MJPEG) {
      // Some cameras end no frame with this marker.
      const bool is_ended = ends_as_jpeg(*packet_);
      is_cut_jpeg_ = std::exchange(last_jpeg_was_ended_, is_ended) && !is_ended;
    }
    const bool is_corrupt = (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0;
    if (avcodec_send_packet(codec_.get(), packet_.get()) < 0 || is_corrupt) note_damage();
  }
  if (listener.heard_error && !cancelled_) note_damage();
  if (code == AVERROR_EOF && !cancelled_ && has_dropped_half_a_frame()) note_damage();
  if (code < 0) avcodec_send_packet(codec_.get(), nullptr);
}

/// FFmpeg takes a Y4M stream that ends inside a frame for one that ends before it.
bool VideoDecoder::has_dropped_half_a_frame() const {
  return container_->iformat->name == std::string_view("yuv4mpegpipe") && avio_tell(container_->pb) > last_packet_end_;
}

double VideoDecoder::frame_rate() const { return av_q2d(av_guess_frame_rate(container_.get(), stream_, nullptr)); }

/// A gap with no sign of damage is a frame rate that varies. But a transport stream loses frames with no sign.
std::uint64_t VideoDecoder::frames_lost_before(std::int64_t time) const {
  constexpr double longest_gap_seconds = 600;
  const bool is_steady_transport = container_->iformat->name == std::string_view("mpegts") &&
                                   av_cmp_q(stream_->avg_frame_rate, stream_->r_frame_rate) == 0;
  if ((!damaged_until_ && !is_steady_transport) || !last_time_) return 0;
  const double seconds = (static_cast<double>(time) - static_cast<double>(*last_time_)) * av_q2d(stream_->time_base);
  const double periods = seconds * frame_rate();
  return periods >= 1.5 && seconds <= longest_gap_seconds ? std::llround(periods) - 1 : 0;
}

/// After damage a decoder may give a frame that it has held back, and that was already counted as lost.
bool VideoDecoder::is_straggler() const {
  return frame_->pts != AV_NOPTS_VALUE && frame_->pts > last_gap_.first && frame_->pts < last_gap_.second &&
         last_time_ >= last_gap_.second;
}

DecodedFrame VideoDecoder::describe_frame() {
  DecodedFrame frame{frame_->width, frame_->height};
  if (const std::int32_t* matrix = display_matrix(*stream_, *frame_)) orient(frame, matrix);
  frame.is_damaged = std::exchange(is_cut_jpeg_, false) || frame_->decode_error_flags != 0 ||
                     (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0;
  if (frame.is_damaged) note_damage();
  // After damage, FFmpeg's best effort turns to the times of decoding.
  const std::int64_t time = frame_->pts != AV_NOPTS_VALUE ? frame_->pts : frame_->best_effort_timestamp;
  if (time != AV_NOPTS_VALUE) {
    const std::int64_t start = stream_->start_time != AV_NOPTS_VALUE ? stream_->start_time : 0;
    frame.timestamp_ns = av_rescale_q(av_sat_sub64(time, start), stream_->time_base, {1, 1'000'000'000});
    frame.lost_before = frames_lost_before(time);
    if (frame.lost_before != 0) {
      note_damage();
      last_gap_ = {*last_time_, time};
    }
    if (frame.lost_before == 0 && frame_->pict_type == AV_PICTURE_TYPE_I && time > damaged_until_)
      damaged_until_.reset();
    last_time_ = time;
  }
  if (!frame.timestamp_ns)
    frame.timestamp_ns = frames_ == 0 ? 0 : last_timestamp_ns_ + std::llround(1e9 / std::max(frame_rate(), 1.0));
  last_timestamp_ns_ = *frame.timestamp_ns;
  frames_ += 1 + frame.lost_before;
  return frame;
}

void VideoDecoder::warn_if_cut_short() const {
  if (cancelled_ || std::max<std::int64_t>(packets_, frames_) >= stream_->nb_frames) return;
  warn_(fmt::format("{} ends after {} of its {} frames; it may be cut short or damaged", name_, frames_,
                    stream_->nb_frames));
}

std::optional<DecodedFrame> VideoDecoder::next() {
  const Listener quiet;
  while (!cancelled_) {
    const int code = avcodec_receive_frame(codec_.get(), frame_.get());
    if (repairs_.heard_repair.exchange(false)) note_damage();
    if (code >= 0 && is_straggler()) continue;
    if (code >= 0) return describe_frame();
    if (code == AVERROR_EOF) break;
    if (code == AVERROR(EAGAIN)) {
      feed_codec();
    } else {
      note_damage();
    }
  }
  if (frames_ == 0 && !cancelled_)
    refuse(pipe_ ? "no frame can be read from it; an MP4 in a pipe needs its index first, by -movflags faststart"
                 : no_video);
  warn_if_cut_short();
  return {};
}

void VideoDecoder::convert(std::uint8_t* rgb) {
  const Listener quiet;
  const int width = frame_->width, height = frame_->height, row_bytes = 3 * width;
  const std::array<int, 5> kind{width, height, frame_->format, frame_->colorspace, frame_->color_range};
  if (kind != converted_kind_) {
    converter_ = converter_for(*frame_);
    if (!converter_) refuse("FFmpeg cannot convert its pixels to RGB");
    padded_ = make_frame(AV_PIX_FMT_RGB24, width, height);
    converted_kind_ = kind;
  }
  // Its vector code writes whole, aligned runs of pixels.
  constexpr int run = 16;
  if (width % run == 0 && reinterpret_cast<std::uintptr_t>(rgb) % run == 0) {
    const std::array<std::uint8_t*, 4> planes{rgb};
    const std::array<int, 4> strides{row_bytes};
    sws_scale(converter_.get(), frame_->data, frame_->linesize, 0, height, planes.data(), strides.data());
  } else {
    sws_scale(converter_.get(), frame_->data, frame_->linesize, 0, height, padded_->data, padded_->linesize);
    av_image_copy_plane(rgb, row_bytes, padded_->data[0], padded_->linesize[0], row_bytes, height);
  }
}

}  // namespace sluice::ffmpeg
