// Open MPI ends every rank once one exits with an error. So a rank whose check has failed keeps its status, and waits
// for the others before it exits. They see each other through a hidden folder beside their outputs.
#pragma once

#include "apps/cli/launch.hpp"

namespace sluice::cli {

/// Marks this rank as running while it lives. Does nothing outside such a job.
class Ranks {
 public:
  Ranks(const Launch& launch, const std::filesystem::path& output_folder);
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() { finish(); }

  /// Finishes, and waits for the others. It gives up, with a warning, on those that do not show up within a minute.
  void wait_for_all();

 private:
  /// The last rank to finish removes the folder.
  void finish();
  /// A mark is a file that is named after its rank, and ends in a state.
  std::filesystem::path mark(const std::string& state) const;
  std::uint64_t count(const std::string& state) const;

  std::filesystem::path folder_;
  Shard rank_;
  int run_ = 1;  ///< A rank may be a script that runs several systems, and each waits for its like
  bool is_running_ = false;
};

}  // namespace sluice::cli
