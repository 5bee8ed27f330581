// The type of an expression.
#pragma once

#include <optional>
#include <string>

#include "libraries/numbers/encoding.hpp"

namespace sluice::floats::tree {

/// What an expression has by itself, before its context widens it: IEEE 1800's *self-determined* type.
struct Type {
  enum class Kind {
    none,      ///< Of a range or its open end
    integer,   ///< `width` and `is_signed`
    floating,  ///< `format`
    clash,     ///< Two formats met, and neither holds the other: see `mistake`
  };

  Kind kind = Kind::none;
  int width = 0;
  bool is_signed = false;
  std::optional<numbers::Format> format{};  ///< None for literals and corners, which take the format that they meet
  int mistake = -1;                         ///< In `Tree::mistakes`

  static Type integer(int width, bool is_signed) { return {Kind::integer, width, is_signed}; }
  static Type floating(std::optional<numbers::Format> format) { return {.kind = Kind::floating, .format = format}; }
  static Type clash(int mistake) { return {.kind = Kind::clash, .mistake = mistake}; }
  static Type of(const ScalarType& scalar);

  bool is_integer() const { return kind == Kind::integer; }
  bool is_float() const { return kind == Kind::floating; }
  bool is_clash() const { return kind == Kind::clash; }
  /// Such as `u8`, `i32` or `f16`; `float` where the format is open.
  std::string name() const;

  bool operator==(const Type&) const = default;
};

/// Whether `wide` has every value of `narrow`.
bool holds(const numbers::Format& wide, const numbers::Format& narrow);

/// The type in which two operands meet. Integers give the greater width, and a sign only if both have one (§11.8.1).
/// A float wins over an integer. Of two formats it is `b`'s if that holds `a`'s, else `a`'s.
Type wider(const Type& a, const Type& b);

}  // namespace sluice::floats::tree
