// The names that expressions may use.
#pragma once

#include <sluice/types.hpp>
#include <sluice/value.hpp>

#include "framework/system/expression.hpp"

namespace sluice {

/// Works out sizes for one component and one frame. Each method throws InputError.
struct Sizes {
  struct Port {
    std::string_view name;
    Shape shape{};
    std::optional<std::size_t> element_bytes{};
  };

  const Value::Table& constants;  ///< `defines` and then `[vars]`. A string is an expression itself
  std::vector<Port> ports{};      ///< The first of a name wins
  std::optional<FrameInfo> frame{};
  bool is_for_whole_run = false;  ///< The frame's numbers are then refused

  /// Of an integer, or of an expression.
  MaybeInteger integer(const Value& value, Division division = Division::truncating) const;
  /// The same, for what cannot be below `least`.
  std::optional<std::size_t> size(const Value& value, std::int64_t least = 0) const;
  std::optional<std::vector<std::size_t>> all(const Value::List& values, std::int64_t least = 0) const;
};

/// A string, unless it is only an integer: TOML has none past 2^63, so such a one is written in quotes.
bool is_expression(const Value& value);

}  // namespace sluice
