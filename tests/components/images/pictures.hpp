// Images to try, and running a component on OpenCV's matrices.
#pragma once

#include <opencv2/imgproc.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {

using Mats = std::map<std::string, cv::Mat>;

/// Over the whole range of an integer type, or from -1 to 1.
cv::Mat noise(cv::Size size, const std::string& type);
/// Noise at odd sizes down to 1x1, and then some photographs if they are there.
std::vector<cv::Mat> pictures(const std::string& type);

/// `keys` is TOML. The input "frame" has `type`, if that is given; the others have the matrices' own.
std::vector<Mats> apply_to_mats(const std::string& keys, const std::vector<Mats>& frames, const std::string& type = "",
                                const std::string& memory = "auto");

/// Whether the types and sizes are equal, and no sample differs by more than `distance`.
::testing::AssertionResult is_near(const cv::Mat& found, const cv::Mat& expected, double distance = 0);

}  // namespace sluice::test
