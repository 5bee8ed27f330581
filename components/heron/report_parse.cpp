// A report from its JSON.
#include <bit>
#include <numeric>

#include "components/campaigns/json.hpp"
#include "components/heron/report.hpp"

namespace sluice::heron {
namespace {

using campaigns::count_at;
using campaigns::index_at;
using campaigns::Json;

int bin_of(std::uint64_t ulps) { return ulps == 0 ? 0 : 1 + static_cast<int>(std::bit_width(ulps - 1)); }

void read_case(const Json& json, const ScalarType& format, Report& report) {
  Case found;
  found.index = count_at(json, "index");
  found.triangle = json.contains("triangle") ? count_at(json, "triangle", ElementType::max_channels) : 0;
  found.shape = index_at(json, "shape", shape_names);
  found.ulps = json.at("ulps").is_null() ? 0 : count_at(json, "ulps");
  found.replay = campaigns::text_at(json, "replay");
  for (std::size_t i = 0; i < value_names.size(); ++i)
    found.values[i] = campaigns::encoding_at(json.at("bits"), value_names[i], format);
  report.worst[index_at(json, "verdict", verdict_names)].push_back(std::move(found));
}

void read_findings(const Json& json, const ScalarType& format, Report& report) {
  report.max_ulps = count_at(json, "max_ulps");
  report.triangles_a_row = count_at(json, "triangles_a_row", 1 << 16);
  report.shapes = campaigns::read_counts(json.at("shapes"), shape_names);
  report.verdicts = campaigns::read_counts(json.at("verdicts"), verdict_names);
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

void require_consistent(const Report& report, std::uint64_t samples) {
  if (report.samples() != samples || (report.triangles_a_row == 1 && samples != report.covered_count()) ||
      samples != std::accumulate(report.verdicts.begin(), report.verdicts.end(), std::uint64_t{0})) {
    throw InputError("its shapes, verdicts and coverage do not add up to its samples");
  }
}

}  // namespace

Report Report::from_json(std::string_view text) {
  Report report;
  campaigns::Layout{"Heron", report_key, report_version}.read(text, report, [&](const Json& json) {
    if (report.covered.empty()) return;
    report.format = campaigns::float_format_at(json, "format");
    read_findings(json, *report.format, report);
    require_consistent(report, count_at(json, "samples"));
  });
  return report;
}

}  // namespace sluice::heron
