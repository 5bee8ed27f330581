#include <fmt/format.h>
#include <getopt.h>

#include <algorithm>

#include "apps/bench/bench.hpp"

namespace sluice::bench {
namespace {

constexpr const char* kUsage = R"(Measures Sluice beside its peers, checks that their results agree, and prints a table.

usage: sluice_bench [--device DEVICE] [--rounds N] [--source CHECKOUT] [JOB...]
jobs:  vision small overlap launched fusion edges operations floats heron scene classes vectors accuracy tables
       files video scaling start tuning python (all, if none is named)

A missed target is marked in the table. The exit status is 3 if results disagree.
)";

struct Job {
  std::string name;
  void (*rows)(const Bench&);
};

int run(int argc, char** argv) {
  const std::vector<Job> all{{"vision", vision_rows},        {"small", small_frame_rows}, {"overlap", overlap_rows},
                             {"launched", launched_rows},    {"fusion", fusion_rows},     {"edges", edge_rows},
                             {"operations", operation_rows}, {"floats", float_rows},      {"heron", heron_rows},
                             {"scene", scene_rows},          {"classes", class_rows},     {"vectors", vector_rows},
                             {"accuracy", accuracy_rows},    {"tables", table_rows},      {"files", file_rows},
                             {"video", video_rows},          {"scaling", scaling_rows},   {"start", start_rows},
                             {"tuning", tuning_rows},        {"python", python_rows}};
  const std::array<option, 5> flags{{{"device", required_argument, nullptr, 'd'},
                                     {"rounds", required_argument, nullptr, 'r'},
                                     {"source", required_argument, nullptr, 's'},
                                     {"help", no_argument, nullptr, 'h'}}};
  const char* from_environment = std::getenv("SLUICE_DEVICE");
  std::string device = from_environment != nullptr ? from_environment : "auto", source = ".";
  int rounds = 5;
  for (int flag = 0; (flag = ::getopt_long(argc, argv, "h", flags.data(), nullptr)) != -1;) {
    if (flag == 'd') device = optarg;
    if (flag == 's') source = optarg;
    if (flag == 'r') rounds = static_cast<int>(Value::parse(optarg).as_integer(1, 1000));
    if (flag == 'h' || flag == '?') {
      std::fputs(kUsage, flag == 'h' ? stdout : stderr);
      return flag == 'h' ? 0 : 2;
    }
  }

  std::vector<Job> jobs;
  for (const std::string name : std::span(argv + optind, argv + argc)) {
    const auto job = std::ranges::find(all, name, &Job::name);
    if (job == all.end()) throw InputError(fmt::format("there is no job '{}'; --help lists them", name));
    jobs.push_back(*job);
  }
  const Bench bench(fs::absolute(source), device, rounds);
  bench.print_heading();
  for (const Job& job : jobs.empty() ? all : jobs) job.rows(bench);
  return 0;
}

}  // namespace
}  // namespace sluice::bench

int main(int argc, char** argv) {
  try {
    return sluice::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sluice_bench: %s\n", error.what());
    if (dynamic_cast<const sluice::CheckFailure*>(&error) != nullptr) return 3;
    return dynamic_cast<const sluice::InputError*>(&error) != nullptr ? 2 : 1;
  }
}
