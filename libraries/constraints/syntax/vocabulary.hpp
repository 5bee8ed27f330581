// The words of the language, and those of SystemVerilog that it leaves out.
#pragma once

#include "libraries/constraints/syntax/syntax.hpp"
#include "libraries/numbers/encoding.hpp"

namespace sluice::floats {

const std::vector<std::string>& keywords();
/// The message for a word or operator of SystemVerilog that is outside the subset.
std::optional<std::string> why_unsupported(std::string_view word);
/// "; did you mean ...?", or nothing where no known word is close.
std::string near_miss(std::string_view unknown, const std::vector<std::string>& known);

inline constexpr ScalarType int_type = ScalarType::signed_integer(32);

std::optional<ScalarType> builtin_type(std::string_view name);
std::vector<std::string> builtin_type_names();
ScalarType integer_of(int bits, bool is_signed);
Integer lowest_value(const ScalarType& integer);
Integer highest_value(const ScalarType& integer);

/// The names of corners and functions, with their `$`.
std::vector<std::string> system_names();
std::optional<numbers::Corner> corner_named(std::string_view name);
/// Zero if there is no such function.
std::size_t argument_count(std::string_view function);

bool is_real_literal(std::string_view text);

}  // namespace sluice::floats
