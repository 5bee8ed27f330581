// Numbers to and from text, with no detour through another format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libraries/numbers/arithmetic.hpp"

namespace sluice::numbers {

/// Reads a decimal (`-1.5e-3`, `7`, `.5`) or hex (`0x1.8p3`) literal, rounded once. Nothing if the text is not one.
/// A value past the format's range rounds as `Rounding` says.
std::optional<Bits> parse_literal(const Format& format, std::string_view text, Rounding rounding = Rounding::nearest);

/// How the exact value of a literal compares with `x`. Unordered if `x` is NaN or the text is no literal.
std::partial_ordering compare_literal(std::string_view text, const Format& format, Bits x);

/// Reads what `to_text` writes, for floats and integers. Nothing if the text is no value of the type: malformed, an
/// integer out of range, or a special value that the format lacks.
std::optional<Bits> from_text(const ScalarType& type, std::string_view text);

/// An integer in decimal, or a float as the shortest decimal that reads back to the same bits: `1.0`, `-0.0`,
/// `1e-07`, `inf`, `nan`, and `nan(0xBITS)` for a NaN other than `quiet_nan`.
std::string to_text(const ScalarType& type, Bits value);
/// The same, but a float of up to 16 bits has all its digits: 448.0, where 450.0 would read back too. Not so with more
/// than 8 bits of exponent, which make hundreds of digits.
std::string to_table_text(const ScalarType& type, Bits value);

/// No value's text is longer.
inline constexpr int max_text_bytes = 128;
/// Writes what `to_text` gives, and returns its end. `out` has room for `max_text_bytes`, all of which may be changed.
char* write_text(char* out, const ScalarType& type, Bits value);

}  // namespace sluice::numbers
