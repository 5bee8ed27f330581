// Vectors of formats of up to 32 bits, read back as numbers.
#pragma once

#include <cstdint>
#include <sluice/vectors.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/support.hpp"

namespace sluice::test {

using Row = std::vector<std::uint32_t>;

struct Written {
  std::vector<ClassCount> classes;
  std::vector<Row> rows;
};

inline Written written(const std::string& operation, VectorOptions options = {}) {
  const Folder folder;
  options.output = folder / "vectors.txt";
  Written result{write_vectors(operation, options).classes, {}};
  std::istringstream lines(folder.read("vectors.txt"));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    Row& row = result.rows.emplace_back();
    for (std::uint32_t field = 0; fields >> std::hex >> field;) row.push_back(field);
  }
  return result;
}

}  // namespace sluice::test
