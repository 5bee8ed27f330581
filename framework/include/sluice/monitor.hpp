// Running a pipeline to its end, for a caller that shows progress or may want to stop.
#pragma once

#include <sluice/pipeline.hpp>

namespace sluice {

struct Progress {
  enum class Stage { running, stopping, ended };

  Stage stage = Stage::running;
  double seconds = 0;        ///< Since the start
  std::uint64_t frames = 0;  ///< Finished
  std::optional<std::uint64_t> planned_frames{};
  std::optional<std::uint64_t> rows{};  ///< Finished, in a system of rows
};

/// Any of these may be empty. They are called on the caller's own thread.
struct Monitor {
  /// When the kernels are built, before anything is written.
  std::function<void(const RunInfo&)> on_start{};
  /// Twenty times a second, and once more when the run has ended, well or not.
  std::function<void(const Progress&)> on_progress{};
  /// Asked as often, until it says yes.
  std::function<bool()> should_stop{};
};

enum class OnStop {
  finish,  ///< As Pipeline::stop(): files hold the frames that were finished
  cancel   ///< As Pipeline::cancel(): earlier files stay, and the summary says only `interrupted`
};

/// As Pipeline::run(), for a system that needs no frames pushed.
SLUICE_API Summary run_monitored(Pipeline& pipeline, const Monitor& monitor, OnStop on_stop = OnStop::finish);

/// Throws InputError for a system with an `app_source`, which waits for ever unless a program pushes frames.
SLUICE_API void require_no_app_source(const Plan& plan);

}  // namespace sluice
