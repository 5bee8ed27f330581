// Drawing samples on the device, and judging their shares.
#pragma once

#include <functional>

#include "libraries/numbers/encoding.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {

using numbers::Bits;

/// One port of a stimulus. Signed integers are sign-extended.
Bits bits_at(const Array& port, std::size_t row, std::size_t element = 0);
/// For integers and formats that a double holds. It shares no code with the number library.
double value_of(const ScalarType& type, Bits bits);
/// Row after row, with every element of an array.
std::vector<double> values_of(const Array& port);

/// Runs a stimulus on a constraint file, a batch at a time.
void for_each_batch(const fs::path& file, std::uint64_t count, const Value::Table& keys,
                    const std::function<void(const Ports&)>& take);
Ports draw_file(const fs::path& file, std::uint64_t count, const Value::Table& keys = {});
Ports draw(const std::string& constraints, std::uint64_t count, const Value::Table& keys = {});
fs::path example(const std::string& name);

/// Pearson's test, at a level that a true law passes for all but one seed in a million. An outcome of chance zero must
/// not occur.
::testing::AssertionResult fits(const std::vector<double>& counts, const std::vector<double>& weights);

}  // namespace sluice::test
