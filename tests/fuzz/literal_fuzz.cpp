// The first byte picks a type, and the rest is a number's text.
#include <array>
#include <cstdlib>

#include "libraries/numbers/text.hpp"

using namespace sluice;
using namespace sluice::numbers;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  constexpr std::array names{"f16",    "bf16",   "f32", "f64", "f128", "e4m3fn", "e5m2fnuz",
                             "e2m1fn", "e10m50", "u1",  "i17", "u64",  "i64"};
  const ScalarType type = ScalarType::parse(names[data[0] % names.size()]).value_or(f32_type);
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  const auto value = from_text(type, text);
  if (!value) return 0;
  if (from_text(type, to_text(type, *value)) != value) std::abort();
  if (!type.is_float()) return 0;

  // Rounding to nearest has a path of its own, so the directed roundings check it.
  const auto below = parse_literal(type, text, Rounding::down), above = parse_literal(type, text, Rounding::up);
  if (below && value != below && value != above) std::abort();
  return 0;
}
