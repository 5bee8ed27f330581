#pragma once

#include "libraries/constraints/reader/syntax.hpp"

namespace sluice::floats::sv {

/// No value is wider.
inline constexpr int max_width = 65536;

/// Reads `12`, `8'hFF`, `'1` or `1.5e-3`, as IEEE 1800 §5.7 does. Throws a Mistake.
Expression number_from(const std::string& written, SourceRange span);

}  // namespace sluice::floats::sv
