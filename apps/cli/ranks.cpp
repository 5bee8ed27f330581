#include "apps/cli/ranks.hpp"

#include <fmt/format.h>

#include <fstream>
#include <thread>

#include "apps/cli/commands.hpp"

namespace sluice::cli {

namespace fs = std::filesystem;

// A folder that cannot be written fails the run's own outputs, with a better message.
Ranks::Ranks(const Launch& launch, const fs::path& output_folder) : rank_(launch.rank) {
  if (launch.job.empty() || rank_.count == 1 || output_folder.empty()) return;
  folder_ = output_folder / fmt::format(".sluice-ranks-{:x}", std::hash<std::string>()(launch.job));
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  fs::remove(mark(".finished"), ignored);
  std::ofstream(mark(".running")).close();
}

fs::path Ranks::mark(const char* state) const { return folder_ / (std::to_string(rank_.index) + state); }

std::uint64_t Ranks::count(const char* state) const {
  std::error_code gone;
  std::uint64_t found = 0;
  for (fs::directory_iterator entry(folder_, gone); entry != fs::directory_iterator(); entry.increment(gone))
    found += entry->path().extension() == state;
  return found;
}

void Ranks::finish() const {
  if (folder_.empty()) return;
  std::error_code ignored;
  fs::rename(mark(".running"), mark(".finished"), ignored);
  if (count(".finished") == rank_.count) fs::remove_all(folder_, ignored);
}

void Ranks::wait_for_all() const {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  const Clock::time_point last_arrival = Clock::now() + 1min;
  finish();
  std::error_code ignored;
  while (!folder_.empty() && fs::exists(mark(".finished"), ignored) && !was_interrupted()) {
    const std::uint64_t running = count(".running"), finished = count(".finished");
    if (finished == rank_.count || (running == 0 && Clock::now() > last_arrival)) {
      if (finished < rank_.count) {
        warn(fmt::format("{} of the {} ranks do not share {}, so mpirun may now end them early", rank_.count - finished,
                         rank_.count, folder_.parent_path().string()));
      }
      fs::remove_all(folder_, ignored);
      return;
    }
    std::this_thread::sleep_for(200ms);
  }
}

}  // namespace sluice::cli
