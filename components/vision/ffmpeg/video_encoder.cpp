#include "components/vision/ffmpeg/video_encoder.hpp"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
}
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "components/vision/frames/frame_files.hpp"

namespace sluice::ffmpeg {
namespace {

struct VideoKind {
  std::string_view ending;
  const char* container;
  AVCodecID codec;
  AVPixelFormat pixels;
};

/// These are in every build of FFmpeg.
constexpr std::array<VideoKind, 4> video_kinds{{{".avi", "avi", AV_CODEC_ID_MJPEG, AV_PIX_FMT_YUVJ420P},
                                                {".mkv", "matroska", AV_CODEC_ID_FFV1, AV_PIX_FMT_0RGB32},
                                                {".mp4", "mp4", AV_CODEC_ID_MPEG4, AV_PIX_FMT_YUV420P},
                                                {".mov", "mov", AV_CODEC_ID_MPEG4, AV_PIX_FMT_YUV420P}}};

const VideoKind* kind_of(const std::filesystem::path& path) {
  const auto* const kind = std::ranges::find(video_kinds, vision::ending_of(path), &VideoKind::ending);
  return kind != video_kinds.end() ? kind : nullptr;
}

}  // namespace

bool VideoEncoder::handles(const std::filesystem::path& path) { return kind_of(path) != nullptr; }

VideoEncoder::VideoEncoder(const std::filesystem::path& path, int width, int height, double fps)
    : path_(path), file_(path) {
  if (file_.temporary_path().empty())
    throw Error(fmt::format(R"(cannot write {}: a video needs a regular file; a pipe takes format = "raw" or "mjpeg")",
                            path.string()));
  const Listener quiet;
  open_file();
  open_codec(width, height, fps);
  AVStream* stream = avformat_new_stream(container_.get(), nullptr);
  check(stream != nullptr ? avcodec_parameters_from_context(stream->codecpar, codec_.get()) : AVERROR(ENOMEM));
  stream->time_base = codec_->time_base;
  stream->avg_frame_rate = codec_->framerate;
  // An MP4 file otherwise has its index at the end, and is nothing without that.
  if (codec_->codec_id == AV_CODEC_ID_MPEG4)
    check(av_opt_set(container_->priv_data, "movflags", "frag_custom+empty_moov+default_base_moof", 0));
  check(avformat_write_header(container_.get(), nullptr));
}

void VideoEncoder::check(int code) const {
  if (write_failure_) std::rethrow_exception(write_failure_);
  if (code < 0) throw Error(fmt::format("cannot write {}: FFmpeg says: {}", path_.string(), cause_of(code)));
}

int VideoEncoder::write_bytes(std::span<const std::uint8_t> bytes) {
  try {
    file_.write_at(position_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  } catch (const Error&) {
    write_failure_ = std::current_exception();
    return AVERROR(EIO);
  }
  position_ += std::ssize(bytes);
  size_ = std::max(size_, position_);
  return static_cast<int>(bytes.size());
}

void VideoEncoder::open_file() {
  constexpr int buffer_bytes = 1 << 18;
  // FFmpeg 7 made these bytes const.
  const auto write = [](void* self, auto* bytes, int size) {
    return static_cast<VideoEncoder*>(self)->write_bytes({bytes, static_cast<std::size_t>(size)});
  };
  const auto seek = [](void* opaque, std::int64_t offset, int whence) {
    auto& self = *static_cast<VideoEncoder*>(opaque);
    if (whence == AVSEEK_SIZE) return self.size_;
    return self.position_ = offset + (whence == SEEK_END ? self.size_ : whence == SEEK_CUR ? self.position_ : 0);
  };
  io_ = own(avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(buffer_bytes)), buffer_bytes, 1, this, nullptr,
                               write, seek));
  AVFormatContext* container = nullptr;
  check(avformat_alloc_output_context2(&container, nullptr, kind_of(path_)->container, nullptr));
  container_.reset(container);
  container->pb = io_.get();
  container->flags |= AVFMT_FLAG_BITEXACT;
}

void VideoEncoder::open_codec(int width, int height, double fps) {
  constexpr int finest_time_step = 65535, quantiser = 3;
  const VideoKind& kind = *kind_of(path_);
  const AVCodec* encoder = avcodec_find_encoder(kind.codec);
  check(encoder != nullptr ? 0 : AVERROR_ENCODER_NOT_FOUND);
  codec_ = own(avcodec_alloc_context3(encoder));
  codec_->width = width;
  codec_->height = height;
  codec_->pix_fmt = kind.pixels;
  codec_->framerate = av_d2q(fps, finest_time_step);
  codec_->time_base = av_inv_q(codec_->framerate);
  if (kind.codec != AV_CODEC_ID_FFV1) {
    codec_->colorspace = AVCOL_SPC_BT470BG;
    codec_->color_range = kind.codec == AV_CODEC_ID_MJPEG ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    codec_->flags |= AV_CODEC_FLAG_QSCALE;
    codec_->global_quality = quantiser * FF_QP2LAMBDA;
  }
  if ((container_->oformat->flags & AVFMT_GLOBALHEADER) != 0) codec_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  check(avcodec_open2(codec_.get(), encoder, nullptr));
  converter_ = own(sws_getContext(width, height, AV_PIX_FMT_BGR24, width, height, kind.pixels, SWS_BICUBIC, nullptr,
                                  nullptr, nullptr));
  padded_ = make_frame(AV_PIX_FMT_BGR24, width, height);
  frame_ = make_frame(kind.pixels, width, height);
}

// None of these codecs holds a frame back.
void VideoEncoder::write(const std::uint8_t* bgr) {
  const Listener quiet;
  const int row_bytes = 3 * codec_->width;
  av_image_copy_plane(padded_->data[0], padded_->linesize[0], bgr, row_bytes, row_bytes, codec_->height);
  check(av_frame_make_writable(frame_.get()));
  sws_scale(converter_.get(), padded_->data, padded_->linesize, 0, codec_->height, frame_->data, frame_->linesize);
  frame_->pts = frames_++;
  frame_->quality = codec_->global_quality;
  check(avcodec_send_frame(codec_.get(), frame_.get()));
  check(avcodec_receive_packet(codec_.get(), packet_.get()));
  packet_->duration = 1;
  av_packet_rescale_ts(packet_.get(), codec_->time_base, container_->streams[0]->time_base);
  check(av_write_frame(container_.get(), packet_.get()));
  check(av_write_frame(container_.get(), nullptr));
  avio_flush(io_.get());
  check(io_->error);
  whole_size_ = size_;
  file_.show_as_partial();
}

void VideoEncoder::commit() {
  const Listener quiet;
  const int code = write_failure_ ? 0 : av_write_trailer(container_.get());
  if (write_failure_) file_.cut_back(whole_size_);
  file_.commit();
  check(code);
}

}  // namespace sluice::ffmpeg
