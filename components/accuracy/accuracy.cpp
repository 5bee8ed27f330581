#include "components/accuracy/accuracy.hpp"

#include "components/accuracy/report.hpp"
#include "components/campaigns/report_writer.hpp"

namespace sluice {
namespace {

class UlpReportWriter : public campaigns::ReportWriter<accuracy::Report> {
 public:
  UlpReportWriter() : ReportWriter("accuracy.json") {}

 private:
  /// Devices differ in their built-in functions, so the halves of a sweep on two of them would describe neither.
  campaigns::Campaign identify(const RunInfo& run) const override {
    campaigns::Campaign campaign = ReportWriter::identify(run);
    if (campaigns::tests_the_device(run, component_name())) campaign.settings["device"] = run.device;
    return campaign;
  }
};

}  // namespace

void add_accuracy_components(Registry& registry) {
  accuracy::add_sweep(registry);
  accuracy::add_check(registry);
  registry.add<UlpReportWriter>("ulp_report", "Writes what a ulp_check found: tallies, errors and the worst cases");
}

}  // namespace sluice
