#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <sluice/files.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/json.hpp"
#include "apps/cli/ranks.hpp"

namespace sluice::cli {
namespace {

/// A source on the host may end at any frame, but one on a device has to say beforehand.
bool is_endless(const Plan& plan) {
  return !plan.frames && std::ranges::none_of(plan.components, [](const Plan::Component& component) {
    return component.inputs.empty() && !component.device && !component.constant;
  });
}

std::string shard_text(const Launch& launch, const RunInfo& run) {
  if (launch.is_in_srun_shell) return "Not a shard, since SLURM_PTY_PORT shows an interactive shell\n";
  if (launch.shard.count == 1) return "";
  return fmt::format("Shard {}/{}, from {}: {} of {} rows, starting at row {}\n", launch.shard.index,
                     launch.shard.count, launch.origin, run.shard_rows.count, run.all_rows.count, run.shard_rows.first);
}

/// The current folder, if the run writes no file.
std::filesystem::path first_output_folder(const RunInfo& run) {
  for (const RunInfo::Member& member : run.components) {
    for (const auto& [key, path] : member.output_paths) {
      if (!is_stream(path)) return std::filesystem::absolute(path).parent_path();
    }
  }
  return ".";
}

std::string summary_text(const Summary& summary) {
  const std::uint64_t count = summary.rows != 0 ? summary.rows : summary.frames;
  std::string text =
      fmt::format("{}{} {} in {} on {}, memory mode {}\n", summary.interrupted ? "Interrupted after " : "", count,
                  summary.rows != 0 ? "rows"
                  : count == 1      ? "frame"
                                    : "frames",
                  seconds_text(summary.seconds), summary.device, summary.memory);
  std::string findings;
  for (const std::string& finding : summary.findings) findings += finding + "\n";
  if (summary.frames == 0) return text + findings;
  std::vector<std::vector<std::string>> rows;
  for (const auto& [kind, steps] :
       {std::pair("", summary.components), {"adapter", summary.adapters}, {"read map", summary.maps}}) {
    for (const Summary::Step& step : steps) {
      rows.push_back({step.name,
                      *kind != '\0'    ? kind
                      : step.on_device ? "device"
                                       : "host",
                      fmt::format("{:>9}", seconds_text(step.seconds)),
                      step.bytes != 0 ? bytes_text(step.bytes) + " moved" : ""});
    }
  }
  text += columns(rows, "  ");
  text += fmt::format("{}{}; latency {} median, {} at the 99th percentile\n", rate_text(count, summary.seconds),
                      summary.dropped != 0 ? fmt::format(", and {} dropped", summary.dropped) : "",
                      seconds_text(summary.median_latency_seconds), seconds_text(summary.p99_latency_seconds));
  return text + fmt::format("Bottleneck: {}\n{}", summary.bottleneck, findings);
}

/// A sink for each port that --dump names.
void add_dumps(System& system, const std::vector<std::string>& ports) {
  for (const std::string& port : std::set(ports.begin(), ports.end())) {
    std::string folder;
    for (const char letter : port) folder += letter == '%' ? "%%" : letter == '/' ? "_" : std::string(1, letter);
    const std::string origin = "--dump";
    system.components.push_back({"dump " + port,
                                 origin,
                                 {{"type", "raw_logger", origin},
                                  {"inputs", Value::Table{{"frame", port}}, origin},
                                  {"path", fmt::format("dump/{}/%05d.npy", folder), origin}}});
  }
}

/// While it lives, what kernels print goes to standard error.
class PrintingAside {
 public:
  PrintingAside() { ::dup2(STDERR_FILENO, STDOUT_FILENO); }
  PrintingAside(const PrintingAside&) = delete;
  PrintingAside& operator=(const PrintingAside&) = delete;
  ~PrintingAside() {
    std::fflush(stdout);
    ::dup2(output_, STDOUT_FILENO);
    ::close(output_);
  }

 private:
  int output_ = ::dup(STDOUT_FILENO);
};

/// Ctrl-C also ends whatever reads the summary.
void print_summary(const std::string& text, const Summary& summary) {
  try {
    print(text);
  } catch (const BrokenPipe&) {
    if (!summary.interrupted) throw;
  }
}

Summary run_pipeline(Pipeline& pipeline, bool keeps_output_clean) {
  std::optional<PrintingAside> aside;
  if (keeps_output_clean) aside.emplace();
  return run_monitored(pipeline, terminal_monitor());
}

}  // namespace

int run_command(const RunFlags& flags) {
  const Launch launch = find_launch(flags.shard);
  RunOptions options;
  options.out = flags.out;
  options.frames = flags.frames;
  options.trace = flags.trace;
  options.shard = launch.shard;
  options.device_turn = launch.rank_on_node;
  System system = flags.system.load();
  add_dumps(system, flags.dumps);
  if (flags.resume) system.platform.set("resume", true);
  Pipeline pipeline(system, options);
  const bool output_taken = writes_to_standard_output(pipeline.run_info()) || flags.trace == "-";
  if (is_endless(pipeline.plan())) warn("no source has a count, so this runs until Ctrl-C; see --frames");

  Ranks ranks(launch, first_output_folder(pipeline.run_info()));
  const Summary summary = run_pipeline(pipeline, flags.json && !output_taken);
  const std::string report =
      flags.json ? json_of(summary, launch) : shard_text(launch, pipeline.run_info()) + summary_text(summary);
  if (output_taken) {
    fmt::print(stderr, "{}", report);
  } else {
    print_summary(report, summary);
  }
  const int status = exit_status(summary);
  if (status == differences) ranks.wait_for_all();
  return status;
}

}  // namespace sluice::cli
