// A report to and from its JSON.
#include <fmt/format.h>

#include <cmath>

#include "components/accuracy/report.hpp"
#include "components/campaigns/json.hpp"

namespace sluice::accuracy {
namespace {

using campaigns::count_at;
using campaigns::Json;
using campaigns::OrderedJson;

constexpr campaigns::Layout layout{"ulp", "ulp_report", 1};

void write_setup(OrderedJson& json, const Setup& setup) {
  for (std::size_t port = 0; port < port_names.size(); ++port) {
    if (setup.formats[port]) json["formats"][port_names[port]] = setup.formats[port]->name();
  }
  json["max_ulps"] = setup.max_ulps;
  json["allow"] = OrderedJson::array();
  for (int verdict = ULP_OK + 1; verdict < ULP_VERDICTS; ++verdict) {
    if (!setup.is_wrong(verdict)) json["allow"].push_back(verdict_names[verdict]);
  }
  const ScalarType& input = *setup.formats[port_x];
  json["plot"] = {{"from", campaigns::encoding(input, encoding_of(input, setup.plot.first))},
                  {"to", campaigns::encoding(input, encoding_of(input, setup.plot.last))}};
}

OrderedJson write_case(const Case& found, int verdict, const Setup& setup) {
  OrderedJson json{{"index", found.index},
                   {"verdict", verdict_names[verdict]},
                   {"class", class_names[found.kind]},
                   {"ulps", found.ulps ? OrderedJson(*found.ulps) : OrderedJson()}};
  OrderedJson bits;
  for (std::size_t port = 0; port < port_names.size(); ++port) {
    if (!setup.formats[port]) continue;
    json[port_names[port]] = campaigns::decimal(*setup.formats[port], found.values[port]);
    bits[port_names[port]] = campaigns::encoding(*setup.formats[port], found.values[port]);
  }
  json["bits"] = bits;
  json["replay"] = campaigns::text_or_null(found.replay);
  return json;
}

OrderedJson write_histogram(const Report& report) {
  OrderedJson bins = OrderedJson::array();
  for (int bin = 0; bin < ULP_BINS; ++bin) {
    if (report.histogram[bin] == 0) continue;
    const double bound = bound_of_bin(bin);
    bins.push_back(
        {{"max_ulps", std::isinf(bound) ? OrderedJson() : OrderedJson(bound)}, {"count", report.histogram[bin]}});
  }
  return bins;
}

OrderedJson write_plot(const Report& report) {
  OrderedJson columns = OrderedJson::array();
  for (int index = 0; index <= PLOT_OUTSIDE; ++index) {
    const PlotColumn& column = report.plot[index];
    if (column.count == 0) continue;
    const ScalarType& input = *report.setup->formats[port_x];
    const auto end = [&](std::uint64_t key) {
      return index == PLOT_OUTSIDE ? OrderedJson() : campaigns::decimal(input, encoding_of(input, key));
    };
    const InputSpan span = report.setup->plot.column(index);
    columns.push_back({{"column", index},
                       {"from", end(span.first)},
                       {"to", end(span.last)},
                       {"count", column.count},
                       {"wrong", column.wrong},
                       {"max_ulps", column.max_ulps}});
  }
  return columns;
}

double ulps_at(const Json& json, const char* key) {
  const double ulps = json.at(key);
  if (!std::isfinite(ulps) || std::signbit(ulps)) throw InputError(fmt::format("'{}' is out of range", key));
  return ulps;
}

Setup read_setup(const Json& json) {
  Setup setup{.max_ulps = ulps_at(json, "max_ulps")};
  for (std::size_t port = 0; port < port_names.size(); ++port) {
    if ((port == port_y || port == port_z) && !json.at("formats").contains(port_names[port])) continue;
    setup.formats[port] = campaigns::float_format_at(json.at("formats"), port_names[port]);
  }
  for (const Json& name : json.at("allow"))
    setup.allowed |= 1U << campaigns::index_at({{"verdict", name}}, "verdict", verdict_names);
  const ScalarType& input = *setup.formats[port_x];
  if (input.bits > 64) throw InputError("its x has more than 64 bits");
  setup.plot = {key_of(input, campaigns::encoding_at(json.at("plot"), "from", input)),
                key_of(input, campaigns::encoding_at(json.at("plot"), "to", input))};
  if (setup.plot.first > setup.plot.last) throw InputError("its plot ends before it begins");
  return setup;
}

Case parse_case(const Json& json, const Setup& setup) {
  Case found{.index = count_at(json, "index"),
             .kind = campaigns::index_at(json, "class", class_names),
             .replay = campaigns::text_at(json, "replay")};
  if (!json.at("ulps").is_null()) found.ulps = ulps_at(json, "ulps");
  for (std::size_t port = 0; port < port_names.size(); ++port) {
    if (setup.formats[port])
      found.values[port] = campaigns::encoding_at(json.at("bits"), port_names[port], *setup.formats[port]);
  }
  return found;
}

int read_bin(const Json& json) {
  if (json.at("max_ulps").is_null()) return ULP_BINS - 1;
  int bin = 0;
  while (bound_of_bin(bin) < ulps_at(json, "max_ulps")) ++bin;
  return bin;
}

void read_findings(const Json& json, Report& report) {
  const Setup& setup = report.setup.emplace(read_setup(json));
  report.classes = campaigns::read_counts(json.at("classes"), class_names);
  report.verdicts = campaigns::read_counts(json.at("verdicts"), verdict_names);
  for (const Json& bin : json.at("error_histogram")) report.histogram[read_bin(bin)] = count_at(bin, "count");
  for (const Json& column : json.at("error_by_input")) {
    const std::uint64_t last = setup.plot.column_of(setup.plot.last);
    const std::uint64_t index =
        column.at("from").is_null() ? std::uint64_t{PLOT_OUTSIDE} : count_at(column, "column", last);
    report.plot[index] = {count_at(column, "count"), count_at(column, "wrong"), ulps_at(column, "max_ulps")};
  }
  for (const char* list : {"worst", "worst_ok"}) {
    for (const Json& found : json.at(list))
      report.worst[campaigns::index_at(found, "verdict", verdict_names)].push_back(parse_case(found, setup));
  }
  if (!report.adds_up() || report.samples() != count_at(json, "samples"))
    throw InputError("its classes, verdicts and coverage do not add up to its samples");
}

}  // namespace

std::string to_json(const Report& report) {
  const Case* least_accurate = report.least_accurate();
  OrderedJson json{{layout.key, layout.version},
                   {"samples", report.samples()},
                   {"complete", report.missing().empty()},
                   {"wrong", report.wrong_count()},
                   {"largest_error", least_accurate == nullptr ? 0.0 : *least_accurate->ulps}};
  if (report.setup) write_setup(json, *report.setup);
  json["classes"] = campaigns::write_counts(class_names, report.classes);
  json["verdicts"] = campaigns::write_counts(verdict_names, report.verdicts);
  campaigns::write_coverage(json, report);
  json["error_histogram"] = write_histogram(report);
  for (const char* list : {"worst", "worst_ok"}) json[list] = OrderedJson::array();
  for (int verdict = 0; verdict < ULP_VERDICTS; ++verdict) {
    for (const Case& found : report.worst[verdict])
      json[verdict == ULP_OK ? "worst_ok" : "worst"].push_back(write_case(found, verdict, *report.setup));
  }
  json["error_by_input"] = write_plot(report);
  return campaigns::finish_json(std::move(json), report.campaign);
}

bool Report::is_claimed_by(std::string_view text) { return layout.is_claimed_by(text); }

Report Report::from_json(std::string_view text) {
  Report report;
  layout.read(text, report, [&](const Json& json) {
    if (!report.covered.empty()) read_findings(json, report);
  });
  return report;
}

}  // namespace sluice::accuracy
