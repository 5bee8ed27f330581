#pragma once

#include <cstdint>

namespace sluice {

/// The rows with indices from `first` up to, but without, `first + count`.
struct Rows {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  bool operator==(const Rows&) const = default;
};

/// Part `index`, from 0, of `count` equal runs of rows.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

}  // namespace sluice
