// The keys `defines`, `options` and `include_dirs`.
#pragma once

#include <sluice/system.hpp>

namespace sluice {

struct BuildKeys {
  /// Those of `options` too. Each is a number, or its text.
  Value::Table defines{};
  std::vector<std::filesystem::path> include_dirs{};
  std::string options{};  ///< Less any -D and -I

  /// `#define` lines, since not every driver takes a space in an option.
  std::string as_source() const;
};

/// Null unless the section has that key, with a value which no argument of that name could take. So a kernel may have
/// a parameter named `options`, `launch` or the like.
const Setting* find_kernel_key(const Section& section, std::string_view key);

/// A define that is an expression over `vars` gets its value. Throws InputError.
BuildKeys read_build_keys(const Section& section, const Value::Table& vars);

}  // namespace sluice
