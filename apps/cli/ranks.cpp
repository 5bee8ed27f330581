#include "apps/cli/ranks.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sluice/text.hpp>
#include <thread>
#include <utility>

#include "apps/cli/commands.hpp"

namespace sluice::cli {

namespace fs = std::filesystem;

namespace {

constexpr const char* running = ".running";
std::string finished(int run) { return fmt::format(".finished-{}", run); }

}  // namespace

Ranks::Ranks(const Launch& launch, const fs::path& output_folder) : rank_(launch.rank) {
  if (launch.job.empty() || rank_.count == 1) return;
  folder_ = output_folder / (".sluice-ranks-" + hex_digest(launch.job));
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  while (fs::exists(mark(finished(run_)), ignored)) ++run_;
  is_running_ = std::ofstream(mark(running)).is_open();
}

fs::path Ranks::mark(const std::string& state) const { return folder_ / (std::to_string(rank_.index) + state); }

std::uint64_t Ranks::count(const std::string& state) const {
  std::error_code gone;
  std::uint64_t found = 0;
  for (fs::directory_iterator entry(folder_, gone); entry != fs::directory_iterator(); entry.increment(gone))
    found += entry->path().extension() == state;
  return found;
}

void Ranks::finish() {
  if (!std::exchange(is_running_, false)) return;
  std::error_code ignored;
  fs::rename(mark(running), mark(finished(run_)), ignored);
  const bool is_last = count(finished(run_)) == rank_.count && count(running) + count(finished(run_ + 1)) == 0;
  if (is_last) fs::remove_all(folder_, ignored);
}

void Ranks::wait_for_all() {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  if (folder_.empty()) return;
  if (!is_running_)
    return warn(fmt::format("cannot write {}, so mpirun may end the other ranks early", folder_.string()));
  finish();
  const Clock::time_point last_arrival = Clock::now() + 1min;
  std::error_code ignored;
  while (fs::exists(mark(finished(run_)), ignored) && count(finished(run_)) < rank_.count && !was_interrupted()) {
    if (Clock::now() > last_arrival && count(running) == 0) {
      fs::remove_all(folder_, ignored);
      return warn(
          fmt::format("not every rank writes to {}, so mpirun may end some early", folder_.parent_path().string()));
    }
    std::this_thread::sleep_for(200ms);
  }
}

}  // namespace sluice::cli
