#include "components/vectors/operation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>
#include <vector>

namespace sluice::vectors {
namespace {

int index_among(const std::vector<std::string>& words, std::string_view word, std::string_view what) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    throw InputError(fmt::format("there is no {} '{}'{}", what, word, did_you_mean(word, words)));
  return static_cast<int>(found - words.begin());
}

Format format_named(std::string_view name) {
  const std::optional<Format> format = ScalarType::parse(name);
  if (format && format->is_float()) return *format;
  throw InputError(fmt::format("'{}' is no float format; some are f16, bf16, f32, f64, f128, e4m3fn and e6m9", name));
}

}  // namespace

Operation Operation::named(std::string_view name) {
  const std::size_t underscore = name.find('_');
  if (underscore == std::string_view::npos) {
    throw InputError(fmt::format("there is no operation '{}'; some are f32_add, f64_mulAdd and f32_to_bf16", name));
  }
  const Format from = format_named(name.substr(0, underscore));
  const std::string_view verb = name.substr(underscore + 1);
  if (constexpr std::string_view to = "to_"; verb.starts_with(to)) {
    const Format target = format_named(verb.substr(to.size()));
    if (target == from) throw InputError(fmt::format("{} converts nothing", name));
    return {Kind::convert, from, target};
  }
  const int kind = index_among({"add", "sub", "mul", "div", "sqrt", "mulAdd"}, verb, "operation");
  if (numbers::is_scale(from))
    throw InputError(fmt::format("{0} has only conversions, such as f32_to_{0}", from.name()));
  return {static_cast<Kind>(kind), from, from};
}

int Operation::operand_count() const {
  if (kind == Kind::sqrt || kind == Kind::convert) return 1;
  return kind == Kind::mul_add ? 3 : 2;
}

numbers::Rounded Operation::evaluate(const Operands& operands, int mode) const {
  const auto [a, b, c] = operands;
  switch (kind) {
    case Kind::add:
      return numbers::add_rounded(to, a, b, mode);
    case Kind::sub:
      return numbers::subtract_rounded(to, a, b, mode);
    case Kind::mul:
      return numbers::multiply_rounded(to, a, b, mode);
    case Kind::div:
      return numbers::divide_rounded(to, a, b, mode);
    case Kind::sqrt:
      return numbers::sqrt_rounded(to, a, mode);
    case Kind::mul_add:
      return numbers::fma_rounded(to, a, b, c, mode);
    case Kind::convert:
      break;
  }
  return numbers::convert_rounded(to, from, a, mode);
}

int mode_bits(const FloatMode& mode) {
  return index_among({"near_even", "minMag", "min", "max", "near_maxMag"}, mode.rounding, "rounding") |
         index_among({"after", "before"}, mode.tininess, "tininess") * numbers::mode_tiny_before |
         (mode.flush_to_zero ? numbers::mode_flush_to_zero : 0) |
         (mode.denormals_are_zero ? numbers::mode_denormals_are_zero : 0);
}

}  // namespace sluice::vectors
