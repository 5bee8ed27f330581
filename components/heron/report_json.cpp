// A report as JSON. It names no mode, batch size or time, so equal findings are equal bytes.
#include <nlohmann/json.hpp>

#include "components/heron/report.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::heron {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson text_or_null(const std::string& text) { return text.empty() ? OrderedJson() : OrderedJson(text); }

/// A number where a reader's doubles keep every digit, else a string.
OrderedJson decimal(const ScalarType& format, numbers::Bits bits) {
  const std::string text = numbers::to_text(format, bits);
  const bool fits = numbers::is_finite(format, bits) && format.exponent_bits <= 11 && format.mantissa_bits() <= 52;
  return fits ? OrderedJson::parse(text) : OrderedJson(text);
}

OrderedJson write(Rows rows) { return {{"first", rows.first}, {"count", rows.count}}; }

template <std::size_t N>
OrderedJson write(const std::array<const char*, N>& names, const std::array<std::uint64_t, N>& counts) {
  OrderedJson json;
  for (std::size_t i = 0; i < N; ++i) json[names[i]] = counts[i];
  return json;
}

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
      json[value_names[i]] = decimal(*report.format, found.values[i]);
      bits[value_names[i]] = "0x" + numbers::to_hex(found.values[i], report.format->bits);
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
  OrderedJson json{{"heron_report", report_version},
                   {"samples", report.samples()},
                   {"complete", report.missing().empty()},
                   {"format", text_or_null(report.format ? report.format->name() : "")},
                   {"max_ulps", report.max_ulps},
                   {"triangles_a_row", report.triangles_a_row},
                   {"shapes", write(shape_names, report.shapes)},
                   {"verdicts", write(verdict_names, report.verdicts)},
                   {"planned", write(report.planned)}};
  if (!report.unmet_shapes().empty()) json["unmet_shapes"] = report.unmet_shapes();
  for (const char* list : {"covers", "missing", "error_histogram", "worst", "worst_ok"})
    json[list] = OrderedJson::array();
  for (const Rows rows : report.covered) json["covers"].push_back(write(rows));
  for (const Rows rows : report.missing()) {
    json["missing"].push_back(write(rows));
    json["missing"].back()["command"] = text_or_null(report.command_for_missing(rows));
  }
  if (report.shard_count > 1 && !report.missing().empty())
    json["shards"] = {{"count", report.shard_count}, {"present", report.shards}};
  json["error_histogram"] = write_histogram(report);
  for (int verdict = 0; verdict < VERDICTS; ++verdict)
    write_cases(json[verdict == VERDICT_OK ? "worst_ok" : "worst"], report, verdict);
  json["error_map"] = write_map(report);
  json["campaign"] = {{"settings", report.campaign.settings},
                      {"command", text_or_null(report.campaign.command)},
                      {"sources", report.campaign.sources}};
  return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

}  // namespace sluice::heron
