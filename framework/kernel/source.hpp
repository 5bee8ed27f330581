// The text that a driver compiles.
#pragma once

#include <sluice/source.hpp>
#include <vector>

#include "framework/graph/kernel.hpp"
#include "framework/kernel/signature.hpp"

namespace sluice {

/// Any text as a string literal.
std::string c_string(const std::string& text);
/// A `#line` directive.
std::string line_mark(std::size_t line, const std::string& name);

/// What a program is built from.
struct ProgramText {
  std::string text;
  std::string options{};
  bool as_written = false;  ///< Sluice adds no option that changes its meaning

  auto operator<=>(const ProgramText&) const = default;
};

/// The prelude, unless the code is taken as written, and then the sources, each under its own name and line numbers.
ProgramText program_text(const KernelCode& code);

/// Whether build options ask for OpenCL C 2.0 or later.
bool asks_for_newer_c(std::string_view options);

/// A build log for joined sources, naming their own files and lines even if the compiler ignores `#line`.
std::string locate_messages(const std::string& log, const std::string& text);

/// Whether the compiler may read files for this text, whose edits a cache would not see.
bool leaves_includes(std::string_view text);

inline constexpr const char* guard_name = "sluice_guard";
/// A kernel that takes the arguments of `kernel` and then a range's two sides, and calls `kernel` within that range.
std::string guard_for(const Signature& kernel);

}  // namespace sluice
