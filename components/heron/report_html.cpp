// A report as one page, with no script and nothing to fetch.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "components/heron/report.hpp"
#include "libraries/numbers/text.hpp"
#include "libraries/support/quoting.hpp"
#include "report_css.hpp"

namespace sluice::heron {
namespace {

constexpr std::array<const char*, SHAPES> shape_meanings{"Has an area", "Has zero area", "Is no triangle",
                                                         "A side is infinite or NaN"};
constexpr std::array<const char*, VERDICTS> verdict_meanings{"Right, or within the limit",
                                                             "Off by more than the limit",
                                                             "Zero for a triangle with an area",
                                                             "NaN for a triangle",
                                                             "An area for a flat triangle",
                                                             "A number for what is no triangle",
                                                             "Infinite where the true area is finite"};

std::string grouped(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
  return digits;
}

std::string share(std::uint64_t count, std::uint64_t total) {
  return count == 0 ? "" : fmt::format("{:.3g}%", 100.0 * static_cast<double>(count) / static_cast<double>(total));
}

std::string power_of_two(int exponent) {
  return exponent <= 6 ? std::to_string(1 << exponent)
                       : fmt::format(R"(2<tspan dy="-5" font-size="9">{}</tspan>)", exponent);
}

std::string label(double x, double y, const char* anchor, const std::string& text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

std::string box(double x, double y, double width, double height, const std::string& paint, const std::string& tip) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}><title>{}</title></rect>)"
                     "\n",
                     x, y, width, height, paint, tip);
}

std::string upright_label(double y, const std::string& text) {
  return fmt::format(R"svg(<g transform="translate(12 {:.1f}) rotate(-90)">{}</g>)svg", y, label(0, 0, "middle", text));
}

template <std::size_t N>
std::string tally_table(const char* id, const std::array<const char*, N>& names,
                        const std::array<const char*, N>& meanings, const std::array<std::uint64_t, N>& counts,
                        std::uint64_t total, bool marks_faults) {
  std::string html = fmt::format("<table id=\"{}\">\n", id);
  for (std::size_t i = 0; i < N; ++i) {
    html += fmt::format(
        R"(<tr{}><td>{}</td><td class="note">{}</td><td class="number">{}</td><td class="number note">{}</td></tr>)"
        "\n",
        marks_faults && i > 0 && counts[i] > 0 ? " class=\"bad\"" : "", names[i], meanings[i], grouped(counts[i]),
        share(counts[i], total));
  }
  return html + "</table>\n";
}

// Both charts share one frame.
constexpr double left = 60, top = 10, width = 416, height = 320, bottom = top + height;

std::string chart(const char* id, const char* description, const std::string& contents) {
  return fmt::format(
      R"(<svg id="{}" viewBox="0 0 500 410" role="img" aria-label="{}">{}<path class="frame" d="M{} {}V{}h{}"/></svg>)",
      id, description, contents, left, top, bottom, width);
}

std::string histogram(const Report& report) {
  int bins = ERROR_BINS;
  while (bins > 7 && report.histogram[bins - 1] == 0) --bins;
  const auto tallest = static_cast<double>(std::max<std::uint64_t>(*std::ranges::max_element(report.histogram), 10));
  const int decades = static_cast<int>(std::ceil(std::log10(tallest)));
  // The axis starts half a decade below one, so that a single case shows.
  const auto rise = [&](double decade) { return height * (decade + 0.5) / (decades + 0.5); };
  const double step = width / bins;

  std::string svg;
  for (int decade = 0; decade <= decades; ++decade) {
    svg += fmt::format(R"(<path class="frame" d="M{} {:.1f}h{}"/>)", left, bottom - rise(decade), width);
    svg += label(left - 6, bottom - rise(decade) + 4, "end",
                 decade < 3 ? fmt::format("{}", std::pow(10, decade))
                            : fmt::format(R"(10<tspan dy="-5" font-size="9">{}</tspan>)", decade));
  }
  for (int bin = 0; bin < bins; ++bin) {
    if (bin % (bins / 12 + 1) == 0)
      svg += label(left + (bin + 0.5) * step, bottom + 18, "middle", bin == 0 ? "0" : power_of_two(bin - 1));
    if (report.histogram[bin] == 0) continue;
    const auto [least, most] = errors_in_bin(bin);
    const double bar = rise(std::log10(static_cast<double>(report.histogram[bin])));
    svg += box(left + (bin + 0.1) * step, bottom - bar, 0.8 * step, bar,
               most > report.max_ulps ? R"(class="bad")" : R"(class="good")",
               fmt::format("{} off by {} to {} ulps", grouped(report.histogram[bin]), grouped(least), grouped(most)));
  }
  svg += label(left + width / 2, bottom + 40, "middle", "error in ulps, up to") +
         upright_label(top + height / 2, "triangles");
  return chart("histogram", "Proper triangles by error", svg);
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
    for (const numbers::Bits bits : found.values) {
      html += fmt::format("<td>{}<small>{}</small></td>", numbers::to_text(format, bits),
                          numbers::to_hex(bits, format.bits));
    }
    html += fmt::format("<td class=\"number\">{}</td><td>", has_error(found.shape, verdict) ? grouped(found.ulps) : "");
    if (!found.replay.empty())
      html += fmt::format("<details><summary>replay</summary><code>{}</code></details>", html_text(found.replay));
    html += "</td></tr>\n";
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

std::string notice(const char* label, const std::string& text) {
  return text.empty() ? "" : fmt::format("<p class=\"missing\"><b>{}:</b> {}</p>\n", label, html_text(text));
}

}  // namespace

std::string to_html(const Report& report) {
  std::string settings;
  for (const auto& [key, value] : report.campaign.settings) {
    if (key.find(".inputs.") == std::string::npos)
      settings += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", html_text(key), html_text(value));
  }
  const std::string notices =
      notice("Incomplete", report.describe_missing()) + notice("Note", report.describe_unmet_shapes());
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Heron report</title>
<style>
{}</style>
</head>
<body>
<h1>Heron report</h1>
<p class="headline">{}</p>
{}<div class="pair">
<section><h2>Verdicts</h2>{}</section>
<section><h2>Shapes</h2>{}</section>
</div>
{}<h2>Campaign</h2>
<table id="campaign">
{}</table>
</body>
</html>
)",
      report_css.text, headline(report), notices,
      tally_table("verdicts", verdict_names, verdict_meanings, report.verdicts, report.samples(), true),
      tally_table("shapes", shape_names, shape_meanings, report.shapes, report.samples(), false),
      report.format ? details(report, *report.format) : "", settings);
}

}  // namespace sluice::heron
