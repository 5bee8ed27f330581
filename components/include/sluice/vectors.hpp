// Test vectors for a floating-point unit: making hard cases with their expected results, and judging a design's.
// Operations are named as in Berkeley TestFloat: "f32_add", "bf16_mulAdd", "f64_to_f32".
#pragma once

#include <sluice/monitor.hpp>
#include <sluice/overrides.hpp>

namespace sluice {

struct FloatMode {
  std::string rounding = "near_even";  ///< Or "minMag", "min", "max" or "near_maxMag"
  std::string tininess = "after";      ///< Or "before": when it is detected, beside rounding
  bool flush_to_zero = false;          ///< A tiny result is zero, and raises underflow and inexact
  bool denormals_are_zero = false;     ///< A subnormal operand is read as zero
};

/// How many vectors are of a class, such as "tie_odd". One vector may be of several, or of none.
struct ClassCount {
  std::string name{};
  std::uint64_t count = 0;
};

struct VectorOptions {
  std::uint64_t count = 3000;
  std::uint64_t seed = 0;   ///< Picks the stream of vectors
  std::uint64_t first = 0;  ///< The index of the first vector
  FloatMode mode{};
  std::filesystem::path output = "-";
  /// A constraint file that gives the operands `a`, `b` and `c`, in place of vector_classes().
  std::optional<std::filesystem::path> classes{};
  std::vector<std::string> where{};  ///< More constraints for that file
  /// For a system of three components, named "stimulus", "unit" and "output".
  Overrides overrides{};

  Monitor monitor{};
  /// Takes warnings in place of the log on standard error. The summary has them too.
  std::function<void(const std::string&)> on_warning{};
};

struct WrittenVectors {
  std::vector<ClassCount> classes{};  ///< All that the operation has, also those that never came
  Summary summary{};
};

/// Writes a line for each vector. When it is stopped, a stream keeps the lines that were finished, and a file stays as
/// it was.
SLUICE_API WrittenVectors write_vectors(const std::string& operation, const VectorOptions& options);

/// The text of the constraint file that draws an operation's operands.
SLUICE_API std::string vector_classes(const std::string& operation);

struct CheckOptions {
  FloatMode mode{};
  std::optional<std::uint64_t> count{};  ///< How many vectors there have to be
  bool exact_nans = false;               ///< A NaN has to be the positive quiet one, with no payload
  bool ignore_flags = false;             ///< The flags are not judged, and may be left out
  std::uint64_t most_shown = 10;
};

struct CheckedVectors {
  struct Mismatch {
    std::uint64_t line = 0;
    std::string operands{}, found{}, expected{};  ///< In hex, as in a line
    std::vector<std::string> classes{};
  };

  std::uint64_t count = 0, mismatches = 0;
  std::vector<Mismatch> first_mismatches{};
  std::vector<ClassCount> mismatches_by_class{};  ///< Only those with any, the most first
};

/// Judges a design's lines, as a stream. The path "-" is standard input. It needs no device. Throws InputError for a
/// line that is no vector, and for a file with none.
SLUICE_API CheckedVectors check_vectors(const std::string& operation, const std::filesystem::path& results,
                                        const CheckOptions& options = {});

}  // namespace sluice
