#include "components/vision/frames/numbered_path.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <charconv>
#include <sluice/error.hpp>
#include <utility>

namespace sluice::vision {

NumberedPath::NumberedPath(const OutputPath& pattern) : folder_(pattern.folder) {
  constexpr int kMostDigits = 20;
  const std::string& name = pattern.written;
  for (size_t i = 0; i < name.size(); ++i) {
    const size_t letter = name.find_first_not_of("0123456789", i + 1);
    if (name[i] != '%' || letter == std::string::npos || name[letter] != 'd') {
      (numbered_ ? after_ : before_) += name[i];
      if (name.compare(i, 2, "%%") == 0) ++i;
      continue;
    }
    if (std::exchange(numbered_, true)) {
      throw InputError(fmt::format("'{}' holds two frame numbers; keep one, and write %% for a percent sign", name));
    }
    if (std::from_chars(&name[i + 1], &name[letter], digits_).ec == std::errc::result_out_of_range ||
        digits_ > kMostDigits) {
      throw InputError(fmt::format("the frame number in '{}' may have at most {} digits", name, kMostDigits));
    }
    i = letter;
  }
}

std::filesystem::path NumberedPath::take(uint64_t index) {
  ++taken_;
  if (numbered_) return folder_ / fmt::format("{}{:0{}}{}", before_, index, std::max(digits_, 1), after_);
  if (taken_ > 1) {
    const std::filesystem::path name = before_;
    throw InputError(fmt::format("'{}' holds one frame, and there are more; number them, as in '{}_%05d{}'", before_,
                                 (name.parent_path() / name.stem()).string(), name.extension().string()));
  }
  return folder_ / before_;
}

std::string NumberedPath::note_on_stale_files() const {
  if (!numbered_) return "";
  const std::string start = (folder_ / before_).string();
  const auto escaped = [](const std::string& text) {
    std::string pattern;
    for (const char letter : text) pattern += letter == '/' ? "/" : std::string{'\\', letter};
    return pattern;
  };
  glob_t found{};
  ::glob((escaped(start) + "[0-9]*" + escaped(after_)).c_str(), GLOB_NOSORT, nullptr, &found);
  const auto is_numbered_so = [&](std::string_view name) {
    const std::string_view number = name.substr(start.size(), name.size() - start.size() - after_.size());
    return number.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const auto count =
      static_cast<std::uint64_t>(std::count_if(found.gl_pathv, found.gl_pathv + found.gl_pathc, is_numbered_so));
  ::globfree(&found);
  if (count <= taken_) return "";
  return fmt::format("{} of the files {}*{} are left from an earlier run", count - taken_, start, after_);
}

}  // namespace sluice::vision
