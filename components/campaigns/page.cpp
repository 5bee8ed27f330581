#include "components/campaigns/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "libraries/numbers/text.hpp"
#include "libraries/support/quoting.hpp"
#include "report_css.hpp"

namespace sluice::campaigns::page {
namespace {

std::string share(std::uint64_t count, std::uint64_t total) {
  return count == 0 ? "" : fmt::format("{:.3g}%", 100.0 * static_cast<double>(count) / static_cast<double>(total));
}

}  // namespace

std::string grouped(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, 1, ',');
  return digits;
}

std::string power_of_two(int exponent) {
  return exponent >= 0 && exponent <= 6 ? std::to_string(1 << exponent)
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

std::string notice(const char* label, const std::string& text) {
  return text.empty() ? "" : fmt::format("<p class=\"missing\"><b>{}:</b> {}</p>\n", label, html_text(text));
}

std::string tally_table(const char* id, std::span<const char* const> names, std::span<const char* const> meanings,
                        std::span<const std::uint64_t> counts, const std::function<bool(std::size_t)>& is_fault) {
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  std::string html = fmt::format("<table id=\"{}\">\n", id);
  for (std::size_t i = 0; i < names.size(); ++i) {
    html += fmt::format(
        R"(<tr{}><td>{}</td><td class="note">{}</td><td class="number">{}</td><td class="number note">{}</td></tr>)"
        "\n",
        is_fault && is_fault(i) && counts[i] > 0 ? " class=\"bad\"" : "", names[i], meanings[i], grouped(counts[i]),
        share(counts[i], total));
  }
  return html + "</table>\n";
}

std::string value_cell(const ScalarType& format, numbers::Bits bits) {
  return fmt::format("<td>{}<small>{}</small></td>", numbers::to_text(format, bits),
                     numbers::to_hex(bits, format.bits));
}

std::string replay_cell(const std::string& command) {
  if (command.empty()) return "<td></td>";
  return fmt::format("<td><details><summary>replay</summary><code>{}</code></details></td>", html_text(command));
}

std::string chart(const char* id, const char* description, const std::string& contents) {
  return fmt::format(
      R"(<svg id="{}" viewBox="0 0 500 410" role="img" aria-label="{}">{}<path class="frame" d="M{} {}V{}h{}"/></svg>)",
      id, description, contents, left, top, bottom, width);
}

std::string error_histogram(std::span<const Bar> bars, const char* things_counted, const char* description) {
  auto bins = static_cast<int>(bars.size());
  while (bins > 7 && bars[bins - 1].count == 0) --bins;
  const auto tallest =
      static_cast<double>(std::max<std::uint64_t>(std::ranges::max_element(bars, {}, &Bar::count)->count, 10));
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
    if (bin % (bins / 12 + 1) == 0) svg += label(left + (bin + 0.5) * step, bottom + 18, "middle", bars[bin].bound);
    if (bars[bin].count == 0) continue;
    const double bar = rise(std::log10(static_cast<double>(bars[bin].count)));
    svg += box(left + (bin + 0.1) * step, bottom - bar, 0.8 * step, bar,
               bars[bin].is_over_limit ? R"(class="bad")" : R"(class="good")",
               fmt::format("{} off by {} ulps", grouped(bars[bin].count), bars[bin].errors));
  }
  svg += label(left + width / 2, bottom + 40, "middle", "error in ulps, up to") +
         upright_label(top + height / 2, things_counted);
  return chart("histogram", description, svg);
}

std::string whole_page(const char* title, const std::string& headline, const Coverage& coverage,
                       const std::string& body) {
  std::string settings;
  for (const auto& [key, value] : coverage.campaign.settings) {
    if (key.find(".inputs.") == std::string::npos)
      settings += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", html_text(key), html_text(value));
  }
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<h1>{0}</h1>
<p class="headline">{2}</p>
{3}{4}<h2>Campaign</h2>
<table id="campaign">
{5}</table>
</body>
</html>
)",
      title, report_css.text, headline, notice("Incomplete", coverage.describe_missing()), body, settings);
}

}  // namespace sluice::campaigns::page
