// A report as one page.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "components/accuracy/report.hpp"
#include "components/campaigns/page.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::accuracy {
namespace {

using namespace campaigns::page;

constexpr std::array<const char*, CLASSES> class_meanings{"In the format's normal range",
                                                          "Below that, and not zero",
                                                          "Exactly zero",
                                                          "Finite, but too large for the format",
                                                          "Infinite",
                                                          "Not a number"};
constexpr std::array<const char*, ULP_VERDICTS> verdict_meanings{
    "Right, or within the limit",     "Off by more than the limit",   "Zero in place of a subnormal",
    "A zero of the wrong sign",       "NaN in place of a number",     "A number in place of NaN",
    "Infinite where the result fits", "Not the infinity that is due", "Excused by a subnormal input"};

/// The largest error over the input, on a logarithmic scale, for the columns from the first to the last that has any.
class Plot {
 public:
  explicit Plot(const Report& report) : report_(report), setup_(*report.setup) {
    double largest = setup_.max_ulps;
    for (int index = 0; index < PLOT_COLUMNS; ++index) {
      if (report.plot[index].count == 0) continue;
      first_ = std::min(first_, index);
      last_ = index;
      largest = std::max(largest, report.plot[index].max_ulps);
    }
    highest_ = static_cast<int>(std::ceil(std::log2(std::max(largest, 1.0))));
  }

  std::string svg() const {
    if (first_ > last_) return "";
    std::string contents = error_axis() + input_axis();
    for (int index = first_; index <= last_; ++index) contents += column(index);
    contents += fmt::format(R"svg(<path d="M{} {:.1f}h{}" stroke="var(--ink)" stroke-dasharray="6 4"/>)svg", left,
                            y_of(setup_.max_ulps), plot_width);
    return fmt::format(
        R"(<svg id="plot" viewBox="0 0 1150 400" role="img" aria-label="The largest error by input">{}</svg>)",
        contents);
  }

 private:
  static constexpr double plot_width = 1060, plot_top = top + 30, strip_height = 10;
  static constexpr int lowest = -4;

  double column_width() const { return plot_width / (last_ - first_ + 1); }
  double x_of(int index) const { return left + (index - first_) * column_width(); }
  double y_of(double ulps) const {
    const double doublings = std::max<double>(std::log2(ulps), lowest);
    return bottom - (bottom - plot_top) * (doublings - lowest) / (highest_ - lowest);
  }

  std::string input_text(std::uint64_t key) const {
    const ScalarType& format = *setup_.formats[port_x];
    const double value = numbers::to_double(format, encoding_of(format, key));
    const bool is_close_up = setup_.plot.shift() + 10 < format.mantissa_bits();
    return std::isnan(value) ? "NaN" : fmt::format("{:.{}g}", value, is_close_up ? 9 : 4);
  }

  std::string error_axis() const {
    std::string svg = upright_label((plot_top + bottom) / 2, "largest error in ulps") +
                      label(left - 6, top + strip_height, "end", "wrong");
    const int stride = (highest_ - lowest) / 12 + 1;
    for (int exponent = lowest / stride * stride; exponent <= highest_; exponent += stride) {
      const double y = y_of(std::ldexp(1.0, exponent));
      svg += fmt::format(R"(<path class="frame" d="M{} {:.1f}h{}"/>)", left, y, plot_width);
      svg += label(left - 6, y + 4, "end", exponent < 0 ? fmt::format("1/{}", 1 << -exponent) : power_of_two(exponent));
    }
    return svg;
  }

  std::string input_axis() const {
    std::string svg = label(left + plot_width / 2, bottom + 48, "middle", "x, with equal room for every float");
    const int stride = (last_ - first_) / 8 + 1;
    for (int index = first_; index <= last_; index += stride) {
      svg += fmt::format(R"(<path class="frame" d="M{:.1f} {}V{}"/>)", x_of(index), plot_top, bottom + 10);
      svg += label(x_of(index), bottom + 24, "middle", input_text(setup_.plot.column(index).first));
    }
    return svg;
  }

  /// A bar that shows even with no error, so that a gap means no input.
  std::string column(int index) const {
    const PlotColumn& results = report_.plot[index];
    if (results.count == 0) return "";
    const InputSpan span = setup_.plot.column(index);
    const std::string tip =
        fmt::format("{} to {}: {} of {} wrong; errors up to {:.6g} ulps", input_text(span.first), input_text(span.last),
                    grouped(results.wrong), grouped(results.count), results.max_ulps);
    const bool is_over = results.wrong > 0 && results.max_ulps > setup_.max_ulps;
    const double y = y_of(results.max_ulps), overlapping_width = column_width() + 0.4;
    return box(x_of(index), y, overlapping_width, bottom + 2 - y, is_over ? R"(class="bad")" : R"(class="good")", tip) +
           (results.wrong == 0 ? "" : box(x_of(index), top, overlapping_width, strip_height, R"(class="bad")", tip));
  }

  const Report& report_;
  const Setup& setup_;
  int first_ = PLOT_COLUMNS, last_ = -1;
  int highest_ = 0;  ///< The power of two at the top
};

std::string plot_section(const Report& report) {
  const PlotColumn& outside = report.plot[PLOT_OUTSIDE];
  const std::string left_out = outside.count == 0
                                   ? ""
                                   : fmt::format("{} results lie outside the plot, of which {} are wrong",
                                                 grouped(outside.count), grouped(outside.wrong));
  return fmt::format(R"(<h2>Error over the input</h2>
<p class="note">The dashed line is the limit. The strip above marks inputs with any wrong verdict, also one that has no distance.</p>
{}{}
)",
                     notice("Note", left_out), Plot(report).svg());
}

std::string histogram(const Report& report) {
  const bool any_too_far = report.least_accurate() != nullptr && report.least_accurate()->ulps > report.setup->max_ulps;
  const auto is_over = [&](int bin) { return any_too_far && bound_of_bin(bin) > report.setup->max_ulps; };
  std::vector<Bar> bars{{report.histogram[0], false, "0", "0"}, {report.histogram[1], is_over(1), "1/2", "up to 0.5"}};
  for (int bin = 2; bin < ULP_BINS; ++bin) {
    bars.push_back({report.histogram[bin], is_over(bin), bin == ULP_BINS - 1 ? "more" : power_of_two(bin - 2),
                    fmt::format("{:g} to {:g}", bound_of_bin(bin - 1), bound_of_bin(bin))});
  }
  return error_histogram(bars, "results", "Results by error");
}

std::string case_table(const Report& report, int verdict) {
  if (report.worst[verdict].empty()) return "";
  const auto& formats = report.setup->formats;
  std::string html = fmt::format(
      "<h3>{0} <span class=\"note\">· {1}</span></h3>\n<div class=\"scroll\"><table "
      "id=\"worst-{0}\">\n<tr><th>index</th>",
      verdict_names[verdict], verdict_meanings[verdict]);
  for (std::size_t port = 0; port < formats.size(); ++port) {
    if (formats[port]) html += fmt::format("<th>{}</th>", port_names[port]);
  }
  html += "<th class=\"number\">ulps</th><th></th></tr>\n";
  for (const Case& found : report.worst[verdict]) {
    html += fmt::format("<tr><td>{}</td>", found.index);
    for (std::size_t port = 0; port < formats.size(); ++port) {
      if (formats[port]) html += value_cell(*formats[port], found.values[port]);
    }
    html += fmt::format("<td class=\"number\">{}</td>{}</tr>\n", found.ulps ? fmt::format("{:.9g}", *found.ulps) : "",
                        replay_cell(found.replay));
  }
  return html + "</table></div>\n";
}

std::string body(const Report& report) {
  const auto is_wrong = [&](std::size_t verdict) { return report.setup->is_wrong(static_cast<int>(verdict)); };
  std::string html =
      fmt::format(R"({}{}<div class="pair">
<section><h2>Verdicts</h2>{}<h2>References</h2>{}</section>
<section><h2>Errors</h2><p class="note">Finite results, by their distance from the reference.</p>{}</section>
</div>
<h2>Worst cases</h2><p class="note">For each verdict, the largest errors, and among equals the earliest.</p>
)",
                  notice("Allowed, and left out of the errors", report.describe_allowed()), plot_section(report),
                  tally_table("verdicts", verdict_names, verdict_meanings, report.verdicts, is_wrong),
                  tally_table("classes", class_names, class_meanings, report.classes), histogram(report));
  for (int verdict = 1; verdict <= ULP_VERDICTS; ++verdict) html += case_table(report, verdict % ULP_VERDICTS);
  return html;
}

std::string headline(const Report& report) {
  const std::uint64_t wrong = report.wrong_count();
  const auto& formats = report.setup->formats;
  return fmt::format("{} of {} results in {} {} wrong, with a limit of {} ulps. Against references in {}, {}.",
                     wrong == 0 ? "None" : fmt::format("<b class=\"bad\">{}</b>", grouped(wrong)),
                     grouped(report.samples()), formats[port_value]->name(), wrong > 1 ? "are" : "is",
                     report.setup->max_ulps, formats[port_reference]->name(), report.describe_accuracy());
}

}  // namespace

std::string to_html(const Report& report) {
  if (!report.setup) return whole_page("Accuracy report", "No result was checked.", report, "");
  return whole_page("Accuracy report", headline(report), report, body(report));
}

}  // namespace sluice::accuracy
