#include "components/vision/opencv/image_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <opencv2/imgcodecs.hpp>
#include <sluice/error.hpp>
#include <sluice/types.hpp>
#include <sstream>

#include "components/vision/frames/frame_files.hpp"
#include "components/vision/opencv/jpeg_check.hpp"
#include "components/vision/opencv/tiff_file.hpp"

namespace sluice::vision {
namespace {

namespace fs = std::filesystem;

using Bytes = std::vector<unsigned char>;

/// OpenCV cannot be asked for an image's size, but every decoder has its matrix allocated before it reads a pixel.
/// This allocator notes that request and refuses it. Mat::create answers an exception by trying the default allocator,
/// so the refusal is an element step of zero, which it checks and throws on.
class SizeProbe : public cv::MatAllocator {
 public:
  cv::Size requested() const { return requested_; }

  cv::UMatData* allocate(int dims, const int* sizes, int /*type*/, void* /*data*/, size_t* step,
                         cv::AccessFlag /*access*/, cv::UMatUsageFlags /*usage*/) const override {
    requested_ = {sizes[1], sizes[0]};
    step[dims - 1] = 0;
    return &nothing_;
  }
  bool allocate(cv::UMatData* /*data*/, cv::AccessFlag /*access*/, cv::UMatUsageFlags /*usage*/) const override {
    return false;
  }
  void deallocate(cv::UMatData* /*nothing*/) const override {}

 private:
  mutable cv::UMatData nothing_{this};
  mutable cv::Size requested_;
};

void require_header_within_limit(const Bytes& bytes, const fs::path& path) {
  SizeProbe probe;
  cv::Mat image;
  image.allocator = &probe;
  try {
    cv::imdecode(bytes, cv::IMREAD_COLOR, &image);
  } catch (const cv::Exception& error) {
    if (error.func == "validateInputImageSize") {
      refuse_file(path, fmt::format("it is empty, or far over the limit of {} pixels a side", Shape::max_side));
    }
  }
  require_within_limit(probe.requested().width, probe.requested().height, path);
}

Bytes read_start(const fs::path& path, std::uintmax_t count) {
  Bytes bytes(count);
  if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    refuse_file(path, std::generic_category().message(errno));
  }
  return bytes;
}

/// The level that means white, for a PGM or PPM file whose levels OpenCV leaves as they are stored.
std::optional<int> unscaled_white(const Bytes& bytes) {
  std::istringstream header(std::string(bytes.begin(), bytes.begin() + std::min<std::size_t>(bytes.size(), 4096)));
  std::string kind(2, ' ');
  header.read(kind.data(), 2);
  const bool is_text = kind == "P2" || kind == "P3";
  if (!is_text && kind != "P5" && kind != "P6") return {};
  int number = 0;
  for (int field = 0; field < 3; ++field) {
    for (std::string comment; (header >> std::ws).peek() == '#';) std::getline(header, comment);
    header >> number;
  }
  return header && number > (is_text ? 255 : 0) ? std::optional(number) : std::nullopt;
}

std::string_view as_text(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

bool starts_animated_png(std::string_view start) {
  constexpr std::size_t signature = 8, framing = 12;
  if (!start.starts_with("\x89PNG")) return false;
  for (std::size_t chunk = signature; chunk + framing <= start.size() && start.substr(chunk + 4, 4) != "IDAT";) {
    if (start.substr(chunk + 4, 4) == "acTL") return true;
    std::size_t length = 0;
    for (const unsigned char byte : start.substr(chunk, 4)) length = length << 8 | byte;
    chunk += framing + length;
  }
  return false;
}

/// OpenCV would give the first frame of an animation, and would ignore where a BMP file says that its colours are.
void require_plain_image(std::string_view start, const fs::path& path) {
  using namespace std::string_view_literals;
  const auto has = [start](std::size_t at, std::string_view part) {
    return start.substr(std::min(at, start.size())).starts_with(part);
  };
  if (starts_animated_png(start))
    refuse_file(path, "it is an animation, which is read only as a camera's whole source");
  if (has(8, "WEBPVP8X") && start.size() > 20 && (start[20] & 2) != 0)
    refuse_file(path, "it is an animated WebP, which cannot be read; convert it to a video");
  const bool has_masks_for_32_bits = has(0, "BM") && has(28, "\x20\0\3\0\0\0"sv);
  if (has_masks_for_32_bits && !has(54, "\0\0\xFF\0\0\xFF\0\0\xFF\0\0\0"sv))
    refuse_file(path, "its colours are in an unusual order, by bit masks; save it as PNG");
}

cv::Mat decode(const Bytes& bytes, const fs::path& path) try {
  const std::optional<int> white = unscaled_white(bytes);
  cv::Mat image = cv::imdecode(bytes, cv::IMREAD_COLOR | (white ? cv::IMREAD_ANYDEPTH : 0));
  if (image.empty()) refuse_file(path, "it is damaged, or no image");
  if (white) image.convertTo(image, CV_8U, 255.0 / *white);
  return image;
} catch (const cv::Exception& error) {
  refuse_file(path, "the image is damaged: " + error.err);
}

}  // namespace

void refuse_file(const fs::path& path, const std::string& cause) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), cause));
}

void require_within_limit(std::uint64_t width, std::uint64_t height, const fs::path& path) {
  if (std::max(width, height) <= Shape::max_side) return;
  refuse_file(path, fmt::format("it is {}x{}, and the limit is {} pixels a side", width, height, Shape::max_side));
}

cv::Mat read_image(const fs::path& path) {
  constexpr std::uintmax_t kHeaderBytes = 4 << 20;
  constexpr std::uintmax_t kMostMebibytes = 800;  // The largest frame, uncompressed, has 768.
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) refuse_file(path, error.message());
  if (size == 0) refuse_file(path, "the file is empty");
  Bytes bytes = read_start(path, std::min(size, kHeaderBytes));
  if (is_tiff(bytes)) return read_tiff(path);
  require_plain_image(as_text(bytes), path);
  require_header_within_limit(bytes, path);
  if (size > kMostMebibytes << 20) refuse_file(path, fmt::format("it is over the limit of {} MiB", kMostMebibytes));
  if (size > bytes.size()) {
    bytes = read_start(path, size);
    require_header_within_limit(bytes, path);
  }
  if (const auto damage = find_jpeg_damage(bytes)) refuse_file(path, "the image is damaged: " + *damage);
  return decode(bytes, path);
}

bool is_animated_png(const fs::path& path) {
  constexpr std::uintmax_t kHeaderBytes = 1 << 20;
  return starts_animated_png(as_text(read_start(path, std::min(fs::file_size(path), kHeaderBytes))));
}

bool can_write_image(const fs::path& path, int channels) try {
  Bytes bytes;
  return cv::imencode(ending_of(path), cv::Mat::zeros(64, 64, CV_8UC(channels)), bytes);
} catch (const cv::Exception&) {
  return false;
}

std::string encode_image(const fs::path& path, const cv::Mat& image) {
  Bytes bytes;
  if (!cv::imencode(ending_of(path), image, bytes)) throw Error("cannot encode the frame for " + path.string());
  return {bytes.begin(), bytes.end()};
}

}  // namespace sluice::vision
