// How rows are cut into shards, and a shard into frames.
#pragma once

#include <algorithm>
#include <sluice/rows.hpp>

namespace sluice {

/// A shard's part of so many rows, counted from 0.
inline Rows rows_of_shard(std::uint64_t total, const Shard& shard) {
  const auto start = [&](std::uint64_t index) {
    return index * (total / shard.count) + std::min(index, total % shard.count);
  };
  return {start(shard.index), start(shard.index + 1) - start(shard.index)};
}

/// How a system of rows is cut. Every source of rows has the same number, but may count them from another first.
struct RowCut {
  Rows shard;  ///< Counted from 0
  std::size_t batch;

  std::uint64_t frames() const { return shard.count / batch + (shard.count % batch != 0 ? 1 : 0); }
  Rows of_frame(std::uint64_t index, std::uint64_t first) const {
    return {first + shard.first + index * batch, std::min<std::uint64_t>(batch, shard.count - index * batch)};
  }
};

}  // namespace sluice
