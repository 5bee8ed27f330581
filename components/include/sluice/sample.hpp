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
  /// A .csv, .jsonl, .hex, .npy, .html or .json file, or "-" for CSV on standard output. Without it the rows are
  /// returned.
  std::optional<std::filesystem::path> output{};
  /// For a system of two components, named "stimulus" and "output".
  Overrides overrides{};

  Monitor monitor{};
  /// Takes warnings in place of the log on standard error. The summary has them too.
  std::function<void(const std::string&)> on_warning{};
};

/// Any of these gives the file the standard's meaning.
struct ConstraintOptions {
  bool ieee = false;
  std::string class_name{};
  std::vector<std::string> defines{};  ///< "NAME=VALUE", for a parameter, a macro or a member
  std::vector<std::string> where{};    ///< More constraints, as in `randomize() with`
};

struct ReportOptions {
  std::vector<std::string> crosses{};  ///< For an .html or .json output: "a,b" counts each pair of their values
  /// With any output: an enum's value or a `dist` item that never came is a failed check of the summary.
  bool strict = false;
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
SLUICE_API Samples sample(const std::filesystem::path& constraints, const SampleOptions& options,
                          const ConstraintOptions& reading, const ReportOptions& report = {});

}  // namespace sluice
