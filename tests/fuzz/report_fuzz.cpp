// A report is either refused, or merges, reads back as it is written, and makes a page with no script.
#include <cstdlib>
#include <sluice/error.hpp>

#include "components/accuracy/report.hpp"
#include "components/campaigns/report.hpp"
#include "components/heron/report.hpp"

namespace {

template <class Report>
void try_as(std::string_view text) {
  Report report;
  try {
    report = sluice::campaigns::merge<Report>({{"fuzz", Report::from_json(text)}});
  } catch (const sluice::InputError&) {
    return;
  }
  const std::string json = to_json(report);
  if (to_json(Report::from_json(json)) != json || to_html(report).find("<script") != std::string::npos) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try_as<sluice::accuracy::Report>(text);
  try_as<sluice::heron::Report>(text);
  return 0;
}
