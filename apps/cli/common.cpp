#include <fmt/format.h>

#include <sluice/files.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {

System SystemFlags::load() const {
  System system = System::load(file);
  overrides.apply_to(system);
  return system;
}

int exit_status(const Summary& summary) {
  for (const std::string& check : summary.failed_checks) fmt::print(stderr, "sluice: {}\n", check);
  return summary.interrupted ? interrupted : summary.failed_checks.empty() ? done : differences;
}

bool writes_to_standard_output(const RunInfo& run) {
  for (const RunInfo::Member& member : run.components) {
    for (const auto& [key, path] : member.output_paths) {
      if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1") return true;
    }
  }
  return false;
}

void print(std::string_view text) { write_file("-", text); }

void warn(const std::string& message) { std::fprintf(stderr, "sluice: warning: %s\n", message.c_str()); }

void warn_of_unusable_devices(const DeviceSurvey& survey) {
  for (const std::string& warning : survey.warnings) warn(warning);
  for (std::size_t i = 0; i < survey.devices.size(); ++i) {
    if (!survey.obstacles[i].empty())
      warn(fmt::format("device {}, {}, {}", i, survey.devices[i].name, survey.obstacles[i]));
  }
}

std::string columns(const std::vector<std::vector<std::string>>& rows, const std::string& indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line = indent;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += widths[i] == 0 ? "" : fmt::format("{:{}}  ", row[i], widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string bytes_text(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  auto amount = static_cast<double>(bytes) / 1024;
  const char* prefix = "KMGTPE";
  while (amount >= 1024) {
    amount /= 1024;
    ++prefix;
  }
  return fmt::format("{:.1f} {}iB", amount, *prefix);
}

std::string seconds_text(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  return seconds >= 1e-3 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.1f} us", seconds * 1e6);
}

std::string rate_text(std::uint64_t count, double seconds) {
  const double rate = static_cast<double>(count) / seconds;
  if (rate >= 1e9) return fmt::format("{:.2f} billion a second", rate / 1e9);
  return rate >= 1e6 ? fmt::format("{:.2f} million a second", rate / 1e6) : fmt::format("{:.1f} a second", rate);
}

std::uint64_t parse_count(const std::string& flag, const std::string& text) {
  try {
    return Value::parse(text).as_unsigned();
  } catch (const InputError&) {
    throw InputError(fmt::format("{} takes a whole number from 0 up, not '{}'", flag, text));
  }
}

}  // namespace sluice::cli
