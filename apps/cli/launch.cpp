#include "apps/cli/launch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

struct Launcher {
  const char *rank, *size, *rank_on_node;
  const char* job = nullptr;  ///< Only where a rank's exit status ends the others
};
// A launcher may run within a later one. A Slurm batch script has a rank too, but no step.
constexpr Launcher open_mpi{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK",
                            "PMIX_NAMESPACE"};
constexpr Launcher mpich{"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"};
constexpr Launcher srun{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"};

std::optional<std::uint64_t> number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::optional(parse_count(variable, text)) : std::nullopt;
}

/// The shell of `srun --pty` is task 0 of its step, but the other tasks do not run what is typed into it. The tasks of
/// an srun that is typed there inherit the port.
bool is_typed_into_srun_shell() {
  const bool is_the_task = number_in("SLURM_TASK_PID") == static_cast<std::uint64_t>(::getpid());
  return std::getenv("SLURM_PTY_PORT") != nullptr && number_in(srun.rank) == 0 && !is_the_task;
}

/// srun sets MPICH's rank and size too, but not its rank on the node.
bool comes_from_srun(const Launcher* launcher) {
  return launcher == &srun || (launcher == &mpich && !number_in(mpich.rank_on_node));
}

Launch launch_from_environment() {
  for (const Launcher* launcher : {&open_mpi, &mpich, &srun}) {
    const auto rank = number_in(launcher->rank), size = number_in(launcher->size);
    if (!rank || !size) continue;
    if (comes_from_srun(launcher) && is_typed_into_srun_shell()) return {.is_in_srun_shell = *size > 1};
    const char* job = launcher->job != nullptr ? std::getenv(launcher->job) : nullptr;
    return {.shard = {*rank, *size},
            .origin = fmt::format("{} and {}", launcher->rank, launcher->size),
            .rank_on_node = number_in(launcher->rank_on_node).value_or(number_in(srun.rank_on_node).value_or(0)),
            .job = job != nullptr ? job : "",
            .rank = {*rank, *size}};
  }
  return {};
}

}  // namespace

Launch find_launch(const std::string& flag) {
  Launch launch = launch_from_environment();
  if (flag.empty()) return launch;
  const std::size_t slash = flag.find('/');
  if (slash == std::string::npos) throw InputError(fmt::format("--shard takes K/N, such as 0/4, not '{}'", flag));
  launch.shard = {parse_count("--shard", flag.substr(0, slash)), parse_count("--shard", flag.substr(slash + 1))};
  launch.origin = "--shard";
  launch.is_in_srun_shell = false;
  return launch;
}

}  // namespace sluice::cli
