// A function's body as a flat list of expressions and declarations, each with the conditions that decide if it runs.
#pragma once

#include "libraries/opencl_c/tokens.hpp"

namespace sluice::opencl_c {

struct Statement {
  TokenSpan tokens;
  std::vector<TokenSpan> conditions{};
  bool in_loop = false;  ///< Or in a switch: a `break` may skip it
};

/// Parts that commas separate are statements of their own. Nothing if the body nests absurdly deep.
std::optional<std::vector<Statement>> statements_of(TokenSpan body);

}  // namespace sluice::opencl_c
