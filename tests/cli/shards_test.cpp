// Where a run's shard comes from, and that it says so.
#include "tests/cli/systems.hpp"

namespace sluice::test {
namespace {

constexpr const char* srun_shell = "export SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=4000; ";

TEST_F(Command, TypedIntoAnInteractiveSrunShellRunsAllRows) {
  for (const char* more : {"", "SLURM_TASK_PID=1 ", "PMI_RANK=0 PMI_SIZE=4 "}) {
    const Outcome outcome = run(srun_shell + std::string(more) + "sluice run rows.toml && mv squares.csv all.csv");
    ASSERT_EQ(outcome.status, 0) << more << outcome.err;
    EXPECT_CONTAINS(outcome.out, "Not a shard, since SLURM_PTY_PORT");
    EXPECT_EQ(folder.read("all.csv"), "square\n0\n1\n4\n9\n16\n");
  }
}

TEST_F(Command, LaunchedFromAnInteractiveSrunShellIsStillAShard) {
  for (const char* launch : {"SLURM_TASK_PID=$$ exec", "OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=4",
                             "PMI_RANK=0 PMI_SIZE=4 MPI_LOCALRANKID=0"}) {
    EXPECT_CONTAINS(run(srun_shell + std::string(launch) + " sluice run rows.toml").out, "Shard 0/4");
  }
  EXPECT_CONTAINS(run(srun_shell + std::string("SLURM_PROCID=2 sluice run rows.toml")).out, "Shard 2/4");
}

TEST_F(Command, AShardNamesItselfAndWhereThatCameFrom) {
  const Outcome outcome = run("SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 sluice run rows.toml");
  EXPECT_CONTAINS(outcome.out, "Shard 1/2, from SLURM_PROCID and SLURM_STEP_NUM_TASKS: 2 of 5 rows, starting at row 3");
  EXPECT_EQ(from_json("sluice run rows.toml --shard 2/3 --json", "j['shard']"),
            "{'index': 2, 'count': 3, 'from': '--shard'}");
  EXPECT_EQ(from_json("sluice run rows.toml --json", "j['shard']"), "None");
}

}  // namespace
}  // namespace sluice::test
