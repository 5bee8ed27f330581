// Writing to the log. Safe from any thread. Each line of a text becomes an entry, but for a warning.
#pragma once

#include <functional>
#include <string>

namespace sluice {

void log_warning(const std::string& text);
void log_info(const std::string& text);
/// Calls `text` only if the level asks for it.
void log_debug(const std::function<std::string()>& text);

}  // namespace sluice
