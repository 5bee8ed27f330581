// The parts of a report's page, which is one file with no script and nothing to fetch. Text that is given to these
// functions is HTML, unless they say otherwise.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "components/campaigns/coverage.hpp"
#include "libraries/numbers/encoding.hpp"

namespace sluice::campaigns::page {

/// Says what is missing before `body`, and lists the campaign's settings after it.
std::string whole_page(const char* title, const std::string& headline, const Coverage& coverage,
                       const std::string& body);

/// "1,234,567"
std::string grouped(std::uint64_t count);
/// Nothing if the plain `text` is empty.
std::string notice(const char* label, const std::string& text);
std::string tally_table(const char* id, std::span<const char* const> names, std::span<const char* const> meanings,
                        std::span<const std::uint64_t> counts, const std::function<bool(std::size_t)>& is_fault = {});
/// A float as a decimal and as bits.
std::string value_cell(const ScalarType& format, numbers::Bits bits);
/// `command` is plain text, and may be empty.
std::string replay_cell(const std::string& command);

// The frame of a chart that takes half the page's width.
inline constexpr double left = 60, top = 10, width = 416, height = 320, bottom = top + height;

std::string chart(const char* id, const char* description, const std::string& contents);
std::string power_of_two(int exponent);
std::string label(double x, double y, const char* anchor, const std::string& text);
std::string upright_label(double y, const std::string& text);
std::string box(double x, double y, double width, double height, const std::string& paint, const std::string& tip);

struct Bar {
  std::uint64_t count;
  bool is_over_limit;
  std::string bound, errors;  ///< For the axis, and in words
};

/// A chart of counts on a logarithmic scale. Empty bars past the first few and the last count are left out.
std::string error_histogram(std::span<const Bar> bars, const char* things_counted, const char* description);

}  // namespace sluice::campaigns::page
