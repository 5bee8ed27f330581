// The text that a driver compiles.
#pragma once

#include <sluice/source.hpp>
#include <vector>

#include "framework/kernel/signature.hpp"

namespace sluice {

/// Any text as a string literal.
std::string c_string(const std::string& text);
/// A `#line` directive.
std::string line_mark(std::size_t line, const std::string& name);

/// The prelude and then the sources, each under its own name and line numbers.
std::string join_sources(const std::vector<Source>& sources);

/// A build log for joined sources, naming their own files and lines even if the compiler ignores `#line`.
std::string locate_messages(const std::string& log, const std::string& text);

/// Whether the compiler may read files for this text, whose edits a cache would not see.
bool leaves_includes(std::string_view text);

inline constexpr const char* guard_name = "sluice_guard";
/// A kernel that takes the arguments of `kernel` and then a range's two sides, and calls `kernel` within that range.
std::string guard_for(const Signature& kernel);

}  // namespace sluice
