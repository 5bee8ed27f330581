// The statements that compute values at one pixel, (x, y). Value N is left in the array `vN`.
#pragma once

#include <functional>

#include "framework/loops/values.hpp"

namespace sluice::loops {

/// Where a loop keeps what need not be computed.
struct Sourcing {
  /// An expression for one word of a value at this pixel; empty if the value has to be computed.
  std::function<std::string(std::size_t value, std::size_t word)> word;
  /// Statements that put a value's words at a neighbour into `target`, from `offset` on.
  std::function<std::string(const Read& read, int across, int down, const std::string& target, std::size_t offset)>
      neighbour;
};

/// The values that `targets` need at the same pixel, themselves too, in order. It looks no further than those for which
/// `is_at_hand` holds.
std::vector<std::size_t> needed_for(const Values& values, const std::vector<std::size_t>& targets,
                                    const std::function<bool(std::size_t)>& is_at_hand);

std::string compute(const Values& values, const std::vector<std::size_t>& targets, const Sourcing& sourcing);

/// A word of the pixel `at` in the slot that a value is loaded from; empty if it is not loaded.
std::string loaded_word(const PixelValue& value, std::size_t word);
/// Stores each stored value at the pixel `at`.
std::string store_all(const Values& values);
/// The function of loop_helpers.cl for that border.
std::string_view border_function(Border border);

}  // namespace sluice::loops
