#include "components/heron/heron.hpp"

#include <fmt/format.h>

#include "components/heron/parts.hpp"
#include "libraries/numbers/opencl_types.hpp"

namespace sluice {

void add_heron_components(Registry& registry) {
  heron::add_area(registry);
  heron::add_check(registry);
  heron::add_report(registry);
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

std::uint32_t common_count(const std::vector<const InputPort*>& ports) {
  const InputPort& first = *ports.front();
  for (const InputPort* port : ports) {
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

std::string size_type(const InputPort& size) {
  const ElementType& type = size.type();
  if (type.scalar.is_float() || type.channels != 1) size.refuse_type("one integer a row");
  return std::string(numbers::opencl_storage_name(type.scalar));
}

}  // namespace heron
}  // namespace sluice
