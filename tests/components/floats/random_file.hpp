// Random constraint files, each with a checker that is made beside its text. The checker computes with MPFR, and
// shares no code with the parser or the solver.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::test {

/// The bits of each value, column after column. Signed integers are sign-extended.
using Sample = std::vector<numbers::Bits>;

struct RandomFile {
  std::string declarations, constraints;
  std::vector<std::string> columns;
  std::vector<ScalarType> types;  ///< Of each value
  int size_value = -1;            ///< Where the size of the file's array is. Two elements follow it
  std::function<bool(const Sample&)> holds;
};

/// `pick(n)` gives a number below n. With `is_tiny`, there are few enough samples to try them all.
RandomFile random_file(const std::function<int(int)>& pick, bool is_tiny, const std::string& prefix);

}  // namespace sluice::test
