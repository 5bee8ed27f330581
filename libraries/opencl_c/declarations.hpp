// What a file declares at its top level. A compiler lists only kernels, so plain functions are read from the text.
#pragma once

#include <set>

#include "libraries/opencl_c/tokens.hpp"

namespace sluice::opencl_c {

/// Types are as C, less `const` and its kin. A macro with several definitions stays a name, for the compiler.
struct FunctionHead {
  struct Parameter {
    std::string name{}, type{};
    std::string space{};               ///< For a pointer: "global", "constant", "local" or "private"
    std::vector<std::string> sides{};  ///< For an array: what stands in each pair of brackets
  };

  std::string name, result;
  std::vector<Parameter> parameters{};
};

struct Declarations {
  std::vector<FunctionHead> functions{};  ///< The first definition of each, and no kernel
  std::set<std::string> names{};          ///< Of functions, types, tags, enumerators and variables
  std::set<std::string> macros{};
};

Declarations declarations_of(std::string_view text);

}  // namespace sluice::opencl_c
