#pragma once

#include <deque>
#include <functional>
#include <sluice/files.hpp>
#include <vector>

namespace sluice {

/// Files that take their names together, once all of them are on the disk.
class SLUICE_API CommitGroup {
 public:
  /// While `work` runs, OutputFile::commit() on this thread syncs its file, and leaves the renaming to this group.
  void gather(const std::function<void()>& work);

  /// Throws Error, and then still has the files that were not renamed.
  void commit();
  /// Leaves every earlier result alone. Returns where the files now are.
  std::vector<std::filesystem::path> keep_as_partial();

 private:
  friend class OutputFile;

  struct Waiting {
    std::filesystem::path written, wanted;
  };
  std::deque<Waiting> waiting_;
};

}  // namespace sluice
