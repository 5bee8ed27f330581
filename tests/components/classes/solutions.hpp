// Samples as rows of integers, to hold against the solutions that a test works out for itself.
#pragma once

#include "libraries/constraints/meaning/constraints.hpp"
#include "tests/components/floats/samples.hpp"

namespace sluice::test {

using Row = std::vector<std::int64_t>;
/// A weight for each row that may come.
using Law = std::map<Row, double>;

/// The values of these ports, side by side.
std::vector<Row> rows_of(const Ports& ports, const std::vector<std::string>& names);
/// With the standard's meaning.
std::vector<Row> draw_rows(const std::string& text, const std::vector<std::string>& names, std::uint64_t count,
                           Value::Table keys = {});
/// For a file with one solution.
Row only_row(const std::string& text, const std::vector<std::string>& names, const Value::Table& keys = {});
/// Every row of these inclusive ranges that `weight` gives more than zero.
Law law_over(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges,
             const std::function<double(const Row&)>& weight);
/// No other row comes, each that should be common does, and the shares fit.
::testing::AssertionResult follows(const std::vector<Row>& rows, const Law& law);
/// Draws enough samples to tell.
::testing::AssertionResult has_law(const std::string& text, const std::vector<std::string>& names, const Law& law,
                                   const Value::Table& keys = {});

/// All that compiling says, or the error.
std::string said_of(const std::string& text, const floats::Reading& reading = {.ieee = true});

}  // namespace sluice::test
