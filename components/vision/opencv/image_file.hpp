#pragma once

#include <array>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>

namespace sluice::vision {

inline constexpr auto kImageEndings =
    std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".bmp", ".tif", ".tiff", ".webp", ".jp2",
                                     ".ppm", ".pgm", ".pbm", ".pnm"});

/// Decodes an image of any depth and colour type to 8-bit BGR, turned as its EXIF data says. Throws an InputError that
/// names the file if it is unreadable, damaged or too large; in the last case before any pixel is allocated.
cv::Mat read_image(const std::filesystem::path& path);

/// Throws an InputError that names the file if a side is over the limit.
void require_within_limit(std::uint64_t width, std::uint64_t height, const std::filesystem::path& path);
[[noreturn]] void refuse_file(const std::filesystem::path& path, const std::string& cause);

/// Whether the path's ending names a format that holds this many 8-bit channels.
bool can_write_image(const std::filesystem::path& path, int channels);
/// The file for a grey, BGR or BGRA image, in the format that the path's ending names.
std::string encode_image(const std::filesystem::path& path, const cv::Mat& image);

bool is_animated_png(const std::filesystem::path& path);

}  // namespace sluice::vision
