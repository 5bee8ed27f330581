#pragma once

#include <sluice/api.h>

#include <memory>
#include <sluice/kernel.hpp>

namespace sluice::bench {

/// One launch of a kernel that takes an input and an output of `float`, or one buffer that it updates.
struct PlainLaunch {
  std::string entry;
  NDRange range;
  bool takes_images = false, updates_in_place = false;
  int repeat = 1;  ///< With the two changing places
};

/// A kernel's usual host program: one queue, pinned host memory, and no events. Sluice only opens the device.
class PlainHost {
 public:
  PlainHost(const std::string& device, const std::string& source, PlainLaunch launch, const Array& frame);
  PlainHost(const PlainHost&) = delete;
  PlainHost& operator=(const PlainHost&) = delete;
  ~PlainHost();

  /// Uploads, launches and downloads for each frame.
  void run(int frames);
  /// Only launches, and waits at the end.
  void run_resident(int frames);
  /// From the last run().
  std::vector<std::byte> result() const;

 private:
  cl_mem create_memory() const;
  /// Returns what holds the result.
  cl_mem launch();

  std::unique_ptr<sluice_settings, void (*)(sluice_settings*)> settings_;
  PlainLaunch launch_;
  Shape shape_;
  std::size_t bytes_;
  cl_program program_ = nullptr;
  cl_kernel kernel_ = nullptr;
  cl_mem in_ = nullptr, out_ = nullptr, pinned_ = nullptr;
  std::byte* host_ = nullptr;  ///< The frame, and then the result
};

}  // namespace sluice::bench
