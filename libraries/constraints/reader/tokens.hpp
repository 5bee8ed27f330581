// SystemVerilog's tokens. Nothing is refused here, because most of a testbench is only passed over.
#pragma once

#include <string>
#include <vector>

#include "libraries/constraints/syntax/source.hpp"

namespace sluice::floats::sv {

struct Token {
  enum class Kind {
    name,       ///< Keywords too
    system,     ///< `$clog2`, or `$` alone
    number,     ///< `12`, `1.5e-3`, `'hFF` or `'1`. A size is a token of its own
    string,     ///< With its quotes
    symbol,     ///< An operator or a bracket
    directive,  ///< A backtick and a name, without the backtick
    problem,    ///< `text` says what is wrong, should this place be read
    end,
  };

  Kind kind = Kind::end;
  std::string text{};
  SourceRange span{};
  bool starts_line = false;  ///< A line that goes on with a backslash counts as one
  bool follows_space = false;
};

/// The tokens of one part of the source, with no `end`.
std::vector<Token> tokens_of(const SourceFile& source, SourceRange part);

}  // namespace sluice::floats::sv
