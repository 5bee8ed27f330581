#include <sluice/kernel_manual.hpp>

#include "framework/check/platform.hpp"
#include "framework/kernel_file/manual.hpp"
#include "framework/pipeline/drivers.hpp"
#include "libraries/log/log.hpp"

namespace sluice {

std::vector<KernelManual> kernel_manuals(const std::filesystem::path& file, const KernelManualOptions& options) {
  Section wanted{"platform"};
  if (!options.device.empty()) wanted.set("device", options.device);
  Drivers drivers(log_warning);
  const Platform platform(wanted, 0, drivers, log_warning);
  return write_manuals(file, options, drivers.compiler(platform.devices()[0]));
}

}  // namespace sluice
