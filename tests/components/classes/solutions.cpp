#include "tests/components/classes/solutions.hpp"

#include <algorithm>

namespace sluice::test {

std::vector<Row> rows_of(const Ports& ports, const std::vector<std::string>& names) {
  std::vector<Row> rows(ports.at(names[0]).shape.count());
  for (const std::string& name : names) {
    const Array& port = ports.at(name);
    for (std::size_t row = 0; row < rows.size(); ++row)
      for (int element = 0; element < port.type.channels; ++element)
        rows[row].push_back(static_cast<std::int64_t>(bits_at(port, row, element)));
  }
  return rows;
}

std::vector<Row> draw_rows(const std::string& text, const std::vector<std::string>& names, std::uint64_t count,
                           Value::Table keys) {
  keys.emplace_back("ieee", true);
  return rows_of(draw(text, count, keys), names);
}

Row only_row(const std::string& text, const std::vector<std::string>& names, const Value::Table& keys) {
  const std::vector<Row> rows = draw_rows(text, names, 16, keys);
  EXPECT_EQ(rows, std::vector(rows.size(), rows[0])) << text;
  return rows[0];
}

Law law_over(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges,
             const std::function<double(const Row&)>& weight) {
  Law law;
  Row row;
  const std::function<void()> extend = [&] {
    if (row.size() == ranges.size()) {
      if (weight(row) > 0) law[row] = weight(row);
      return;
    }
    const auto [low, high] = ranges[row.size()];
    for (std::int64_t value = low; value <= high; ++value) {
      row.push_back(value);
      extend();
      row.pop_back();
    }
  };
  extend();
  return law;
}

::testing::AssertionResult follows(const std::vector<Row>& rows, const Law& law) {
  std::map<Row, double> seen;
  for (const Row& row : rows) {
    if (!law.contains(row)) return ::testing::AssertionFailure() << ::testing::PrintToString(row) << " is no solution";
    ++seen[row];
  }
  double total = 0;
  for (const auto& entry : law) total += entry.second;
  std::vector<double> counts, weights;
  for (const auto& [row, weight] : law) {
    if (seen[row] == 0 && weight / total * static_cast<double>(rows.size()) >= 25)
      return ::testing::AssertionFailure() << ::testing::PrintToString(row) << " never came";
    counts.push_back(seen[row]);
    weights.push_back(weight);
  }
  return fits(counts, weights);
}

::testing::AssertionResult has_law(const std::string& text, const std::vector<std::string>& names, const Law& law,
                                   const Value::Table& keys) {
  return follows(draw_rows(text, names, std::max<std::size_t>(2000, 30 * law.size()), keys), law) << "\n" << text;
}

std::string said_of(const std::string& text, const floats::Reading& reading) {
  std::string said;
  const std::string error = error_of<InputError>([&] {
    for (const std::string& warning : floats::compile_constraints({"test.sv", text}, ".", reading).warnings)
      said += warning + "\n";
  });
  return error == "no error" ? said : "error: " + error;
}

}  // namespace sluice::test
