// Drawing constrained-random samples, into memory or into a file.
#pragma once

#include <sluice/monitor.hpp>
#include <sluice/overrides.hpp>

namespace sluice {

struct SampleOptions {
  std::uint64_t count = 0;
  std::uint64_t seed = 0;        ///< Picks the stream of samples
  std::uint64_t first = 0;       ///< The index of the first sample
  std::uint64_t retries = 1000;  ///< How often to draw a sample again before giving up
  /// Only these variables, in this order; by default all. An array `x[]` brings `x_size` with it.
  std::vector<std::string> columns{};
  /// A .csv, .jsonl, .hex, .npy or .html file, or "-" for CSV on standard output. Without it the rows are returned.
  std::optional<std::filesystem::path> output{};
  /// For a system of two components, named "stimulus" and "output".
  Overrides overrides{};

  Monitor monitor{};
  /// Takes warnings in place of the log on standard error. The summary has them too.
  std::function<void(const std::string&)> on_warning{};
};

struct SLUICE_API Samples {
  struct Column {
    std::string name{};
    bool is_array = false;  ///< Its elements are then the channels of `values`
    Array values{};         ///< A batch, with one row for each sample
  };

  std::vector<Column> columns{};  ///< Empty if they went to `output`
  Summary summary{};

  /// A column's values. Throws InputError if there is none of that name.
  const Array& at(const std::string& name) const;
};

/// Draws from a constraint file. When it is stopped, memory and streams keep the rows that were finished, and a file
/// stays as it was.
SLUICE_API Samples sample(const std::filesystem::path& constraints, const SampleOptions& options);

}  // namespace sluice
