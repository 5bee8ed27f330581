#include "components/vision/opencv/tiff_file.hpp"

#include <tiffio.h>

#include <array>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "components/vision/opencv/image_file.hpp"

namespace sluice::vision {
namespace {

/// Keeps the first message in `kept`, if there is such a string.
int keep_message(TIFF* /*file*/, void* kept, const char* /*module*/, const char* format, va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (auto* message = static_cast<std::string*>(kept); message != nullptr && message->empty()) *message = text.data();
  return 1;
}

/// Orientations 1 to 4 are: as stored, mirrored, upside down, and flipped. 5 to 8 are the same, once transposed.
void turn_upright(cv::Mat& image, int orientation) {
  if (orientation > 4) image = image.t();
  if (orientation % 4 != 1) cv::flip(image, image, std::array{0, 0, 1, -1}[orientation % 4]);
}

}  // namespace

bool is_tiff(std::span<const unsigned char> start) {
  return start.size() >= 2 && start[0] == start[1] && (start[0] == 'I' || start[0] == 'M');
}

cv::Mat read_tiff(const std::filesystem::path& path) {
  std::string trouble;
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_message, &trouble);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_message, nullptr);
  const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpenExt(path.c_str(), "rm", options.get()), TIFFClose);
  if (!file) refuse_file(path, "the image is damaged: " + trouble);

  std::uint32_t width = 0, height = 0;
  std::uint16_t orientation = ORIENTATION_TOPLEFT, extra_samples = 0, *meanings = nullptr;
  TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height);
  TIFFGetField(file.get(), TIFFTAG_ORIENTATION, &orientation);
  require_within_limit(width, height, path);
  std::uint16_t sample_format = SAMPLEFORMAT_UINT;
  TIFFGetField(file.get(), TIFFTAG_SAMPLEFORMAT, &sample_format);
  if (sample_format == SAMPLEFORMAT_INT) refuse_file(path, "its samples are signed; save them as .npy, for raw_camera");
  if (std::array<char, 1024> why{}; TIFFRGBAImageOK(file.get(), why.data()) == 0) refuse_file(path, why.data());
  // Colours that are said to be multiplied by their alpha already are left alone.
  TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extra_samples, &meanings);
  if (extra_samples > 0) meanings[0] = EXTRASAMPLE_ASSOCALPHA;

  cv::Mat image(static_cast<int>(height), static_cast<int>(width), CV_8UC4);
  if (TIFFReadRGBAImageOriented(file.get(), width, height, image.ptr<std::uint32_t>(), orientation, 1) == 0) {
    refuse_file(path, "the image is damaged: " + trouble);
  }
  cv::cvtColor(image, image, cv::COLOR_RGBA2BGR);
  turn_upright(image, orientation);
  return image;
}

}  // namespace sluice::vision
