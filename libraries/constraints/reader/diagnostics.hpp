// Collects a file's errors and warnings, so that one run tells of them all.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "libraries/constraints/syntax/source.hpp"

namespace sluice::floats::sv {

/// Ends the declaration or the constraint that it is found in. The next one is still read.
struct Mistake : std::runtime_error {
  Mistake(SourceRange where, const std::string& message) : std::runtime_error(message), span(where) {}
  SourceRange span;
};

/// Keeps the first message for each place, since a loop meets a place many times.
class Diagnostics {
 public:
  void error(const Mistake& mistake) { errors_.emplace(mistake.span, mistake.what()); }
  void warn(SourceRange span, std::string message) { warnings_.emplace(span, std::move(message)); }

  bool has_errors() const { return !errors_.empty(); }
  /// Throws one InputError with all the errors, if there are any.
  void refuse_errors(const SourceFile& source) const;
  std::vector<std::string> warnings(const SourceFile& source) const;

 private:
  std::map<SourceRange, std::string> errors_, warnings_;
};

}  // namespace sluice::floats::sv
