#include "libraries/formats/tables/decimal_mark.hpp"

#include <algorithm>

#include "libraries/formats/tables/reader.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::tables {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// The cell with a decimal point, an ASCII minus and nothing between its thousands.
std::optional<std::string> plain_form(std::string_view cell, char decimal_mark) {
  const std::string_view other_mark = decimal_mark == '.' ? "," : ".";
  std::string plain = take(cell, "-") || take(cell, "\u2212") ? "-" : "";
  const std::string_view leading = take_digits(cell);
  plain += leading;
  if (!leading.empty() && leading.size() <= 3 && leading[0] != '0') {
    while (take(cell, other_mark) || take(cell, " ") || take(cell, "\u00A0") || take(cell, "\u202F")) {
      const std::string_view group = take_digits(cell);
      if (group.size() != 3) return std::nullopt;
      plain += group;
    }
  }
  if (cell.find(other_mark) != std::string_view::npos) return std::nullopt;
  plain += cell;
  std::ranges::replace(plain, decimal_mark, '.');
  return plain;
}

bool reads_with(std::string_view cell, char decimal_mark) {
  return read_cell(numbers::f64_type, cell, decimal_mark).has_value() || cell.starts_with("nan(0x");
}

}  // namespace

std::optional<Bits> read_number(const ScalarType& type, std::string_view text) {
  if (const auto value = numbers::from_text(type, text)) return value;
  if (!type.is_float()) return std::nullopt;
  const bool negative = take(text, "-");
  const std::string sign = negative ? "-" : "";
  // The precision pads these with zeros, and %e adds an exponent.
  const std::string name = lower_case(std::string(text.substr(0, text.find_first_of("0e"))));
  const bool is_padded = text.find_first_not_of("0e+", name.size()) == std::string_view::npos;
  if (!is_padded) return std::nullopt;
  if (name == "1.#inf") return numbers::from_text(type, sign + "inf");
  if (name == "nan(ind)" || name == "1.#ind" || name == "1.#qnan") return numbers::from_text(type, sign + "nan");
  if (name != "nan(snan)" && name != "1.#snan") return std::nullopt;
  const auto signalling = numbers::corner_encodings(type, numbers::Corner::snan, negative);
  return signalling ? std::optional(signalling->first) : std::nullopt;
}

std::optional<Bits> read_cell(const ScalarType& type, std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.') {
    if (const auto value = read_number(type, cell)) return value;
  }
  const auto plain = plain_form(cell, decimal_mark);
  return plain ? read_number(type, *plain) : std::nullopt;
}

bool is_number(std::string_view cell) { return reads_with(cell, '.') || reads_with(cell, ','); }

char telling_mark(std::string_view cell) {
  const bool with_point = reads_with(cell, '.');
  if (with_point == reads_with(cell, ',')) return 0;
  return with_point ? '.' : ',';
}

}  // namespace sluice::tables
