#include "components/vision/frames/numbered_path.hpp"

#include <fmt/format.h>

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
  if (numbered_) return folder_ / fmt::format("{}{:0{}}{}", before_, index, std::max(digits_, 1), after_);
  if (std::exchange(taken_, true)) {
    const std::filesystem::path name = before_;
    throw InputError(fmt::format("'{}' holds one frame, and there are more; number them, as in '{}_%05d{}'", before_,
                                 (name.parent_path() / name.stem()).string(), name.extension().string()));
  }
  return folder_ / before_;
}

}  // namespace sluice::vision
