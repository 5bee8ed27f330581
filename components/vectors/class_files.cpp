// vector_classes(): the files in classes/, each made whole and set to an operation's formats.
#include <fmt/format.h>

#include <sluice/vectors.hpp>
#include <string>
#include <string_view>

#include "add_sv.hpp"
#include "common_svh.hpp"
#include "components/vectors/operation.hpp"
#include "convert_sv.hpp"
#include "div_sv.hpp"
#include "from_scale_sv.hpp"
#include "mul_add_sv.hpp"
#include "mul_sv.hpp"
#include "sqrt_sv.hpp"
#include "to_scale_sv.hpp"

namespace sluice::vectors {
namespace {

std::string_view class_file(const Operation& operation) {
  switch (operation.kind) {
    case Operation::Kind::add:
    case Operation::Kind::sub:
      return add_sv.text;
    case Operation::Kind::mul:
      return mul_sv.text;
    case Operation::Kind::div:
      return div_sv.text;
    case Operation::Kind::sqrt:
      return sqrt_sv.text;
    case Operation::Kind::mul_add:
      return mul_add_sv.text;
    case Operation::Kind::convert:
      break;
  }
  if (numbers::is_scale(operation.from)) return from_scale_sv.text;
  return numbers::is_scale(operation.to) ? to_scale_sv.text : convert_sv.text;
}

void replace_first(std::string& text, std::string_view old_part, std::string_view new_part) {
  if (const std::size_t at = text.find(old_part); at != std::string::npos) text.replace(at, old_part.size(), new_part);
}

}  // namespace
}  // namespace sluice::vectors

std::string sluice::vector_classes(const std::string& operation) {
  using namespace vectors;
  const auto named = Operation::named(operation);
  std::string text(class_file(named));
  replace_first(text, "  `include \"common.svh\"\n", common_svh.text);
  replace_first(text, "parameter type F = f32;", fmt::format("parameter type F = {};", named.from.name()));
  replace_first(text, "parameter type T = f16;", fmt::format("parameter type T = {};", named.to.name()));
  if (named.kind == Operation::Kind::sub) replace_first(text, "SUBTRACTS = 0;", "SUBTRACTS = 1;");
  return text;
}
