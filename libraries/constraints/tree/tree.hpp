// A constraint file with each name bound and each expression typed. Its loops are not yet unrolled.
#pragma once

#include "libraries/constraints/syntax/syntax.hpp"
#include "libraries/constraints/tree/operators.hpp"
#include "libraries/constraints/tree/types.hpp"

namespace sluice::floats::tree {

struct Expression {
  enum class Kind {
    integer,      ///< `value`, and its decimal `text`
    real,         ///< `text`
    corner,       ///< `corner`, whose name is `text`
    enumerator,   ///< `value`, whose name is `text`
    variable,     ///< `target` in `Tree::variables`; never an array
    loop_index,   ///< `target` in `Tree::loops`
    size,         ///< Of the array `target`
    element,      ///< Of the array `target`; the operand is the index
    bit_select,   ///< base `[` bit `]`
    part_select,  ///< base `[` high `:` low `]`
    operation,    ///< `op` on the operands
    cast,         ///< The operand, as `type`
    inside,       ///< subject `inside {` items `}`
    range,        ///< `[` low `:` high `]`
    open_end,     ///< `$` at the end of a range
    mistake,      ///< `target` in `Tree::mistakes`. A mistake in an operand comes first
  };

  Kind kind = Kind::integer;
  SourceRange span{};
  Type type{};
  std::vector<Expression> operands{};
  Operator op{};
  int target = -1;
  Integer value = 0;
  std::string text{};
  numbers::Corner corner{};
  bool negated = false;  ///< A minus stood before this literal or corner. A literal's `value` and `text` include it

  bool is(Operator wanted) const { return kind == Kind::operation && op == wanted; }
  bool is_literal() const { return kind == Kind::integer || kind == Kind::real; }
  /// Whether its value is true or false.
  bool is_condition() const {
    return kind == Kind::inside || (kind == Kind::operation && info(op).rule == TypeRule::truth);
  }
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
    foreach,    ///< `loop` body
  };

  Kind kind = Kind::require;
  SourceRange span{};
  Expression subject{};
  std::vector<DistItem> items{};
  int loop = -1;  ///< In `Tree::loops`
  std::vector<Statement> body{};
  std::vector<Statement> otherwise{};
};

/// `foreach (array[index])`
struct Loop {
  int array;  ///< In `Tree::variables`
  std::string index;
  int outer = -1;  ///< The loop around this one, if there is one
};

/// `solve earlier before later;`, by numbers in `Tree::variables`.
struct Ordering {
  SourceRange span;
  std::vector<int> earlier{};
  std::vector<int> later{};
};

/// A wrong name or type. It is kept and not thrown, because release 1 reads a file whose mistakes unrolling never
/// reaches, such as `if (0) undeclared;`.
struct Mistake {
  SourceRange span;
  std::string message;
  std::string unknown_name{};  ///< If that is the mistake
  int loop = -1;               ///< The innermost around it
};

struct Tree {
  std::vector<Declaration> variables{};
  std::map<std::string, Enumerator> enumerators{};
  std::vector<Loop> loops{};
  std::vector<Statement> statements{};
  std::vector<Ordering> orderings{};
  std::vector<Mistake> mistakes{};
};

/// Throws `InputError` for a wrong name in a `solve`. Other mistakes go into the tree.
Tree bind(const SourceFile& source, const Syntax& syntax);

/// The message, with a hint for an unknown name. A hint costs a look at every name, so it is made only on demand.
std::string explain(const Tree& tree, const Mistake& mistake);

/// A line for each variable, ordering, statement and expression, with its parts indented below it.
std::string print_tree(const Tree& tree);

}  // namespace sluice::floats::tree
