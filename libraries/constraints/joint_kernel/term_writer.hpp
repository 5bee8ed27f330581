// OpenCL C for terms, on the cells of one sample.
#pragma once

#include <map>
#include <string>

#include "libraries/constraints/joint/arrangement.hpp"

namespace sluice::floats::sv {

/// What the code needs of the number library.
struct FloatUses {
  std::vector<Format> formats{};
  std::vector<Format> aimed{};
  std::vector<std::pair<Format, Format>> conversions{};  ///< To, and from
};

/// Its numbers are written by `number()`, so that code that repeats can be rolled.
class TermWriter {
 public:
  TermWriter(const Terms& terms, FloatUses& uses) : terms_(terms), uses_(uses) {}

  /// Writes the lines that a term needs, and returns its name. No part of it is wider than 128 bits.
  std::string value(Term term);
  /// Extends the value to 64 bits.
  void store(int cell, Term term, bool is_signed);
  /// Changes the cells of an operation's operands.
  void aim(const Aim& aim);
  const std::string& text() const { return text_; }

 private:
  std::string in_word(Term term, int word);
  std::string expression(const Node& node);
  std::string float_expression(const Node& node);
  std::string function_for(const FloatOperation& operation, bool aims);

  const Terms& terms_;
  FloatUses& uses_;
  std::map<Term, std::string> names_;
  std::string text_;
};

}  // namespace sluice::floats::sv
