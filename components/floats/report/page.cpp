#include <fmt/format.h>

#include <algorithm>

#include "components/floats/report/tally.hpp"
#include "libraries/support/quoting.hpp"
#include "page_css.hpp"

namespace sluice::floats {
namespace {

constexpr double plot_width = 360, plot_top = 14, plot_bottom = 104;

std::string figure(const Histogram& histogram, bool of_integers, std::string_view caption) {
  const auto& bins = histogram.bins();
  if (bins.empty()) return "";
  const std::int64_t first = bins.begin()->first, end = bins.rbegin()->first + 1;
  const std::uint64_t tallest = std::ranges::max_element(bins, {}, [](const auto& bin) { return bin.second; })->second;
  const auto label = [&](long double value) {
    return of_integers ? fmt::format("{:.0f}", value) : fmt::format("{:.9g}", value);
  };
  const auto upper = [&](std::int64_t bin) { return label(histogram.start(bin + 1) - (of_integers ? 1 : 0)); };
  const double width = plot_width / static_cast<double>(end - first);
  std::string svg =
      fmt::format(R"(<figure><svg viewBox="0 0 {} 120" role="img" aria-label="{}">)", plot_width, caption);
  for (const auto& [bin, count] : bins) {
    // A bin that was hit at all stays in sight.
    const double height =
        std::max((plot_bottom - plot_top) * static_cast<double>(count) / static_cast<double>(tallest), 1.0);
    svg +=
        fmt::format(R"(<rect x="{:.2f}" y="{:.1f}" width="{:.2f}" height="{:.1f}"><title>{} to {}: {}</title></rect>)"
                    "\n",
                    width * static_cast<double>(bin - first), plot_bottom - height, width * 0.9, height,
                    label(histogram.start(bin)), upper(bin), count);
  }
  return svg +
         fmt::format(R"(<line x2="{0}" y1="{1}" y2="{1}"/><text y="10">{2}; the tallest bar is {3}</text>)"
                     R"(<text y="117">{4}</text><text x="{0}" y="117" text-anchor="end">{5}</text></svg></figure>)"
                     "\n",
                     plot_width, plot_bottom, caption, tallest, label(histogram.start(first)), upper(end - 1));
}

std::string table(std::string_view heading, const std::vector<std::pair<std::string, std::uint64_t>>& rows,
                  std::uint64_t total) {
  if (rows.empty()) return "";
  std::string html = fmt::format("<table><tr><th>{}<th>Hits<th>Share\n", heading);
  for (const auto& [name, count] : rows)
    html += fmt::format("<tr{}><td><code>{}</code><td>{}<td>{:.3g}%\n", count == 0 ? " class=\"unmet\"" : "",
                        html_text(name), count,
                        100.0 * static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(total, 1)));
  return html + "</table>\n";
}

using TableRows = std::vector<std::pair<std::string, std::uint64_t>>;

template <class Key>
TableRows rows_of(const std::map<Key, Hits>& all) {
  TableRows rows;
  rows.reserve(all.size());
  for (const auto& [key, hits] : all) rows.emplace_back(hits.name, hits.count);
  return rows;
}

std::string section(const Findings& findings, const Cross& cross) {
  std::vector<std::string> names;
  names.reserve(cross.columns.size());
  for (const std::size_t column : cross.columns) names.push_back(html_text(findings.tallies[column].name));
  TableRows rows;
  for (const auto& [values, count] : cross.counts) {
    std::string cell;
    for (std::size_t i = 0; i < values.size(); ++i)
      cell += (i == 0 ? "" : ", ") + findings.name_of(cross.columns[i], values[i]);
    rows.emplace_back(cell, count);
  }
  return fmt::format("<section><h2>{} <small>crossed</small></h2>\n{}</section>\n", fmt::join(names, " &times; "),
                     table("Values", rows, findings.rows));
}

std::string section(const Tally& tally) {
  TableRows corners;
  std::string missed;
  for (const CornerCount& corner : tally.corners) {
    if (corner.count > 0) corners.emplace_back(corner.name, corner.count);
    if (corner.count == 0) missed += ' ' + corner.name;
  }
  return fmt::format(
      "<section><h2>{} <small>{}, {} values</small></h2>\n{}{}{}{}{}</section>\n", html_text(tally.name),
      tally.type.name(), tally.count, figure(tally.values, !tally.type.is_float(), "By value"),
      figure(tally.exponents, true, "By exponent"),
      table("Value", rows_of(tally.enumerators), tally.count) + table("Dist item", rows_of(tally.items), tally.count),
      table("Corner", corners, tally.count),
      missed.empty()
          ? ""
          : fmt::format("<details><summary><small>Corners never hit</small></summary><code>{}</code></details>\n",
                        missed));
}

}  // namespace

std::string report_page(const Findings& findings) {
  std::string page = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>\n{1}</style>\n<h1>{0} <small>{2} samples{3}</small></h1>\n<main>\n",
      html_text(findings.title), page_css.text, findings.rows,
      findings.meaning.empty() ? "" : ", " + html_text(findings.meaning));
  for (const Tally& tally : findings.tallies) page += section(tally);
  for (const Cross& cross : findings.crosses) page += section(findings, cross);
  return page + "</main>\n</html>\n";
}

}  // namespace sluice::floats
