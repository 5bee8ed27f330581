// A report from its JSON.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sluice/error.hpp>

#include "components/heron/report.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::heron {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t max_shards = 1 << 20;

[[noreturn]] void refuse(const std::string& cause) { throw InputError("not a usable Heron report: " + cause); }

std::uint64_t count_of(const Json& value, const char* name, std::uint64_t limit) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > limit)
    refuse(fmt::format("'{}' is out of range", name));
  return value;
}

std::uint64_t count_at(const Json& json, const char* key, std::uint64_t limit = ~std::uint64_t{0}) {
  return count_of(json.at(key), key, limit);
}

std::string text_at(const Json& json, const char* key) {
  return json.at(key).is_null() ? "" : json.at(key).get<std::string>();
}

template <std::size_t N>
int index_at(const Json& json, const char* key, const std::array<const char*, N>& names) {
  const auto name = std::ranges::find(names, text_at(json, key));
  if (name == names.end()) refuse(fmt::format("there is no {} '{}'", key, text_at(json, key)));
  return static_cast<int>(name - names.begin());
}

Rows read_rows(const Json& json) {
  return {count_at(json, "first"), count_at(json, "count", ~count_at(json, "first"))};
}

int bin_of(std::uint64_t ulps) { return ulps == 0 ? 0 : 1 + static_cast<int>(std::bit_width(ulps - 1)); }

void read_case(const Json& json, const ScalarType& format, Report& report) {
  Case found;
  found.index = count_at(json, "index");
  found.triangle = json.contains("triangle") ? count_at(json, "triangle", ElementType::max_channels) : 0;
  found.shape = index_at(json, "shape", shape_names);
  found.ulps = json.at("ulps").is_null() ? 0 : count_at(json, "ulps");
  found.replay = text_at(json, "replay");
  for (std::size_t i = 0; i < value_names.size(); ++i) {
    const auto bits =
        numbers::from_text(ScalarType::unsigned_integer(format.bits), text_at(json.at("bits"), value_names[i]));
    if (!bits) refuse(fmt::format("case {} has bits that are no {}", found.index, format.name()));
    found.values[i] = *bits;
  }
  report.worst[index_at(json, "verdict", verdict_names)].push_back(std::move(found));
}

void read_findings(const Json& json, const ScalarType& format, Report& report) {
  report.max_ulps = count_at(json, "max_ulps");
  report.triangles_a_row = count_at(json, "triangles_a_row", 1 << 16);
  for (int i = 0; i < SHAPES; ++i) report.shapes[i] = count_at(json.at("shapes"), shape_names[i]);
  for (int i = 0; i < VERDICTS; ++i) report.verdicts[i] = count_at(json.at("verdicts"), verdict_names[i]);
  for (const Json& bin : json.at("error_histogram"))
    report.histogram[bin_of(count_at(bin, "max_ulps"))] = count_at(bin, "count");
  const int step = MAP_STEP(format.mantissa_bits());
  for (const Json& cell : json.at("error_map")) {
    const auto place = [&](const char* key) { return count_at(cell, key, (MAP_SIDE - 1) * step) / step; };
    report.map[place("flatness") * MAP_SIDE + place("thinness")] = {count_at(cell, "count"), count_at(cell, "wrong"),
                                                                    bin_of(count_at(cell, "max_ulps"))};
  }
  for (const char* list : {"worst", "worst_ok"}) {
    for (const Json& found : json.at(list)) read_case(found, format, report);
  }
}

/// Returns the number of rows covered.
std::uint64_t read_coverage(const Json& json, Report& report) {
  std::uint64_t total = 0, next = report.planned.first;
  for (const Json& item : json) {
    const Rows rows = read_rows(item);
    if (rows.first < next || rows.count == 0 || rows.first + rows.count > report.planned.first + report.planned.count) {
      refuse("what it covers is out of order, or was not planned");
    }
    report.covered.push_back(rows);
    total += rows.count;
    next = rows.first + rows.count;
  }
  return total;
}

Report read_report(const Json& json) {
  if (!json.contains("heron_report")) refuse("it has no 'heron_report' key");
  if (const std::uint64_t version = count_at(json, "heron_report"); version != report_version) {
    refuse(fmt::format("its version is {}, and this release reads version {}", version, report_version));
  }
  Report report;
  const Json& campaign = json.at("campaign");
  campaign.at("settings").get_to(report.campaign.settings);
  for (const auto& [name, offset] : campaign.at("sources").items()) {
    if (!offset.is_number_integer()) refuse("a source's offset is no integer");
    report.campaign.sources[name] = offset;
  }
  report.campaign.command = text_at(campaign, "command");
  report.planned = read_rows(json.at("planned"));
  const std::uint64_t rows = read_coverage(json.at("covers"), report);
  if (json.contains("shards")) {
    report.shard_count = count_at(json.at("shards"), "count", max_shards);
    for (const Json& shard : json.at("shards").at("present"))
      report.shards.insert(count_of(shard, "present", max_shards));
  }
  if (rows == 0) return report;

  const auto format = ScalarType::parse(text_at(json, "format"));
  if (!format || !format->is_float()) refuse("its format is no float format");
  report.format = format;
  read_findings(json, *format, report);
  if (report.samples() != count_at(json, "samples") || (report.triangles_a_row == 1 && report.samples() != rows) ||
      report.samples() != std::accumulate(report.verdicts.begin(), report.verdicts.end(), std::uint64_t{0})) {
    refuse("its shapes, verdicts and coverage do not add up to its samples");
  }
  return report;
}

}  // namespace

Report from_json(std::string_view text) {
  try {
    return read_report(Json::parse(text));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    refuse(std::string(message.substr(message.find("] ") + 2)));
  }
}

}  // namespace sluice::heron
