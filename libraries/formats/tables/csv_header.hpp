// Tells which record of a CSV file's opening is its header, among titles, comments and rows.
#pragma once

#include "libraries/formats/tables/csv_records.hpp"
#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {

struct Record {
  std::uint64_t line;  ///< Its last
  Cells cells;
  bool is_comment = false;
  Cells words{};  ///< Of a comment
};

struct Header {
  std::uint64_t line = 0;  ///< Zero if there is none
  Cells cells{};
  bool gives_names = false;  ///< Otherwise `columns` names the values in order
  std::string doubt{};       ///< A warning, if another reading is likely too
};

/// Throws if neither the file nor `columns` has names.
Header find_header(const std::vector<Record>& opening, char separator, const ReadOptions& options);

}  // namespace sluice::tables
