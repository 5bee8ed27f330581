#include "framework/system/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sluice/error.hpp>
#include <sluice/value.hpp>
#include <vector>

namespace sluice {
namespace {

using Integer = std::int64_t;

Integer checked(__int128_t exact) {
  if (exact != static_cast<Integer>(exact)) throw InputError("the result passes 64 bits");
  return static_cast<Integer>(exact);
}

Integer nonzero(Integer divisor) {
  if (divisor == 0) throw InputError("it divides by zero");
  return divisor;
}

__int128_t ceil_div(__int128_t a, Integer b) {
  const bool rounds_up = a % nonzero(b) != 0 && (a < 0) == (b < 0);
  return a / b + (rounds_up ? 1 : 0);
}

Integer apply_function(std::string_view name, Integer a, Integer b) {
  if (name == "min") return std::min(a, b);
  if (name == "max") return std::max(a, b);
  return checked(name == "ceil_div" ? ceil_div(a, b) : ceil_div(a, b) * b);
}

Integer read_number(std::string_view word) {
  const bool is_hex = word.starts_with("0x") || word.starts_with("0X");
  const std::string_view digits = word.substr(is_hex ? 2 : 0);
  Integer value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, is_hex ? 16 : 10);
  if (error != std::errc() || end != digits.end())
    throw InputError(fmt::format("'{}' is no integer of 64 bits; write a float without quotes", word));
  return value;
}

class Evaluator {
 public:
  Evaluator(std::string_view text, const NameLookup& look_up, Division division)
      : rest_(text), look_up_(look_up), division_(division) {}

  MaybeInteger whole() {
    const MaybeInteger value = sum();
    if (next() != '\0') refuse("an operator, one of + - * / %");
    return value;
  }

 private:
  /// The next letter that is no space, or 0 at the end.
  char next() {
    while (!rest_.empty() && std::isspace(static_cast<unsigned char>(rest_[0])) != 0) rest_.remove_prefix(1);
    return rest_.empty() ? '\0' : rest_[0];
  }

  /// Takes the next letter if it is one of these, and else gives 0.
  char take(std::string_view letters) {
    const char letter = next();
    if (letters.find(letter) == std::string_view::npos) return '\0';
    rest_.remove_prefix(1);
    return letter;
  }

  std::string_view take_word() {
    next();
    const auto is_in_word = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
    };
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_in_word));
    rest_.remove_prefix(word.size());
    return word;
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw InputError(rest_.empty() ? fmt::format("it ends where it needs {}", wanted)
                                   : fmt::format("at '{}' it needs {}", rest_, wanted));
  }

  MaybeInteger apply(char operation, MaybeInteger left, MaybeInteger right) const {
    if (right && (operation == '/' || operation == '%')) nonzero(*right);
    if (!left || !right) return {};
    const __int128_t a = *left, b = *right;
    if (operation == '+') return checked(a + b);
    if (operation == '-') return checked(a - b);
    if (operation == '*') return checked(a * b);
    if (operation == '%') return checked(a % b);
    if (division_ == Division::exact && a % b != 0)
      throw InputError("an expression has only integers, so this division would lose its fraction; write the number");
    return checked(a / b);
  }

  MaybeInteger sum() {
    MaybeInteger value = product();
    while (const char operation = take("+-")) value = apply(operation, value, product());
    return value;
  }

  MaybeInteger product() {
    MaybeInteger value = operand();
    while (const char operation = take("*/%")) value = apply(operation, value, operand());
    return value;
  }

  MaybeInteger operand() {
    if (const char sign = take("+-")) return apply(sign, 0, operand());
    if (take("(") != '\0') return before_parenthesis(sum());
    if (next() == '[')
      throw InputError("this is no list that TOML reads: write numbers as in [0.5, 2], and quote any text");
    const std::string_view word = take_word();
    if (word.empty()) refuse("a number or a name");
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) return read_number(word);
    return take("(") != '\0' ? call(word) : look_up_(std::string(word));
  }

  MaybeInteger before_parenthesis(MaybeInteger value) {
    if (take(")") == '\0') refuse("a ')'");
    return value;
  }

  MaybeInteger call(std::string_view name) {
    static const std::vector<std::string> functions{"min", "max", "ceil_div", "round_up"};
    if (std::ranges::count(functions, name) == 0)
      throw InputError(fmt::format("unknown function '{}'{}", name, did_you_mean(name, functions)));
    const MaybeInteger a = sum();
    if (take(",") == '\0') refuse(fmt::format("the second of {}'s two values", name));
    const MaybeInteger b = before_parenthesis(sum());
    return a && b ? MaybeInteger(apply_function(name, *a, *b)) : std::nullopt;
  }

  std::string_view rest_;
  const NameLookup& look_up_;
  Division division_;
};

}  // namespace

MaybeInteger evaluate(std::string_view text, const NameLookup& look_up, Division division) {
  // It also bounds the recursion.
  constexpr std::size_t max_length = 500;
  if (text.size() > max_length) throw InputError(fmt::format("an expression has at most {} characters", max_length));
  try {
    return Evaluator(text, look_up, division).whole();
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", Value(std::string(text)).to_toml(), error.what()));
  }
}

}  // namespace sluice
