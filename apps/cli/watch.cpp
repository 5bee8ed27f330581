// Signals and the progress bar.
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::atomic<Clock::rep> first_signal_at = 0;

void on_slow_stop(int /*signal*/) {
  constexpr std::string_view text =
      "sluice: still finishing, perhaps waiting on a pipe that nothing reads; another Ctrl-C abandons the open files\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
}

// `timeout` and `mpirun` send one signal twice, so only a later one means that the user will not wait.
void on_signal(int /*signal*/) {
  const Clock::rep now = Clock::now().time_since_epoch().count();
  Clock::rep first = 0;
  if (first_signal_at.compare_exchange_strong(first, now)) {
    ::alarm(2);
  } else if (Clock::duration(now - first) > 1s) {
    ::_exit(interrupted);
  }
}

std::string progress_text(const Progress& progress) {
  if (progress.stage == Progress::Stage::stopping) return "finishing the frames in flight";
  const std::uint64_t count = progress.rows.value_or(progress.frames);
  std::string rate =
      fmt::format("{} {}, {}", count, progress.rows ? "rows" : "frames", rate_text(count, progress.seconds));
  if (!progress.planned_frames || *progress.planned_frames == 0) return rate;
  constexpr int width = 24;
  const double share = static_cast<double>(progress.frames) / static_cast<double>(*progress.planned_frames);
  return fmt::format("[{:{}}] {:3.0f}% {}", std::string(static_cast<std::size_t>(share * width), '#'), width,
                     100 * share, rate);
}

class ProgressBar {
 public:
  void start(const RunInfo& run) {
    const bool shares_terminal = writes_to_standard_output(run) && ::isatty(STDOUT_FILENO) != 0;
    enabled_ = ::isatty(STDERR_FILENO) != 0 && !shares_terminal;
  }

  void show(const Progress& progress) {
    if (progress.stage == Progress::Stage::ended) {
      if (std::exchange(shown_, false)) std::fputs("\033[K", stderr);
    } else if (enabled_ && progress.seconds > 0.25) {
      // The cursor goes back to the line's start, so that a warning writes over the bar.
      // Unlike fmt::print, fprintf does not throw when the terminal has gone.
      std::fprintf(stderr, "\033[K%s\r", progress_text(progress).c_str());
      shown_ = true;
    }
  }

 private:
  bool enabled_ = false, shown_ = false;
};

}  // namespace

void catch_interrupts() {
  std::signal(SIGALRM, on_slow_stop);
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup
}

bool was_interrupted() { return first_signal_at != 0; }

Monitor terminal_monitor() {
  const auto bar = std::make_shared<ProgressBar>();
  // Until the run starts there is nothing to finish, and a signal should end a slow build at once.
  const auto start = [bar](const RunInfo& run) {
    bar->start(run);
    catch_interrupts();
  };
  return {.on_start = start,
          .on_progress = [bar](const Progress& progress) { bar->show(progress); },
          .should_stop = was_interrupted};
}

}  // namespace sluice::cli
