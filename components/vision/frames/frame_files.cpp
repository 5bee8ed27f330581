#include "components/vision/frames/frame_files.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <sluice/error.hpp>

namespace sluice::vision {
namespace {

namespace fs = std::filesystem;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Removes the leading run of digits from `text`, and returns it without its leading zeros.
std::string_view take_number(std::string_view& text) {
  const auto length = static_cast<size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), length));
  return digits;
}

/// The entries of `folder` that match. As in a shell, `*` does not match hidden files, such as macOS's `._1.jpg`.
std::vector<fs::path> matches_in(const fs::path& folder, const std::string& pattern) {
  std::error_code error;
  std::vector<fs::path> matches;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    const fs::path name = entry.path().filename();
    if (fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0) matches.push_back(folder / name);
  }
  if (error == std::errc::permission_denied) {
    throw InputError(fmt::format("cannot list {}: {}", folder.string(), error.message()));
  }
  return matches;
}

/// Expands part by part, so that a folder really called `dive [2]` may lie on the way.
std::vector<fs::path> expand(const InputPath& glob) {
  std::vector<fs::path> found{glob.folder};
  for (const fs::path& part : fs::path(glob.written)) {
    std::vector<fs::path> next;
    for (const fs::path& folder : found) {
      if (std::error_code ignored; fs::exists(folder / part, ignored)) {
        next.push_back(folder / part);
      } else {
        std::ranges::move(matches_in(folder, part.string()), std::back_inserter(next));
      }
    }
    found = std::move(next);
  }
  return found;
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
  const bool less_as_bytes = a < b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const std::string_view x = take_number(a), y = take_number(b);
      if (x != y) return std::pair(x.size(), x) < std::pair(y.size(), y);
    } else if (const unsigned char x = to_lower(a[0]), y = to_lower(b[0]); x != y) {
      return x < y;
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? less_as_bytes : a.empty();
}

std::string ending_of(const fs::path& path) {
  std::string ending = path.extension().string();
  std::ranges::transform(ending, ending.begin(), to_lower);
  return ending;
}

FrameFiles list_frame_files(const InputPath& source, std::span<const std::string_view> endings) {
  const fs::path path = source.path();
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (source.empty()) throw InputError("source is empty; name a file, a folder or a glob");
  if (fs::is_regular_file(status)) return {{path}, ""};
  if (!fs::exists(status) && source.written.find_first_of("*?[") == std::string::npos) {
    const bool numbered = fnmatch("*%*([0-9])d*", source.written.c_str(), FNM_EXTMATCH) == 0;
    throw InputError(fmt::format("cannot read {}: {}{}", path.string(), error.message(),
                                 numbered ? "; for numbered files, name their folder or put * for the number" : ""));
  }

  std::vector<fs::path> files = fs::is_directory(status) ? matches_in(path, "*") : expand(source);
  std::ranges::sort(files, [](const fs::path& a, const fs::path& b) { return natural_less(a.native(), b.native()); });
  const auto strays = std::stable_partition(files.begin(), files.end(), [&](const fs::path& file) {
    return std::ranges::count(endings, ending_of(file)) > 0 && !fs::is_directory(file, error);
  });
  if (strays == files.begin()) {
    throw InputError(fmt::format("{} holds no file that ends in {}", path.string(), fmt::join(endings, ", ")));
  }
  std::string note;
  if (const auto count = files.end() - strays; count > 0) {
    note = fmt::format("passing over what is no frame in {}: {}", path.string(), strays->filename().string());
    if (count > 1) note += fmt::format(" and {} more", count - 1);
  }
  files.erase(strays, files.end());
  return {files, note};
}

}  // namespace sluice::vision
