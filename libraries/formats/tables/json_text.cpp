#include "libraries/formats/tables/json_text.hpp"

#include <nlohmann/json.hpp>

namespace sluice::tables {

std::string to_json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::string> from_json_string(std::string_view literal) {
  const auto json = nlohmann::json::parse(literal, nullptr, false);
  return json.is_string() ? std::optional(json.get<std::string>()) : std::nullopt;
}

}  // namespace sluice::tables
