// What every row of the benchmark shares: the device, the timing rule and the table.
#pragma once

#include <functional>
#include <sluice/pipeline.hpp>

namespace sluice::bench {

namespace fs = std::filesystem;

/// One timed run, which returns frames or samples a second.
using Contender = std::function<double()>;

struct Row {
  std::string job, beside;
  double ours = 0, theirs = 0;
  std::string unit;
  double at_least = 0, at_most = 0;  ///< The target for ours / theirs; 0 for none
};

class Bench {
 public:
  /// `source` is the checkout, which holds examples/ and the peers' scripts.
  Bench(fs::path source, std::string device, int rounds);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench();

  const DeviceInfo& device() const { return device_; }
  bool on_gpu() const { return device_.kind == DeviceInfo::Kind::gpu; }
  const std::string& device_choice() const { return choice_; }
  const fs::path& source() const { return source_; }
  /// A folder that is removed at the end.
  const fs::path& scratch() const { return scratch_; }
  /// A program that was built beside this one.
  static fs::path program(const std::string& name);

  /// A system of the checkout, on the device, with these --set assignments.
  System load(const fs::path& file, const std::vector<std::string>& assignments = {}) const;
  Summary run(const System& system) const;
  /// Times a whole run by its summary, in rows a second if it has rows, else in frames.
  Contender contender(const System& system) const;
  /// The first frame of these outputs, given as name and "component.port".
  std::map<std::string, Array> first_frame(System system, const Value::Table& outputs) const;

  /// Each contender's median. After a warm-up they take turns, so that a busy moment hits them alike.
  std::vector<double> race(const std::vector<Contender>& contenders) const;
  /// Runs a peer that is a program of its own, with the number of rounds as its last argument, and returns the numbers
  /// that it prints. Returns none, and says so, if its library is not installed.
  std::vector<double> run_peer(std::vector<std::string> command, const std::string& name) const;
  /// The command for a job of peers/peers.py.
  std::vector<std::string> python_peer(const std::string& job) const;

  /// Throws CheckFailure unless a figure from Sluice's results and the same from a peer's are that close.
  static void require_agreement(const std::string& what, double ours, double theirs, double tolerance);
  void print_heading() const;
  static void print(const Row& row);

 private:
  fs::path source_, scratch_;
  std::string choice_;
  int rounds_;
  DeviceInfo device_;
};

void vision_rows(const Bench& bench);
void small_frame_rows(const Bench& bench);
void overlap_rows(const Bench& bench);
void launched_rows(const Bench& bench);
void fusion_rows(const Bench& bench);
void edge_rows(const Bench& bench);
void operation_rows(const Bench& bench);
void float_rows(const Bench& bench);
void heron_rows(const Bench& bench);
void scene_rows(const Bench& bench);
void class_rows(const Bench& bench);
void vector_rows(const Bench& bench);
void accuracy_rows(const Bench& bench);
void table_rows(const Bench& bench);
void file_rows(const Bench& bench);
void video_rows(const Bench& bench);
void scaling_rows(const Bench& bench);
void start_rows(const Bench& bench);
void tuning_rows(const Bench& bench);
void python_rows(const Bench& bench);

}  // namespace sluice::bench
