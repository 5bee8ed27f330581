// The commands of `sluice`. main.cpp reads the flags; each command returns its exit status or throws.
#pragma once

#include <sluice/monitor.hpp>
#include <sluice/overrides.hpp>
#include <sluice/sample.hpp>
#include <sluice/vectors.hpp>

namespace sluice::cli {

enum Exit { done = 0, failed = 1, refused = 2, differences = 3, interrupted = 130 };

struct SystemFlags {
  std::string file;
  Overrides overrides;

  System load() const;
};

/// Shows a progress bar on a terminal, and stops cleanly at a signal.
Monitor terminal_monitor();
/// From here on SIGINT, SIGTERM and SIGHUP only set was_interrupted(), until one comes again after a second.
void catch_interrupts();
bool was_interrupted();
bool writes_to_standard_output(const RunInfo& run);
/// Prints the failed checks, and gives the status that a run's summary calls for.
int exit_status(const Summary& summary);
/// Writes to standard output, and throws if that fails.
void print(std::string_view text);
/// To standard error.
void warn(const std::string& message);
/// Warns of the devices that are left out, or cannot run a system.
void warn_of_unusable_devices(const DeviceSurvey& survey);
/// Rows of cells as aligned columns.
std::string columns(const std::vector<std::vector<std::string>>& rows, const std::string& indent = "");
std::string bytes_text(std::uint64_t bytes);
std::string seconds_text(double seconds);
std::string rate_text(std::uint64_t count, double seconds);
/// Reads a count as people type it: 1000000, 1_000_000 or 1e6. Throws an InputError that names the flag.
std::uint64_t parse_count(const std::string& flag, const std::string& text);

struct DevicesFlags {
  bool json = false;
};
int devices_command(const DevicesFlags& flags);

struct ComponentsFlags {
  std::string name;
  std::vector<std::string> plugins;
  // For a kernel file.
  std::vector<std::string> defines, include_dirs;
  std::string options, entry, device;
};
int components_command(const ComponentsFlags& flags);

struct PlanFlags {
  SystemFlags system;
  bool json = false, dot = false;
};
int plan_command(const PlanFlags& flags);

struct RunFlags {
  SystemFlags system;
  std::optional<std::uint64_t> frames;
  std::string out, trace, shard;
  std::vector<std::string> dumps;
  bool json = false, resume = false;
};
int run_command(const RunFlags& flags);

struct VerifyFlags {
  SystemFlags system;
  std::optional<std::uint64_t> frames;
  std::uint64_t ulps = 0;
};
int verify_command(const VerifyFlags& flags);

struct TuneFlags {
  SystemFlags system;
  std::optional<std::uint64_t> frames;
  std::string output;
};
int tune_command(const TuneFlags& flags);

struct SampleFlags {
  Overrides overrides;
  std::string file, output = "-";
  std::uint64_t count = 0, seed = 0, first = 0, retries = 1000;
  std::vector<std::string> columns;
  ConstraintOptions reading;
  ReportOptions report;
};
int sample_command(const SampleFlags& flags);

struct MergeFlags {
  std::vector<std::string> reports;
  std::string output, html;
  bool strict = false;
};
int merge_command(const MergeFlags& flags);

struct VectorsFlags {
  std::string operation;
  VectorOptions options;
  bool print_classes = false;
};
int vectors_command(const VectorsFlags& flags);

struct CheckFlags {
  std::string operation, file;
  CheckOptions options;
};
int check_command(const CheckFlags& flags);

struct NewFlags {
  std::string kind, folder;
};
int new_command(const NewFlags& flags);

struct GenerateFlags {
  SystemFlags system;
  std::string output;
};
int generate_command(const GenerateFlags& flags);

}  // namespace sluice::cli
