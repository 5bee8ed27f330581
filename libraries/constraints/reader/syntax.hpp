// SystemVerilog as it was written: the parts of a file that bear on a class's random values. No name is resolved.
#pragma once

#include <memory>
#include <optional>
#include <set>

#include "libraries/constraints/reader/diagnostics.hpp"
#include "libraries/numbers/encoding.hpp"

namespace sluice::floats::sv {

using numbers::Bits;

struct TypeSyntax;

struct Literal {
  Bits value = 0;
  Bits unknown = 0;  ///< The digits `x`, `z` and `?`, which match anything in `inside` and `==?`
  int width = 32;
  bool is_signed = true;
  bool fills = false;  ///< `'0` or `'1`, which is as wide as its context
};

struct Expression {
  enum class Kind {
    integer,        ///< `literal`
    real,           ///< `text`
    name,           ///< `text`
    scoped,         ///< scope `::` `text`
    member,         ///< object `.` `text`
    system,         ///< `text`, with any arguments
    unary,          ///< `text` operand
    binary,         ///< left `text` right
    conditional,    ///< condition `?` then `:` otherwise
    index,          ///< base `[` index `]`
    part,           ///< base `[` a `text` b `]`, where `text` is `:`, `+:` or `-:`
    call,           ///< callee `(` arguments `)`
    with,           ///< call `with (` expression `)`
    cast,           ///< target `'(` operand `)`. The target is a type or a width
    inside,         ///< subject `inside {` items `}`
    range,          ///< `[` low `:` high `]`
    open_end,       ///< `$`
    concatenation,  ///< `{` parts `}`
    replication,    ///< `{` count concatenation `}`
    pattern,        ///< `'{` items `}`
    keyed,          ///< key `:` value, in a pattern. For an argument by name, `.text(` value `)`
    new_array,      ///< `new[` size `]`
    new_object,     ///< `new`
    type,           ///< `type`
    unreadable,     ///< `text` says why, should its value be needed
  };

  Kind kind = Kind::integer;
  SourceRange span{};
  std::string text{};
  std::vector<Expression> operands{};
  Literal literal{};
  std::shared_ptr<const TypeSyntax> type{};
  int height = 1;
};

struct Dimension {
  enum class Kind {
    bounds,       ///< `[` left `:` right `]`
    length,       ///< `[` length `]`. If that is a type, the array is associative
    dynamic,      ///< `[]` or `[$]`, or `[$ :` last `]`
    associative,  ///< `[*]`
  };

  Kind kind;
  SourceRange span;
  std::vector<Expression> operands{};
};

struct Declaration {
  enum class Kind { variable, parameter, type_parameter, type_definition, let };
  enum class Randomness { none, rand, randc };
  enum class Spread { value, bits, all };

  Kind kind = Kind::variable;
  std::string name{};
  SourceRange span{};
  std::shared_ptr<const TypeSyntax> type{};  ///< None where the value gives it
  std::vector<Dimension> dimensions{};       ///< The unpacked ones
  std::optional<Expression> value{};
  Randomness randomness = Randomness::none;
  Spread spread = Spread::value;
  bool is_port = false;  ///< A parameter in `#( )`
  bool is_static = false;
};

struct TypeSyntax {
  enum class Kind {
    keyword,      ///< `text`: `int`, `logic`, `string`; or "sign" for `signed` or `unsigned` alone
    named,        ///< `name`, with any `arguments`
    enumeration,  ///< `members` are its names, over `base`. One with a dimension stands for a numbered run
    structure,    ///< `members`
    overlay,      ///< A union of `members`
  };

  Kind kind = Kind::keyword;
  SourceRange span{};
  std::string text{};
  Expression name{};
  std::vector<Expression> arguments{};
  std::shared_ptr<const TypeSyntax> base{};
  std::vector<Declaration> members{};
  bool is_packed = false;
  std::optional<bool> is_signed{};
  std::vector<Dimension> dimensions{};  ///< The packed ones
};

struct DistItem {
  Expression values;
  Expression weight;
  bool per_value;  ///< `:=`, not `:/`
};

struct Statement {
  enum class Kind {
    require,       ///< subject `;`
    dist,          ///< subject `dist {` items `}`
    condition,     ///< `if (` subject `)` body `else` otherwise; or subject `->` body
    foreach,       ///< `foreach (` subject `[` indices `])` body
    unique,        ///< `unique {` first `}`
    order,         ///< `solve` first `before` second
    disable_soft,  ///< `disable soft` subject
  };

  Kind kind = Kind::require;
  SourceRange span{};
  Expression subject{};
  bool is_soft = false;
  std::vector<DistItem> items{};
  std::vector<std::string> indices{};  ///< An empty one leaves its dimension out
  std::vector<Statement> body{}, otherwise{};
  std::vector<Expression> first{}, second{};
};

struct ConstraintBlock {
  std::string name{};  ///< Empty for constraints that stand alone
  SourceRange span{};
  std::vector<Statement> statements{};
  bool awaits_body = false;  ///< `extern`, until its body is read
  bool is_static = false;
};

/// Stands among an action's `words` for a macro that is not defined.
inline constexpr const char* unknown_macro = "#macro";

/// A statement of a function.
struct Action {
  enum class Kind {
    block,       ///< body
    declare,     ///< `declarations`
    assign,      ///< target `=` value
    branch,      ///< `if (` value `)` body `else` otherwise
    loop,        ///< `while (` value `)` body
    foreach,     ///< `foreach (` target `[` indices `])` body
    give,        ///< `return` value
    evaluate,    ///< value `;`
    unreadable,  ///< `value` says why
  };

  Kind kind = Kind::block;
  SourceRange span{};
  Expression target{}, value{};
  std::vector<Declaration> declarations{};
  std::vector<std::string> indices{};
  std::vector<Action> body{}, otherwise{};
  std::set<std::string> words{};  ///< The names in what could not be read
};

struct Function {
  std::string name{};
  SourceRange span{};
  std::shared_ptr<const TypeSyntax> result{};
  std::vector<Declaration> arguments{};
  std::vector<Action> body{};
  bool has_outputs = false;  ///< An argument is `output`, `inout` or `ref`
  bool awaits_body = false;  ///< `extern`, until its body is read
};

/// The file, a package, a module or a class.
struct Scope {
  enum class Kind { file, package, module, class_type };

  Kind kind = Kind::file;
  std::string name{};
  SourceRange span{};
  const Scope* parent = nullptr;
  std::shared_ptr<const TypeSyntax> base{};
  std::vector<Expression> base_arguments{};  ///< For its constructor, as in `extends base(8)`
  std::vector<Declaration> declarations{};
  std::vector<std::shared_ptr<const TypeSyntax>> enumerations{};  ///< Wherever in its declarations they stand
  std::vector<std::string> imports{};                             ///< Packages
  std::vector<ConstraintBlock> constraints{};
  std::vector<Function> functions{};
  std::set<std::string> virtual_functions{};
  std::vector<std::unique_ptr<Scope>> scopes{};
  std::vector<Mistake> mistakes{};  ///< A class's are errors only if the class is used
  std::vector<Mistake> gaps{};      ///< Unknown macros and missing includes, outside any class
};

}  // namespace sluice::floats::sv
