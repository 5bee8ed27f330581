#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sluice/in_order.hpp>

namespace sluice {

unsigned usable_cores() {
  cpu_set_t allowed;
  const bool has_affinity = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  double cores = has_affinity ? CPU_COUNT(&allowed) : std::thread::hardware_concurrency();
  // With no quota, the first word is "max".
  double quota = 0, period = 0;
  std::ifstream limit("/sys/fs/cgroup/cpu.max");
  if (limit >> quota >> period && period > 0) cores = std::min(cores, std::ceil(quota / period));
  return static_cast<unsigned>(std::max(cores, 1.0));
}

}  // namespace sluice
