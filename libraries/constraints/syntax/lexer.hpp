#pragma once

#include <string_view>
#include <vector>

#include "libraries/constraints/syntax/source.hpp"

namespace sluice::floats {

struct Token {
  enum class Kind {
    name,    ///< Keywords too.
    system,  ///< `$sqrt`, `$inf`, or `$` alone.
    number,  ///< `12`, `1.5e-3`, `0x1.8p3`, `8'hFF`; not yet checked.
    string,
    symbol,
    end,
  };

  Kind kind;
  std::string_view text;
  SourceRange span;
};

/// The tokens point into `source`. The last is `end`.
std::vector<Token> tokenize(const SourceFile& source);

}  // namespace sluice::floats
