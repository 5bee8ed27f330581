#pragma once

#include <cstdint>
#include <filesystem>
#include <sluice/parameter.hpp>
#include <string>

namespace sluice::vision {

/// A path that holds a frame number: `%d`, or `%05d` for five digits. `%%` is a percent sign. Any other `%`, and all of
/// the output folder, is plain text; nothing here reaches printf.
class NumberedPath {
 public:
  NumberedPath() = default;
  /// Throws InputError if the path holds more than one number, or an absurdly wide one.
  explicit NumberedPath(const OutputPath& pattern);

  /// A path with no number names one file, which holds one frame: it throws InputError when asked for a second.
  std::filesystem::path take(uint64_t index);
  /// If not, the file is written only once the run has ended without a second frame.
  bool is_numbered() const { return numbered_; }
  /// At the end: a warning if files with other numbers lie beside those that were taken; else empty.
  std::string note_on_stale_files() const;

 private:
  std::filesystem::path folder_;
  std::string before_, after_;
  int digits_ = 0;
  bool numbered_ = false;
  std::uint64_t taken_ = 0;
};

}  // namespace sluice::vision
