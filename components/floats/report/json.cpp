#include <nlohmann/json.hpp>

#include "components/floats/report/tally.hpp"

namespace sluice::floats {
namespace {

using Json = nlohmann::ordered_json;

template <class Key>
Json json_of(const std::map<Key, Hits>& all) {
  Json list = Json::array();
  for (const auto& [key, hits] : all) list.push_back({{"name", hits.name}, {"count", hits.count}});
  return list;
}

Json json_of(const Histogram& histogram) {
  Json bins = Json::array();
  for (const auto& [bin, count] : histogram.bins())
    bins.push_back({{"from", static_cast<double>(histogram.start(bin))},
                    {"below", static_cast<double>(histogram.start(bin + 1))},
                    {"count", count}});
  return bins;
}

Json json_of(const Tally& tally) {
  Json corners = Json::object();
  for (const CornerCount& corner : tally.corners) corners[corner.name] = corner.count;
  return {{"name", tally.name},
          {"type", tally.type.name()},
          {"count", tally.count},
          {"values", json_of(tally.enumerators)},
          {"items", json_of(tally.items)},
          {"corners", corners},
          {"histogram", json_of(tally.values)},
          {"exponents", json_of(tally.exponents)}};
}

Json json_of(const Findings& findings, const Cross& cross) {
  Json variables = Json::array(), counts = Json::array();
  for (const std::size_t column : cross.columns) variables.push_back(findings.tallies[column].name);
  for (const auto& [values, count] : cross.counts) {
    Json names = Json::array();
    for (std::size_t i = 0; i < values.size(); ++i) names.push_back(findings.name_of(cross.columns[i], values[i]));
    counts.push_back({{"values", names}, {"count", count}});
  }
  return {{"variables", variables}, {"counts", counts}};
}

}  // namespace

std::string report_json(const Findings& findings) {
  Json variables = Json::array(), crosses = Json::array();
  for (const Tally& tally : findings.tallies) variables.push_back(json_of(tally));
  for (const Cross& cross : findings.crosses) crosses.push_back(json_of(findings, cross));
  const Json report{{"format", "sluice-sample-report"},
                    {"version", 1},
                    {"title", findings.title},
                    {"meaning", findings.meaning},
                    {"samples", findings.rows},
                    {"variables", variables},
                    {"crosses", crosses},
                    {"missed", findings.missed()}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace sluice::floats
