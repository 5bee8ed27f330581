#include "components/images/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libraries/numbers/opencl_types.hpp"
#include "samples_cl.hpp"

namespace sluice::images {
namespace {

std::int64_t values_of(ScalarType type) { return std::llround(std::ldexp(1, type.bits)); }

}  // namespace

ElementType as_stored(ElementType type) {
  if (!type.scalar.is_float()) type.scalar.bits = static_cast<int>(8 * type.scalar.bytes());
  return type;
}

ElementType usual_pixels(const InputPort& frame) {
  const ElementType type = as_stored(frame.type());
  if (type.channels > 4 || std::ranges::count(std::array{u8, u16, i16, f32}, type.scalar) == 0)
    frame.refuse_type("up to four channels of u8, u16, i16 or f32");
  return type;
}

Shape require_image(const InputPort& frame) {
  if (frame.shape().is_image()) return frame.shape();
  throw InputError(fmt::format("{} gives a batch of {} values, and '{}' takes images", frame.producer(),
                               frame.shape().name(), frame.name()));
}

Shape require_equal_images(const InputPort& first, const InputPort& second) {
  if (second.shape().known() && require_image(first) != require_image(second)) {
    throw InputError(fmt::format("{} is {} and {} is {}, but the sizes must match", first.producer(),
                                 first.shape().name(), second.producer(), second.shape().name()));
  }
  return require_image(first);
}

std::int64_t least_of(ScalarType type) {
  return type.kind == ScalarType::Kind::signed_integer ? -values_of(type) / 2 : 0;
}

std::int64_t greatest_of(ScalarType type) { return least_of(type) + values_of(type) - 1; }

Source macros(const std::vector<std::pair<std::string, std::int64_t>>& values) {
  std::string text;
  for (const auto& [name, value] : values) text += fmt::format("#define {} ({})\n", name, value);
  return {"macros", text};
}

std::vector<Source> with_samples(const ElementType& type, const std::vector<Source>& own) {
  const bool is_float = type.scalar.is_float();
  std::vector<Source> sources{{"sample", fmt::format("typedef {} Sample;", numbers::opencl_storage_name(type.scalar))},
                              macros({{"CHANNELS", type.channels},
                                      {"IS_FLOAT", is_float},
                                      {"LEAST", is_float ? 0 : least_of(type.scalar)},
                                      {"GREATEST", is_float ? 0 : greatest_of(type.scalar)}}),
                              samples_cl};
  sources.insert(sources.end(), own.begin(), own.end());
  return sources;
}

void require_within(std::optional<std::size_t> loop_limit, std::size_t rounds, const std::string& work) {
  if (rounds <= loop_limit.value_or(rounds)) return;
  throw InputError(fmt::format("{} takes {} rounds of a loop, and this driver ends loops after {}", work, rounds,
                               loop_limit.value_or(0)));
}

}  // namespace sluice::images
