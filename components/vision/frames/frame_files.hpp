#pragma once

#include <filesystem>
#include <sluice/parameter.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::vision {

/// Orders names as people do: runs of digits by their value, so 2 before 10, and letters without regard to case.
bool natural_less(std::string_view a, std::string_view b);

/// The file name's ending with its dot, in lower case.
std::string ending_of(const std::filesystem::path& path);

struct FrameFiles {
  std::vector<std::filesystem::path> paths;
  std::string note;  ///< For the user, if files were passed over
};

/// The files that `source` stands for, in natural order. It is one file, whatever its ending; or a folder or a glob,
/// of which the files with one of `endings` count. A name that exists is never taken for a glob.
/// Throws InputError if there are none.
FrameFiles list_frame_files(const InputPath& source, std::span<const std::string_view> endings);

}  // namespace sluice::vision
