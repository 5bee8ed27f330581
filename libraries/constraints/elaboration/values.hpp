// What a name or an expression stands for while a class is unrolled.
#pragma once

#include <set>

#include "libraries/constraints/reader/syntax.hpp"
#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

struct Frame;
struct Type;
using TypePointer = std::shared_ptr<const Type>;

struct Field {
  const Declaration* declaration;
  TypePointer type;
  int low_bit = 0;  ///< In a packed type
};

struct Type {
  enum class Kind {
    integer,    ///< Anything packed: `width` and `is_signed`, and any of `element`, `fields` and `enum_names`
    floating,   ///< `format`
    array,      ///< Of `element`
    structure,  ///< Unpacked `fields`, written in `frame`
    object,     ///< Of the class `scope`, with `arguments` written in `frame`. Also a package
    opaque,     ///< A string, an event or the like, which `name` names
  };

  Kind kind = Kind::integer;
  int width = 0;
  bool is_signed = false;
  Format format{};
  TypePointer element{};
  int left = 0, right = 0;  ///< The bounds of its first dimension, as written
  bool is_dynamic = false;
  bool is_associative = false;
  std::optional<int> size_limit{};  ///< Of a bounded queue
  std::vector<Field> fields{};
  bool fields_overlap = false;  ///< A union
  EnumNames enum_names{};
  const Scope* scope = nullptr;
  const std::vector<Expression>* arguments = nullptr;
  Frame* frame = nullptr;
  std::string name{};

  bool is(Kind wanted) const { return kind == wanted; }
  int length() const { return std::abs(left - right) + 1; }
};

TypePointer integer_type(int width, bool is_signed);
TypePointer float_type(const Format& format);

struct Array;

struct Value {
  enum class Kind {
    scalar,      ///< `term`, an integer or a float
    operation,   ///< `text` on `operands`, which waits for its context to give it a width and a sign (§11.6)
    literal,     ///< The real number `text`, which takes the format that it meets
    corner,      ///< `text`, such as `$inf`
    afterwards,  ///< Only `afterwards`
    array,       ///< `array`
    object,      ///< `frame`, which is null for a null handle. Also an unpacked structure
    type,        ///< Only `type`
  };

  Kind kind = Kind::scalar;
  SourceRange span{};
  TypePointer type{};  ///< What it has by itself
  Term term = Terms::no;
  Term undefined = Terms::no;  ///< Where it divides by zero, or reads an element that is not there
  std::string text{};
  std::vector<Value> operands{};
  Literal literal{};     ///< For its `unknown` and `fills`
  bool negated = false;  ///< Of a corner
  /// The same for release 1's solver, if it depends on what is drawn afterwards.
  std::shared_ptr<const syntax::Expression> afterwards{};
  std::shared_ptr<const Array> array{};
  Frame* frame = nullptr;

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_integer() const { return (is(Kind::scalar) || is(Kind::operation)) && type->is(Type::Kind::integer); }
  bool has_format() const { return is(Kind::scalar) && type->is(Type::Kind::floating); }
  bool is_float() const { return has_format() || is(Kind::literal) || is(Kind::corner); }
};

struct Array {
  std::vector<Value> elements{};  ///< From the left bound on, up to the largest size
  Term size = Terms::no;          ///< An `int`
  Term exists = Terms::yes;       ///< Of the array itself, in an outer one
  bool is_open = false;           ///< See OpenArray
};

/// What a constructor does to a member or a constraint, of its own object or of one that it holds.
struct Change {
  enum class Kind { assign, rand_mode, constraint_mode };

  Kind kind;
  std::vector<std::string> path{};  ///< `a.b.c`. It is empty for a mode of the whole object
  bool is_on = false;
  const Expression* value = nullptr;  ///< None if it cannot be told
  Frame* frame = nullptr;
};

/// The names of an object, a package or the file; or those of a loop or a call, which has no scope.
struct Frame {
  /// What a constructor sets a member to.
  struct Setting {
    const Expression* value;
    Frame* frame;
  };

  const Scope* scope = nullptr;
  Frame* parent = nullptr;
  Frame* base = nullptr;
  Frame* derived = nullptr;
  std::map<std::string, Value> names{};
  std::map<const TypeSyntax*, TypePointer> enumerations{};

  std::string path{};                         ///< What its members' names begin with, as `header.`
  Term exists = Terms::yes;                   ///< Of an object in an array
  std::map<std::string, Setting> settings{};  ///< Parameters too
  std::set<std::string> disturbed{};          ///< Members that a method sets in a way that is not followed
  std::set<std::string> switched_off{};       ///< By `rand_mode(0)` or `constraint_mode(0)`
  std::map<std::string, std::vector<Change>> handed_down{};  ///< For the objects that its members hold
};

}  // namespace sluice::floats::sv
