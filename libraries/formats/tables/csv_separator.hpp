// Tells what separates a CSV file's cells, from its opening.
#pragma once

#include "libraries/formats/tables/lines.hpp"
#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {

struct Separator {
  char character;
  std::string doubt{};  ///< A warning, if another reading is likely too
};

Separator find_separator(Lines& lines, const ReadOptions& options);

}  // namespace sluice::tables
