// A size that is written as text, such as "round_up(frame.width, TILE)".
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sluice {

/// Nothing where it depends on a shape that is not known yet.
using MaybeInteger = std::optional<std::int64_t>;
/// The value of a name, such as "frame.width". Throws InputError for one that means nothing.
using NameLookup = std::function<MaybeInteger(const std::string& name)>;

enum class Division {
  truncating,  ///< As in C
  exact        ///< A remainder is an error, for a result that will pass for a float
};

/// Over 64-bit integers: `+ - * / %`, parentheses, `min`, `max`, `ceil_div`, `round_up`, and names. Throws an
/// InputError that quotes the text, also for an overflow or a division by zero.
MaybeInteger evaluate(std::string_view text, const NameLookup& look_up, Division division = Division::truncating);

}  // namespace sluice
