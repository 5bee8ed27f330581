#include "libraries/constraints/syntax/vocabulary.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>

#include "libraries/numbers/text.hpp"

namespace sluice::floats {
namespace {

using numbers::Corner;

template <class T>
struct Entry {
  std::string_view word;
  T meaning;
};

constexpr Entry<Corner> corners[] = {{"$zero", Corner::zero},
                                     {"$inf", Corner::inf},
                                     {"$nan", Corner::nan},
                                     {"$qnan", Corner::qnan},
                                     {"$snan", Corner::snan},
                                     {"$subnormal", Corner::subnormal},
                                     {"$normal", Corner::normal},
                                     {"$min_subnormal", Corner::min_subnormal},
                                     {"$min_normal", Corner::min_normal},
                                     {"$max_finite", Corner::max_finite}};

constexpr Entry<std::size_t> functions[] = {{"$abs", 1},  {"$sqrt", 1}, {"$fma", 3},      {"$min", 2},     {"$max", 2},
                                            {"$ulps", 2}, {"$sign", 1}, {"$exponent", 1}, {"$mantissa", 1}};

constexpr Entry<ScalarType> types[] = {
    {"bit", ScalarType::unsigned_integer(1)},     {"byte", ScalarType::signed_integer(8)},
    {"shortint", ScalarType::signed_integer(16)}, {"int", ScalarType::signed_integer(32)},
    {"longint", ScalarType::signed_integer(64)},  {"shortreal", ScalarType::floating(8, 23)},
    {"real", ScalarType::floating(11, 52)}};

/// With what to write instead, where there is something.
constexpr Entry<std::string_view> unsupported[] = {{"randc", "use `rand`"},
                                                   {"soft", "use `dist` to make a value likely"},
                                                   {"unique", "write `!=` in two nested `foreach`"},
                                                   {"logic", "use `bit`"},
                                                   {"reg", "use `bit`"},
                                                   {"integer", "use `int`"},
                                                   {"realtime", "use `real`"},
                                                   {"parameter", "write the value, or name it in an `enum`"},
                                                   {"localparam", "write the value, or name it in an `enum`"},
                                                   {"const", "write the value, or name it in an `enum`"},
                                                   {"===", "use `==`, or `inside` to match a corner's bits"},
                                                   {"!==", "use `!=`"},
                                                   {"<->", "use `==`"},
                                                   {"**", "multiply, or shift"},
                                                   {"~", "use `^` with a mask"},
                                                   {"+:", "write `[high:low]`"},
                                                   {"-:", "write `[high:low]`"},
                                                   {"==?", ""},
                                                   {"!=?", ""},
                                                   {"::", ""},
                                                   {"#", ""},
                                                   {"extends", ""},
                                                   {"function", ""},
                                                   {"task", ""},
                                                   {"module", ""},
                                                   {"package", ""},
                                                   {"import", ""},
                                                   {"interface", ""},
                                                   {"struct", ""},
                                                   {"union", ""},
                                                   {"string", ""},
                                                   {"static", ""},
                                                   {"virtual", ""},
                                                   {"extern", ""},
                                                   {"pure", ""},
                                                   {"protected", ""},
                                                   {"disable", ""},
                                                   {"covergroup", ""},
                                                   {"with", ""},
                                                   {"this", ""},
                                                   {"super", ""},
                                                   {"null", ""},
                                                   {"begin", "use `{` and `}`"}};

template <class T, std::size_t N>
std::optional<T> look_up(const Entry<T> (&table)[N], std::string_view word) {
  for (const Entry<T>& entry : table)
    if (entry.word == word) return entry.meaning;
  return std::nullopt;
}

}  // namespace

const std::vector<std::string>& keywords() {
  static const std::vector<std::string> words{"class", "endclass", "constraint", "rand",   "typedef",
                                              "enum",  "signed",   "unsigned",   "inside", "dist",
                                              "if",    "else",     "foreach",    "solve",  "before"};
  return words;
}

std::optional<std::string> why_unsupported(std::string_view word) {
  const auto advice = look_up(unsupported, word);
  if (!advice) return std::nullopt;
  return fmt::format("`{}` is not supported{}{}", word, advice->empty() ? "" : ": ", *advice);
}

std::string near_miss(std::string_view unknown, const std::vector<std::string>& known) {
  const std::string hint = did_you_mean(unknown, known);
  return hint.ends_with('?') ? hint : "";
}

std::optional<ScalarType> builtin_type(std::string_view name) {
  if (const auto type = look_up(types, name)) return type;
  const auto format = ScalarType::parse(name);
  return format && format->is_float() && !numbers::is_scale(*format) ? format : std::nullopt;
}

std::vector<std::string> builtin_type_names() {
  std::vector<std::string> names{"f16",    "bf16",     "tf32",     "f32",    "f64",    "f128",
                                 "e4m3fn", "e4m3fnuz", "e5m2fnuz", "e3m2fn", "e2m3fn", "e2m1fn"};
  for (const auto& type : types) names.emplace_back(type.word);
  return names;
}

ScalarType integer_of(int bits, bool is_signed) {
  return is_signed ? ScalarType::signed_integer(bits) : ScalarType::unsigned_integer(bits);
}

Integer lowest_value(const ScalarType& integer) {
  return integer.kind == ScalarType::Kind::signed_integer ? -(Integer{1} << (integer.bits - 1)) : 0;
}

Integer highest_value(const ScalarType& integer) { return lowest_value(integer) + (Integer{1} << integer.bits) - 1; }

std::vector<std::string> system_names() {
  std::vector<std::string> names;
  for (const auto& corner : corners) names.emplace_back(corner.word);
  for (const auto& function : functions) names.emplace_back(function.word);
  return names;
}

std::optional<Corner> corner_named(std::string_view name) { return look_up(corners, name); }

std::size_t argument_count(std::string_view function) { return look_up(functions, function).value_or(0); }

bool is_real_literal(std::string_view text) {
  return numbers::parse_literal(ScalarType::floating(8, 23), text).has_value();
}

}  // namespace sluice::floats
