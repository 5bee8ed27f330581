// Which shard a run is: by --shard, or by what mpirun or srun has put in the environment.
#pragma once

#include <sluice/run_info.hpp>

namespace sluice::cli {

struct Launch {
  Shard shard{};
  std::string origin{};  ///< The flag or the variables that gave the shard
  std::size_t rank_on_node = 0;
  /// Set under a launcher that ends every rank once one exits with an error: the job's name, and this rank in it.
  std::string job{};
  Shard rank{};
  bool is_in_srun_shell = false;  ///< Its rank is passed over
};

/// `flag` is what --shard was given, or empty.
Launch find_launch(const std::string& flag);

}  // namespace sluice::cli
