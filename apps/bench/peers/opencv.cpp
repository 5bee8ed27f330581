// The vision job in OpenCV, as a program of its own so that the benchmark runs without OpenCV too.
//
// usage: sluice_bench_opencv FOLDER WIDTH HEIGHT DEVICE ROUNDS
// Reads the RGB bytes in FOLDER/left and FOLDER/right, writes FOLDER/mask, and prints the median frames a second.
// DEVICE is "host", or the name of the OpenCL device that UMat has to turn out to be on.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>

#include "apps/bench/peers/stopwatch.hpp"

namespace {

template <class Matrix>
class Job {
 public:
  void run(const cv::Mat& left, const cv::Mat& right, cv::Mat& mask) {
    if constexpr (std::is_same_v<Matrix, cv::Mat>) {
      find_red(left, right, mask);
    } else {
      left.copyTo(a_);
      right.copyTo(b_);
      find_red(a_, b_, mask_);
      mask_.copyTo(mask);
    }
  }

 private:
  void find_red(const Matrix& a, const Matrix& b, Matrix& mask) {
    cv::addWeighted(a, 0.5, b, 0.5, 0, mean_);
    cv::GaussianBlur(mean_, smooth_, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
    cv::cvtColor(smooth_, hsv_, cv::COLOR_RGB2HSV);
    cv::inRange(hsv_, cv::Scalar(0, 100, 70), cv::Scalar(10, 255, 255), low_);
    cv::inRange(hsv_, cv::Scalar(170, 100, 70), cv::Scalar(180, 255, 255), high_);
    cv::bitwise_or(low_, high_, mask);
  }

  Matrix a_, b_, mean_, smooth_, hsv_, low_, high_, mask_;
};

template <class Matrix>
double median_rate(const cv::Mat& left, const cv::Mat& right, cv::Mat& mask, int rounds) {
  Job<Matrix> job;
  job.run(left, right, mask);
  const int frames = 1 + static_cast<int>(sluice::bench::rate_of(1, [&] { job.run(left, right, mask); }) / 2);
  std::vector<double> rates(rounds);
  for (double& rate : rates) {
    rate = sluice::bench::rate_of(frames, [&] {
      for (int i = 0; i < frames; ++i) job.run(left, right, mask);
    });
  }
  std::ranges::sort(rates);
  return rates[rates.size() / 2];
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string &folder = words.at(0), &device = words.at(3);
  cv::Mat left(std::stoi(words.at(2)), std::stoi(words.at(1)), CV_8UC3), right = left.clone(), mask;
  std::ifstream(folder + "/left", std::ios::binary).read(left.ptr<char>(), 3 * left.size().area());
  std::ifstream(folder + "/right", std::ios::binary).read(right.ptr<char>(), 3 * right.size().area());
  if (device != "host" && (!cv::ocl::useOpenCL() || cv::ocl::Device::getDefault().name() != device)) {
    throw std::runtime_error("OpenCV's UMat is not on " + device);
  }
  const auto measure = device == "host" ? median_rate<cv::Mat> : median_rate<cv::UMat>;
  std::cout << measure(left, right, mask, std::stoi(words.at(4))) << '\n';
  std::ofstream(folder + "/mask", std::ios::binary).write(mask.ptr<char>(), mask.size().area());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
