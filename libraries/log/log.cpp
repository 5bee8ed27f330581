#include "libraries/log/log.hpp"

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <optional>
#include <sluice/error.hpp>
#include <sluice/log.hpp>
#include <sstream>

namespace sluice {
namespace {

using Level = spdlog::level::level_enum;

std::optional<Level> level_named(const std::string& name) {
  const Level level = spdlog::level::from_str(name);
  return level != Level::off || name == "off" ? std::optional(level) : std::nullopt;
}

/// As users may type it: in either case, and with spaces.
std::string plain_name(std::string text) {
  std::erase(text, ' ');
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

/// Reads "info" or "off,sluice=debug". spdlog's own reader would also set the levels of the calling program's loggers.
Level level_from_environment() {
  const char* variable = std::getenv("SPDLOG_LEVEL");
  std::istringstream entries(plain_name(variable != nullptr ? variable : ""));
  const std::string own_prefix = "sluice=";
  std::optional<Level> own, general;
  for (std::string entry; std::getline(entries, entry, ',');) {
    if (entry.starts_with(own_prefix)) own = level_named(entry.substr(own_prefix.size()));
    if (const auto level = level_named(entry)) general = level;
  }
  return own.value_or(general.value_or(Level::warn));
}

// Never destroyed, because a pipeline may still warn while the process exits.
spdlog::logger& logger() {
  static spdlog::logger* const instance = [] {
    auto* made = new spdlog::logger("sluice", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern("%n: %l: %v");
    made->set_level(level_from_environment());
    return made;
  }();
  return *instance;
}

void log_lines(Level level, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) logger().log(level, spdlog::string_view_t(line));
}

}  // namespace

void set_log_level(std::string_view level) {
  const std::optional<Level> known = level_named(plain_name(std::string(level)));
  if (!known) {
    throw InputError(
        fmt::format("unknown log level '{}'{}", level, did_you_mean(level, {"debug", "info", "warn", "error", "off"})));
  }
  logger().set_level(*known);
}

void log_warning(const std::string& text) { logger().log(Level::warn, spdlog::string_view_t(text)); }

void log_info(const std::string& text) { log_lines(Level::info, text); }

void log_debug(const std::function<std::string()>& text) {
  if (logger().should_log(Level::debug)) log_lines(Level::debug, text());
}

}  // namespace sluice
