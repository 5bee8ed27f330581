// Rows to the bytes of a file.
#pragma once

#include <memory>

#include "libraries/formats/tables/table.hpp"

namespace sluice::tables {

class Writer {
 public:
  virtual ~Writer() = default;

  /// What goes before the rows. Its length is the same for any number of them.
  virtual std::string header(std::uint64_t /*rows*/) const { return ""; }
  /// Several threads may call this at once.
  virtual void append(std::string& out, const Row& row) const = 0;
};

/// In JSON, each of `arrays` is a list as long as its size column says, and that column is left out.
std::unique_ptr<Writer> make_writer(FileKind kind, const std::vector<Column>& columns,
                                    const std::vector<std::string>& arrays = {});

}  // namespace sluice::tables
