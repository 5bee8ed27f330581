#include "framework/graph/work.hpp"

#include <fmt/format.h>

#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

Range parse_sides(const Value& value) {
  const Value::List list = value.is<Value::List>() ? value.as_list() : Value::List{value};
  if (list.empty() || list.size() > 2) throw InputError("must be one or two sizes, such as [16, 8]");
  const auto side = [&](std::size_t i) { return static_cast<std::size_t>(list[i].as_integer(1, (1LL << 32) - 1)); };
  return list.size() == 1 ? Range(side(0)) : Range(side(0), side(1));
}

}  // namespace

Work Work::parse(const Value& value) {
  Work work;
  for (const auto& entry : value.as_table()) {
    const std::string& key = entry.first;
    if (key != "global" && key != "local") {
      throw InputError(fmt::format("unknown key '{}'{}", key, did_you_mean(key, {"global", "local"})));
    }
    (key == "global" ? work.global : work.local) = at(key, [&] { return parse_sides(entry.second); });
  }
  return work;
}

}  // namespace sluice
