#include "components/heron/heron.hpp"

#include <fmt/format.h>

#include "components/campaigns/report_writer.hpp"
#include "components/heron/parts.hpp"
#include "components/heron/report.hpp"
#include "libraries/numbers/opencl_types.hpp"

namespace sluice {
namespace {

class HeronReportWriter : public campaigns::ReportWriter<heron::Report> {
 public:
  HeronReportWriter() : ReportWriter("heron.json") {}
};

}  // namespace

void add_heron_components(Registry& registry) {
  heron::add_area(registry);
  heron::add_check(registry);
  registry.add<HeronReportWriter>("heron_report",
                                  "Writes what a heron_check found: tallies, errors and the worst cases");
  heron::add_geometry(registry);
}

namespace heron {

ElementType common_float_type(const std::vector<const InputPort*>& ports) {
  const InputPort& first = *ports.front();
  if (!first.type().scalar.is_float()) first.refuse_type("floats");
  for (const InputPort* port : ports) {
    if (port->type() != first.type())
      port->refuse_type(fmt::format("{}, like '{}'", first.type().name(), first.name()));
  }
  return first.type();
}

std::string size_type(const InputPort& size) {
  const ElementType& type = size.type();
  if (type.scalar.is_float() || type.channels != 1) size.refuse_type("one integer a row");
  return std::string(numbers::opencl_storage_name(type.scalar));
}

}  // namespace heron
}  // namespace sluice
