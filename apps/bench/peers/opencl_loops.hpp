#pragma once

#include <sluice/api.h>

#include <memory>
#include <sluice/types.hpp>

namespace sluice::bench {

/// The vision job in plain OpenCL calls, with a hand-vectorised kernel for each of its two steps: pinned host memory,
/// and a queue, buffers and kernels for each frame in flight, so that no event is needed and no argument is set twice.
/// Sluice only opens the device.
class HandWrittenVision {
 public:
  static constexpr int kMostInFlight = 3;

  HandWrittenVision(const std::string& device, bool on_gpu, const Array& left, const Array& right);
  HandWrittenVision(const HandWrittenVision&) = delete;
  HandWrittenVision& operator=(const HandWrittenVision&) = delete;
  ~HandWrittenVision();

  /// Uploads, merges, filters and downloads every frame.
  void run(int frames, int in_flight);
  /// Only the uploads.
  void upload(int frames);
  /// From the last run().
  Array mask() const;

 private:
  class Lane;
  std::unique_ptr<sluice_settings, void (*)(sluice_settings*)> settings_;
  std::vector<std::unique_ptr<Lane>> lanes_;
};

}  // namespace sluice::bench
