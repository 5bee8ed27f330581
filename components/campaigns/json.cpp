#include "components/campaigns/json.hpp"

#include <fmt/format.h>

#include "libraries/numbers/text.hpp"

namespace sluice::campaigns {
namespace {

constexpr std::uint64_t max_shards = 1 << 20;

OrderedJson write_rows(Rows rows) { return {{"first", rows.first}, {"count", rows.count}}; }

std::uint64_t count_of(const Json& value, const char* name, std::uint64_t limit) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > limit)
    throw InputError(fmt::format("'{}' is out of range", name));
  return value;
}

Rows read_rows(const Json& json) {
  return {count_at(json, "first"), count_at(json, "count", ~count_at(json, "first"))};
}

Campaign read_campaign(const Json& json) {
  Campaign campaign;
  json.at("settings").get_to(campaign.settings);
  for (const auto& [name, offset] : json.at("sources").items()) {
    if (!offset.is_number_integer()) throw InputError("a source's offset is no integer");
    campaign.sources[name] = offset;
  }
  campaign.command = text_at(json, "command");
  return campaign;
}

Coverage read_coverage(const Json& json) {
  Coverage coverage;
  coverage.campaign = read_campaign(json.at("campaign"));
  const Rows planned = coverage.planned = read_rows(json.at("planned"));
  std::uint64_t next = planned.first;
  for (const Json& item : json.at("covers")) {
    const Rows rows = read_rows(item);
    if (rows.first < next || rows.count == 0 || rows.first + rows.count > planned.first + planned.count)
      throw InputError("what it covers is out of order, or was not planned");
    coverage.covered.push_back(rows);
    next = rows.first + rows.count;
  }
  if (json.contains("shards")) {
    coverage.shard_count = count_at(json.at("shards"), "count", max_shards);
    for (const Json& shard : json.at("shards").at("present"))
      coverage.shards.insert(count_of(shard, "present", max_shards));
  }
  return coverage;
}

}  // namespace

OrderedJson text_or_null(const std::string& text) { return text.empty() ? OrderedJson() : OrderedJson(text); }

OrderedJson decimal(const ScalarType& format, numbers::Bits bits) {
  const std::string text = numbers::to_text(format, bits);
  const bool fits = numbers::is_finite(format, bits) && format.exponent_bits <= 11 && format.mantissa_bits() <= 52;
  return fits ? OrderedJson::parse(text) : OrderedJson(text);
}

OrderedJson encoding(const ScalarType& format, numbers::Bits bits) { return "0x" + numbers::to_hex(bits, format.bits); }

void write_coverage(OrderedJson& json, const Coverage& coverage) {
  json["planned"] = write_rows(coverage.planned);
  json["covers"] = OrderedJson::array();
  for (const Rows rows : coverage.covered) json["covers"].push_back(write_rows(rows));
  json["missing"] = OrderedJson::array();
  for (const Rows rows : coverage.missing()) {
    json["missing"].push_back(write_rows(rows));
    json["missing"].back()["command"] = text_or_null(coverage.command_for_missing(rows));
  }
  if (coverage.shard_count > 1 && !coverage.missing().empty())
    json["shards"] = {{"count", coverage.shard_count}, {"present", coverage.shards}};
}

std::string finish_json(OrderedJson json, const Campaign& campaign) {
  json["campaign"] = {
      {"settings", campaign.settings}, {"command", text_or_null(campaign.command)}, {"sources", campaign.sources}};
  return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

bool Layout::is_claimed_by(std::string_view text) const {
  bool has_key = false;
  const auto look = [&](int depth, Json::parse_event_t event, const Json& item) {
    has_key = has_key || (depth == 1 && event == Json::parse_event_t::key && item == key);
    return true;
  };
  [[maybe_unused]] const Json whole = Json::parse(text, look, /*allow_exceptions=*/false);
  return has_key;
}

void Layout::read(std::string_view text, Coverage& coverage, const std::function<void(const Json&)>& read_rest) const {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("not a usable {} report: {}", name, cause));
  };
  try {
    const Json json = Json::parse(text);
    if (!json.contains(key)) throw InputError(fmt::format("it has no '{}' key", key));
    if (const std::uint64_t given = count_at(json, key); given != version)
      throw InputError(fmt::format("its version is {}, and this release reads version {}", given, version));
    coverage = read_coverage(json);
    read_rest(json);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw refusal(message.substr(message.find("] ") + 2));
  } catch (const InputError& error) {
    throw refusal(error.what());
  }
}

std::uint64_t count_at(const Json& json, const char* key, std::uint64_t limit) {
  return count_of(json.at(key), key, limit);
}

std::string text_at(const Json& json, const char* key) {
  return json.at(key).is_null() ? "" : json.at(key).get<std::string>();
}

ScalarType float_format_at(const Json& json, const char* key) {
  const auto format = ScalarType::parse(text_at(json, key));
  if (!format || !format->is_float()) throw InputError(fmt::format("its {} is no float format", key));
  return *format;
}

numbers::Bits encoding_at(const Json& json, const char* key, const ScalarType& format) {
  const auto bits = numbers::from_text(ScalarType::unsigned_integer(format.bits), text_at(json, key));
  if (!bits) throw InputError(fmt::format("a '{}' has bits that are no {}", key, format.name()));
  return *bits;
}

}  // namespace sluice::campaigns
