#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sluice::tables {

std::string to_json_string(const std::string& text);
/// Nothing unless `literal`, with its quotes, is a JSON string.
std::optional<std::string> from_json_string(std::string_view literal);

}  // namespace sluice::tables
