// A constraint file as it was written. Declared types are resolved; the names in expressions are not.
#pragma once

#include <map>
#include <optional>
#include <sluice/types.hpp>
#include <string>
#include <vector>

#include "libraries/constraints/syntax/source.hpp"

namespace sluice::floats {

__extension__ using Integer = __int128;

struct DeclaredType {
  ScalarType scalar{};
  std::vector<Integer> enumerators{};      ///< The values of an enum, in ascending order; else empty.
  std::map<Integer, std::string> names{};  ///< Theirs
};

struct Declaration {
  enum class Shape { scalar, fixed_array, sized_array };

  std::string name;
  SourceRange span;
  DeclaredType type;
  bool by_bits = false;
  Shape shape = Shape::scalar;
  int length = 1;         ///< Of a fixed array.
  bool is_given = false;  ///< The joint draw has already set it
};

struct Enumerator {
  Integer value = 0;
  ScalarType type{};  ///< The enum's base type
};

namespace syntax {

struct Expression {
  enum class Kind {
    integer,      ///< `value`, its decimal `text`, and its `type`
    real,         ///< `text`
    name,         ///< `text`
    corner,       ///< `text`, such as `$inf`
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
  bool negated = false;  ///< A minus stood before this literal or corner. A literal's `value` and `text` include it
  ScalarType type{};     ///< A literal's may be wider than a variable's 64 bits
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

/// `solve earlier before later;`
struct Ordering {
  SourceRange span;
  std::vector<Expression> earlier;
  std::vector<Expression> later;
};

}  // namespace syntax

struct Syntax {
  std::vector<Declaration> declarations;
  std::map<std::string, Enumerator> enumerators;
  std::vector<syntax::Statement> statements;
  std::vector<syntax::Ordering> orderings;
};

/// Throws `InputError` at the first mistake.
Syntax parse(const SourceFile& source);

}  // namespace sluice::floats
