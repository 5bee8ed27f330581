// Open MPI ends every rank once one exits with an error. So a rank whose check has failed keeps its status, and waits
// for the others before it exits. They see each other through a hidden folder beside their outputs.
#pragma once

#include "apps/cli/launch.hpp"

namespace sluice::cli {

/// Does nothing outside such a job, or with no folder for outputs.
class Ranks {
 public:
  /// Marks this rank as running.
  Ranks(const Launch& launch, const std::filesystem::path& output_folder);
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() { finish(); }

  /// Finishes, and waits for the others. It gives up, with a warning, on those that do not show up within a minute.
  void wait_for_all() const;

 private:
  /// Marks this rank as finished. The last to finish removes the folder.
  void finish() const;
  std::uint64_t count(const char* state) const;
  std::filesystem::path mark(const char* state) const;

  std::filesystem::path folder_;
  Shard rank_;
};

}  // namespace sluice::cli
