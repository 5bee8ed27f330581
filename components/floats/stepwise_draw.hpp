// Launches release 1's solver, which draws one variable after another.
#pragma once

#include <deque>
#include <sluice/component.hpp>

#include "libraries/constraints/kernel/draw_kernel.hpp"

namespace sluice::floats {

/// What one launch draws.
struct Batch {
  std::uint64_t seed;
  Rows rows;
  std::uint32_t retries;
};

/// Keeps every column of a table aligned.
inline cl_ulong pitch_of(std::uint64_t rows) { return (rows + 15) / 16 * 16; }

/// Throws the Error for a sample that was not found, by its frame and its row there.
using FailSample = std::function<void(const FrameInfo& frame, std::uint32_t row, const std::vector<SourceRange>& blamed,
                                      const std::string& cause)>;
/// The same, for a driver that cut a sample's loops short.
inline constexpr const char* loops_were_cut =
    "a sample needs more loop rounds than this driver allows a work-item; try another device";

class StepwiseDraw {
 public:
  explicit StepwiseDraw(DeviceComponent* owner)
      : owner_(owner), draw_(owner), copy_(owner), table_(owner), counts_(owner) {}

  /// In the owner's declare(). `program` outlives this.
  void declare(const Program& program, DrawKernel kernel, FailSample fail);
  void configure(const DeviceInfo& device);

  /// Into the ports that the kernel lists.
  void draw(const Batch& batch, const std::vector<OutputPort*>& ports);
  /// Into whatever else the kernel takes.
  void draw_into(const Batch& batch, const std::vector<Argument>& outputs);
  /// Draws the first `wanted` samples of the seed aside, or as many as fit, and returns a warning for each variable
  /// that lost values in them.
  std::vector<std::string> survey(const SourceFile& source, std::uint64_t seed, std::uint32_t retries,
                                  std::size_t wanted);

 private:
  /// As samples.cl has them.
  enum class Purpose : cl_uint { draw, explain, survey };

  void launch(const Batch& batch, Purpose purpose, const std::vector<Argument>& outputs);
  std::size_t row_bytes() const;
  void check(std::span<const std::uint32_t> words, const FrameInfo& frame) const;

  DeviceComponent* owner_;
  GroupKernel draw_;
  Kernel copy_;
  Buffer table_, counts_;
  std::optional<Status> status_;
  const Program* program_ = nullptr;
  DrawKernel kernel_;
  FailSample fail_;
};

}  // namespace sluice::floats
