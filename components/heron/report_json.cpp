// A report as JSON.
#include "components/campaigns/json.hpp"
#include "components/heron/report.hpp"

namespace sluice::heron {
namespace {

using campaigns::OrderedJson;
using campaigns::text_or_null;

void write_cases(OrderedJson& list, const Report& report, int verdict) {
  if (!report.format) return;
  for (const Case& found : report.worst[verdict]) {
    OrderedJson json{{"index", found.index}};
    if (report.triangles_a_row > 1) json["triangle"] = found.triangle;
    json["verdict"] = verdict_names[verdict];
    json["shape"] = shape_names[found.shape];
    json["ulps"] = has_error(found.shape, verdict) ? OrderedJson(found.ulps) : OrderedJson();
    OrderedJson bits;
    for (std::size_t i = 0; i < value_names.size(); ++i) {
      json[value_names[i]] = campaigns::decimal(*report.format, found.values[i]);
      bits[value_names[i]] = campaigns::encoding(*report.format, found.values[i]);
    }
    json["bits"] = bits;
    json["replay"] = text_or_null(found.replay);
    list.push_back(json);
  }
}

OrderedJson write_histogram(const Report& report) {
  OrderedJson bins = OrderedJson::array();
  for (int bin = 0; bin < ERROR_BINS; ++bin) {
    const auto [least, most] = errors_in_bin(bin);
    if (report.histogram[bin] != 0)
      bins.push_back({{"min_ulps", least}, {"max_ulps", most}, {"count", report.histogram[bin]}});
  }
  return bins;
}

OrderedJson write_map(const Report& report) {
  OrderedJson cells = OrderedJson::array();
  if (!report.format) return cells;
  const int step = MAP_STEP(report.format->mantissa_bits());
  for (int i = 0; i < MAP_CELLS; ++i) {
    const MapCell& cell = report.map[i];
    if (cell.count == 0) continue;
    cells.push_back({{"thinness", i % MAP_SIDE * step},
                     {"flatness", i / MAP_SIDE * step},
                     {"count", cell.count},
                     {"wrong", cell.wrong},
                     {"max_ulps", errors_in_bin(cell.highest_bin).second}});
  }
  return cells;
}

}  // namespace

std::string to_json(const Report& report) {
  OrderedJson json{{report_key, report_version},
                   {"samples", report.samples()},
                   {"complete", report.missing().empty()},
                   {"format", text_or_null(report.format ? report.format->name() : "")},
                   {"max_ulps", report.max_ulps},
                   {"triangles_a_row", report.triangles_a_row},
                   {"shapes", campaigns::write_counts(shape_names, report.shapes)},
                   {"verdicts", campaigns::write_counts(verdict_names, report.verdicts)},
                   {"planned", nullptr}};
  if (!report.unmet_shapes().empty()) json["unmet_shapes"] = report.unmet_shapes();
  for (const char* list : {"covers", "missing", "error_histogram", "worst", "worst_ok"})
    json[list] = OrderedJson::array();
  campaigns::write_coverage(json, report);
  json["error_histogram"] = write_histogram(report);
  for (int verdict = 0; verdict < VERDICTS; ++verdict)
    write_cases(json[verdict == VERDICT_OK ? "worst_ok" : "worst"], report, verdict);
  json["error_map"] = write_map(report);
  return campaigns::finish_json(std::move(json), report.campaign);
}

}  // namespace sluice::heron
