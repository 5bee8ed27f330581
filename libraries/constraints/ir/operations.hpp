// The operations of the graph, and the one table that classes them. The order of `Op` means nothing.
#pragma once

#include <string_view>

namespace sluice::floats {

enum class Op {
  constant,  ///< `value`
  variable,  ///< The key in slot `value`
  // These never wrap. Dividing by zero gives zero, and a negative shift count counts as zero.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  floor_divide,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  min,
  max,
  select,
  // Conditions are 0 or 1. Only `equal` and `corner` are ever under a `negation`.
  at_most,
  equal,
  negation,
  all,
  any,
  corner,  ///< A key lies between two constants, because a corner was named
  // Between keys and ordinals, which count the two zeros once.
  ordinal,
  lowest_key,
  highest_key,
  // From keys to a key of `format`. No operand is NaN. Where IEEE 754 gives NaN these give +0, which keeps them
  // monotone.
  float_add,
  float_multiply,
  float_divide,
  float_sqrt,
  float_fma,
  convert,     ///< From the type `from`, with the `numbers::Rounding` in `value`
  to_integer,  ///< The integer nearest to a key of `from`, within plus or minus 2^64
  // These belong to the draw of one slot, `value`.
  search,  ///< The first key from operand 1 to operand 2 at which operand 0 holds, else one past them
  meets,   ///< Whether the slot's filters leave a key from operand 0 to operand 1
  roll,    ///< The random number that picks an option
};

enum class OpKind {
  leaf,         ///< A constant or a variable
  integer,      ///< Arithmetic on integers or keys
  condition,    ///< Gives 0 or 1, even where an operand overflows
  across_zero,  ///< Between keys and ordinals
  floating,     ///< Goes through the number library, with the node's `format` or `from`
  draw,         ///< Has a meaning only in the draw of one slot
};

inline constexpr int any_arity = -1;

struct OpInfo {
  std::string_view name;
  int arity;  ///< How many operands it takes, or `any_arity`
  OpKind kind;
};

/// A switch, so that the compiler asks for the row of a new operation.
constexpr OpInfo info_of(Op op) {
  // clang-format off
  switch (op) {
    case Op::constant:       return {"constant",       0,         OpKind::leaf};
    case Op::variable:       return {"variable",       0,         OpKind::leaf};
    case Op::add:            return {"add",            2,         OpKind::integer};
    case Op::subtract:       return {"subtract",       2,         OpKind::integer};
    case Op::multiply:       return {"multiply",       2,         OpKind::integer};
    case Op::divide:         return {"divide",         2,         OpKind::integer};
    case Op::remainder:      return {"remainder",      2,         OpKind::integer};
    case Op::floor_divide:   return {"floor_divide",   2,         OpKind::integer};
    case Op::bit_and:        return {"bit_and",        2,         OpKind::integer};
    case Op::bit_or:         return {"bit_or",         2,         OpKind::integer};
    case Op::bit_xor:        return {"bit_xor",        2,         OpKind::integer};
    case Op::shift_left:     return {"shift_left",     2,         OpKind::integer};
    case Op::shift_right:    return {"shift_right",    2,         OpKind::integer};
    case Op::min:            return {"min",            2,         OpKind::integer};
    case Op::max:            return {"max",            2,         OpKind::integer};
    case Op::select:         return {"select",         3,         OpKind::integer};
    case Op::at_most:        return {"at_most",        2,         OpKind::condition};
    case Op::equal:          return {"equal",          2,         OpKind::condition};
    case Op::negation:       return {"negation",       1,         OpKind::condition};
    case Op::all:            return {"all",            any_arity, OpKind::condition};
    case Op::any:            return {"any",            any_arity, OpKind::condition};
    case Op::corner:         return {"corner",         3,         OpKind::condition};
    case Op::ordinal:        return {"ordinal",        1,         OpKind::across_zero};
    case Op::lowest_key:     return {"lowest_key",     1,         OpKind::across_zero};
    case Op::highest_key:    return {"highest_key",    1,         OpKind::across_zero};
    case Op::float_add:      return {"float_add",      2,         OpKind::floating};
    case Op::float_multiply: return {"float_multiply", 2,         OpKind::floating};
    case Op::float_divide:   return {"float_divide",   2,         OpKind::floating};
    case Op::float_sqrt:     return {"float_sqrt",     1,         OpKind::floating};
    case Op::float_fma:      return {"float_fma",      3,         OpKind::floating};
    case Op::convert:        return {"convert",        1,         OpKind::floating};
    case Op::to_integer:     return {"to_integer",     1,         OpKind::floating};
    case Op::search:         return {"search",         3,         OpKind::draw};
    case Op::meets:          return {"meets",          2,         OpKind::draw};
    case Op::roll:           return {"roll",           0,         OpKind::draw};
  }
  // clang-format on
  __builtin_unreachable();
}

constexpr OpKind kind_of(Op op) { return info_of(op).kind; }

}  // namespace sluice::floats
