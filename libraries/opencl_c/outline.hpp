// A program's functions, with their macros expanded. It is no compiler: whoever asks has to be safe when it cannot
// tell.
#pragma once

#include <set>

#include "libraries/opencl_c/tokens.hpp"

namespace sluice::opencl_c {

struct Function {
  Tokens parameters{}, body{};
  bool has_alternatives = false;  ///< Some of the body may not be compiled
};

struct Outline {
  /// By name, each definition.
  std::map<std::string, std::vector<Function>> functions{};
  std::set<std::string> types_and_macros{};
  /// The whole text, and the bodies of macros that could not be expanded.
  Tokens code{};
  /// False if the compiler will see more, or the alternatives leave brackets unmatched.
  bool is_whole = true;
};

/// Less each `__attribute__` and `_Pragma`.
Tokens without_annotations(const Tokens& code);

Outline outline_of(std::string_view text);

}  // namespace sluice::opencl_c
