// A report as one page.
#include <fmt/format.h>

#include <algorithm>

#include "components/campaigns/page.hpp"
#include "components/heron/report.hpp"

namespace sluice::heron {
namespace {

using namespace campaigns::page;

constexpr std::array<const char*, SHAPES> shape_meanings{"Has an area", "Has zero area", "Is no triangle",
                                                         "A side is infinite or NaN"};
constexpr std::array<const char*, VERDICTS> verdict_meanings{"Right, or within the limit",
                                                             "Off by more than the limit",
                                                             "Zero for a triangle with an area",
                                                             "NaN for a triangle",
                                                             "An area for a flat triangle",
                                                             "A number for what is no triangle",
                                                             "Infinite where the true area is finite"};

std::string histogram(const Report& report) {
  std::vector<Bar> bars;
  for (int bin = 0; bin < ERROR_BINS; ++bin) {
    const auto [least, most] = errors_in_bin(bin);
    bars.push_back({report.histogram[bin], most > report.max_ulps, bin == 0 ? "0" : power_of_two(bin - 1),
                    fmt::format("{} to {}", grouped(least), grouped(most))});
  }
  return error_histogram(bars, "triangles", "Proper triangles by error");
}

/// Blue where every area is right; else from yellow to dark red as the error nears the whole significand.
std::string cell_paint(bool wrong, int bin, int precision) {
  if (!wrong) return R"(class="good")";
  const double heat = std::min(1.0, static_cast<double>(bin) / precision);
  return fmt::format(R"svg(fill="hsl({:.0f},85%,{:.0f}%)")svg", 50 - 50 * heat, 65 - 30 * heat);
}

std::string error_map(const Report& report, const ScalarType& format) {
  const int step = MAP_STEP(format.mantissa_bits());
  const int precision = format.mantissa_bits() + 1;
  constexpr double cell_width = width / static_cast<int>(MAP_SIDE), cell_height = height / static_cast<int>(MAP_SIDE);
  std::string svg;
  for (int row = 0; row < MAP_SIDE; ++row) {
    for (int column = 0; column < MAP_SIDE; ++column) {
      const MapCell& cell = report.map[row * MAP_SIDE + column];
      if (cell.count == 0) continue;
      svg += box(left + column * cell_width + 1, bottom - (row + 1) * cell_height, cell_width - 1, cell_height - 1,
                 cell_paint(cell.wrong > 0, cell.highest_bin, precision),
                 fmt::format("{} of {} wrong; errors up to {} ulps", grouped(cell.wrong), grouped(cell.count),
                             grouped(errors_in_bin(cell.highest_bin).second)));
    }
  }
  for (int place = 0; place < MAP_SIDE; place += 2) {
    svg += label(left + place * cell_width, bottom + 18, "middle", power_of_two(place * step));
    svg += label(left - 6, bottom - place * cell_height + 4, "end", power_of_two(place * step));
  }
  svg += label(left + width / 2, bottom + 40, "middle", "thinner: a / c") +
         upright_label(top + height / 2, "flatter: c / (b + c − a)");

  const auto key = [&](double x, bool wrong, int bin, const std::string& text) {
    return "<g>" + box(x, bottom + 58, 12, 12, cell_paint(wrong, bin, precision), "") +
           label(x + 17, bottom + 68, "start", text) + "</g>";
  };
  svg += key(left, false, 0, "all ok");
  for (int third = 1; third <= 3; ++third) {
    const int bin = precision * third / 3;
    svg += key(left + 105 * third - 30, true, bin,
               (third < 3 ? "ulps up to " : "ulps over ") + power_of_two(std::max(bin - 1, 0)));
  }
  return chart("map", "The largest error by the triangle's shape", svg);
}

std::string case_table(const Report& report, const ScalarType& format, int verdict) {
  if (report.worst[verdict].empty()) return "";
  std::string html = fmt::format(
      "<h3>{0} <span class=\"note\">· {1}</span></h3>\n<div class=\"scroll\"><table id=\"worst-{0}\">\n"
      "<tr><th>index</th><th>{2}</th><th class=\"number\">ulps</th><th></th></tr>\n",
      verdict_names[verdict], verdict_meanings[verdict], fmt::join(value_names, "</th><th>"));
  for (const Case& found : report.worst[verdict]) {
    html += fmt::format("<tr><td>{}{}</td>", found.index,
                        report.triangles_a_row > 1 ? fmt::format("<small>triangle {}</small>", found.triangle) : "");
    for (const numbers::Bits bits : found.values) html += value_cell(format, bits);
    html += fmt::format("<td class=\"number\">{}</td>", has_error(found.shape, verdict) ? grouped(found.ulps) : "");
    html += replay_cell(found.replay) + "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string details(const Report& report, const ScalarType& format) {
  std::string html = fmt::format(R"(<div class="pair">
<section><h2>Errors</h2><p class="note">Proper triangles, by the number of floats from the area to the reference.</p>{}</section>
<section><h2>Error by shape</h2><p class="note">The largest error among proper triangles with sides a ≥ b ≥ c.</p>{}</section>
</div>
<h2>Worst cases</h2><p class="note">For each verdict, the largest errors, and among equals the earliest.</p>
)",
                                 histogram(report), error_map(report, format));
  for (int verdict = 1; verdict <= VERDICTS; ++verdict) html += case_table(report, format, verdict % VERDICTS);
  return html;
}

std::string headline(const Report& report) {
  if (!report.format) return "No triangle was checked.";
  const std::uint64_t wrong = report.samples() - report.verdicts[VERDICT_OK];
  return fmt::format("{} of {} areas in {} {} wrong, with a limit of {} ulps.",
                     wrong == 0 ? "None" : fmt::format("<b class=\"bad\">{}</b>", grouped(wrong)),
                     grouped(report.samples()), report.format->name(), wrong > 1 ? "are" : "is",
                     grouped(report.max_ulps));
}

}  // namespace

std::string to_html(const Report& report) {
  const auto is_fault = [](std::size_t verdict) { return verdict != VERDICT_OK; };
  const std::string body = fmt::format(
      R"({}<div class="pair">
<section><h2>Verdicts</h2>{}</section>
<section><h2>Shapes</h2>{}</section>
</div>
{})",
      notice("Note", report.describe_unmet_shapes()),
      tally_table("verdicts", verdict_names, verdict_meanings, report.verdicts, is_fault),
      tally_table("shapes", shape_names, shape_meanings, report.shapes),
      report.format ? details(report, *report.format) : "");
  return whole_page("Heron report", headline(report), report, body);
}

}  // namespace sluice::heron
