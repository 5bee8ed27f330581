// A constraint file as it was written. Types are resolved; the names in expressions are not.
#pragma once

#include <map>
#include <optional>
#include <sluice/types.hpp>
#include <string>
#include <vector>

#include "libraries/constraints/syntax/source.hpp"

namespace sluice::floats {

__extension__ using Integer = __int128;

struct Expression {
  enum class Kind {
    integer,      ///< `value`, and its decimal `text`
    real,         ///< `text`
    name,         ///< `text`
    corner,       ///< `text`, such as `$inf`; `value` is 1 for `-$inf`
    open_end,     ///< `$` at the end of a range
    unary,        ///< `text` operand
    binary,       ///< left `text` right
    conditional,  ///< condition `?` then `:` otherwise
    index,        ///< base `[` index `]`
    slice,        ///< base `[` high `:` low `]`
    size,         ///< array `.size()`
    call,         ///< `text(` operands `)`
    cast,         ///< `type'(` operand `)`
    inside,       ///< subject `inside {` items `}`
    range,        ///< `[` low `:` high `]`
  };

  Kind kind = Kind::integer;
  SourceRange span{};
  std::string text{};
  Integer value = 0;
  ScalarType type{};
  std::vector<Expression> operands{};
  int height = 1;
};

struct DistItem {
  Expression values;
  Expression weight;
  bool per_value;  ///< `:=`, not `:/`
};

struct Statement {
  enum class Kind {
    require,    ///< subject `;`
    dist,       ///< subject `dist {` items `}`
    condition,  ///< `if (` subject `)` body `else` otherwise; or subject `->` body
    foreach,    ///< `foreach (` subject `[` index `])` body
  };

  Kind kind = Kind::require;
  SourceRange span{};
  Expression subject{};
  std::vector<DistItem> items{};
  std::string index{};
  std::vector<Statement> body{};
  std::vector<Statement> otherwise{};
};

struct Type {
  ScalarType scalar{};
  std::vector<Integer> enumerators{};  ///< The values of an enum, in ascending order; else empty.
};

struct Declaration {
  enum class Shape { scalar, fixed_array, sized_array };

  std::string name;
  SourceRange span;
  Type type;
  bool by_bits = false;
  Shape shape = Shape::scalar;
  int length = 1;  ///< Of a fixed array.
};

/// `solve earlier before later;`
struct Ordering {
  SourceRange span;
  std::vector<Expression> earlier;
  std::vector<Expression> later;
};

struct Syntax {
  std::vector<Declaration> declarations;
  std::map<std::string, Integer> enumerators;
  std::vector<Statement> statements;
  std::vector<Ordering> orderings;
};

/// Throws `InputError` at the first mistake.
Syntax parse(const SourceFile& source);

}  // namespace sluice::floats
