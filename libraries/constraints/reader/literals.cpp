#include "libraries/constraints/reader/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {
namespace {

/// Nothing if a digit is wrong, or if they need more than 128 bits.
std::optional<Literal> read_digits(std::string_view digits, unsigned base) {
  Literal literal;
  for (const char c : digits) {
    const bool is_unknown = base != 10 && (c == 'x' || c == 'z' || c == '?');
    const std::size_t digit = is_unknown ? 0 : std::string_view("0123456789abcdef").substr(0, base).find(c);
    if (digit == std::string_view::npos || __builtin_mul_overflow(literal.value, base, &literal.value) ||
        __builtin_add_overflow(literal.value, digit, &literal.value))
      return std::nullopt;
    literal.unknown = literal.unknown * base + (is_unknown ? base - 1 : 0);
  }
  return digits.empty() ? std::nullopt : std::optional(literal);
}

/// With no size a literal has 32 bits, or as many more as its value needs.
int natural_width(const Literal& literal, int sign_bits) {
  return std::max(32, numbers::bit_length(literal.value | literal.unknown) + sign_bits);
}

std::optional<Literal> read_based(std::string_view size, std::string_view rest) {
  if (size.empty() && rest.size() == 1) {
    const bool is_unknown = rest != "0" && rest != "1";
    return Literal{.value = rest == "1", .unknown = is_unknown, .width = 1, .is_signed = false, .fills = true};
  }
  const bool is_signed = rest.starts_with('s');
  const std::string_view based = rest.substr(is_signed);
  const unsigned base = based.starts_with('b') ? 2 : based.starts_with('o') ? 8 : based.starts_with('d') ? 10 : 16;
  std::optional<Literal> literal = read_digits(based.substr(1), base);
  const std::optional<Literal> width = read_digits(size, 10);
  if (!literal || (!size.empty() && (!width || width->value == 0 || width->value > max_width))) return std::nullopt;
  literal->is_signed = is_signed;
  literal->width = width ? static_cast<int>(width->value) : natural_width(*literal, 0);
  const bool leads_with_unknown = literal->unknown > literal->value && based.find_first_of("xz?") == 1;
  if (leads_with_unknown) literal->unknown |= ~numbers::low_bits(numbers::bit_length(literal->unknown));
  literal->value &= numbers::low_bits(literal->width);
  literal->unknown &= numbers::low_bits(literal->width);
  return literal;
}

}  // namespace

Expression number_from(const std::string& written, SourceRange span) {
  std::string text;
  for (const unsigned char c : written)
    if (c != '_') text += static_cast<char>(std::tolower(c));
  const std::string_view plain = text;
  const std::size_t quote = plain.find('\'');
  std::optional<Literal> literal;
  if (quote != std::string_view::npos) {
    literal = read_based(plain.substr(0, quote), plain.substr(quote + 1));
  } else {
    literal = plain.starts_with("0x") ? read_digits(plain.substr(2), 16) : read_digits(plain, 10);
    if (literal) literal->width = natural_width(*literal, 1);
  }
  if (literal) return {.kind = Expression::Kind::integer, .span = span, .literal = *literal};
  if (is_real_literal(text)) return {.kind = Expression::Kind::real, .span = span, .text = text};
  throw Mistake(span, fmt::format("`{}` is not a number of at most 128 bits", written));
}

}  // namespace sluice::floats::sv
