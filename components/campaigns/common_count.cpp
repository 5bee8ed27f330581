#include "components/campaigns/common_count.hpp"

#include <fmt/format.h>

#include <limits>
#include <sluice/error.hpp>

namespace sluice::campaigns {

std::uint32_t common_count(const std::vector<const Port*>& ports) {
  const Port& first = *ports.front();
  for (const Port* port : ports) {
    if (port->count() != first.count()) {
      throw InputError(
          fmt::format("'{}' has {} rows but '{}' has {}", port->name(), port->count(), first.name(), first.count()));
    }
  }
  const std::size_t count = first.count() * first.type().channels;
  if (count > std::numeric_limits<std::int32_t>::max()) {
    throw InputError(fmt::format("a frame of {} values is too large; set a smaller batch", count));
  }
  return static_cast<std::uint32_t>(count);
}

}  // namespace sluice::campaigns
