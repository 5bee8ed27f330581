// Where the solver stops trying. Each of these is part of the sample stream: it decides whether a value is drawn from
// an exact set or by retries, and so which bits a seed gives. None may change. tests/release1 has a file on either side
// of each.
#pragma once

#include <cstddef>

#include "libraries/constraints/syntax/syntax.hpp"

namespace sluice::floats {

/// Part of the stream: how many keys are tried one by one for a condition on one variable. An array's elements share
/// them, but each has the least number.
inline constexpr Integer max_enumerated_keys = 4096;
inline constexpr Integer min_enumerated_keys = 16;
/// Part of the stream: if the keys that pass make more runs than this, the condition is checked after the draw.
inline constexpr std::size_t max_enumerated_runs = 64;

/// Part of the stream: how often a condition is split into cases to make it monotone.
inline constexpr int max_splits = 4;
/// Part of the stream: how many intervals with computed ends a conjunction may have.
inline constexpr std::size_t max_computed_pieces = 64;
/// Part of the stream: the largest modulus that is drawn in strides.
inline constexpr Integer max_stride = Integer{1} << 64;

/// Part of the stream: how many lower or upper bounds of a slot are looked ahead from, and how many pairs of them; for
/// a union of intervals, in all its pieces.
inline constexpr std::size_t max_bounds = 4096;
inline constexpr std::size_t max_pairs = 4096;
inline constexpr std::size_t max_union_pairs = 1024;
/// Part of the stream: how many rules looking ahead may give a slot, and how deep each may be.
inline constexpr int max_derived_rules = 48;
inline constexpr int max_derived_height = 100;
/// Part of the stream: the bisections that they may add to a slot. More would spare few retries, and take some drivers
/// minutes to build.
inline constexpr int max_look_ahead_searches = 2;
/// Part of the stream: the largest step from one element to the next whose bounds are joined into one rule.
inline constexpr Integer max_staircase_step = Integer{1} << 64;

/// Part of the stream, as they decide which files have samples at all: the time and the memory that one may take to
/// compile, and what a float operation or a draw's own counts for at each corner of its operands' ranges.
inline constexpr std::size_t max_compile_steps = 40'000'000;
inline constexpr std::size_t max_nodes = 2'000'000;
inline constexpr std::size_t float_steps = 8;

}  // namespace sluice::floats
