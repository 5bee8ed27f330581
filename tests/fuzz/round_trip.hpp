#pragma once

#include <cstdlib>
#include <sluice/error.hpp>
#include <sstream>

#include "libraries/formats/tables/reader.hpp"
#include "libraries/formats/tables/writer.hpp"

namespace sluice::tables {

/// A file is either refused, or its first rows survive being written as .hex and read again.
inline void read_and_round_trip(FileKind kind, std::string_view bytes, unsigned variant) {
  ReadOptions options;
  if (variant % 3 == 1) options.columns = {{"a"}, {"b"}};
  if (variant % 3 == 2)
    options.columns = {{"x_size", element_type_of<std::int8_t>}, {"x", ElementType::parse("bf16x2")}};
  std::istringstream in{std::string(bytes)};
  std::vector<Column> columns;
  std::vector<Row> rows;
  try {
    const auto reader = make_reader(kind, in, options);
    columns = reader->columns();
    rows.resize(std::min<std::uint64_t>(reader->count_rows(), 8), Row(values_in_row(columns)));
    for (Row& row : rows) {
      if (!reader->next(row)) std::abort();
    }
  } catch (const InputError&) {
    return;
  }

  std::string text;
  for (const Row& row : rows) make_writer(FileKind::hex, columns)->append(text, row);
  options.columns.clear();
  for (const Column& column : columns) options.columns.push_back({column.name, column.type});
  std::istringstream again(text);
  const auto reader = make_reader(FileKind::hex, again, options);
  Row copy(values_in_row(columns));
  for (const Row& row : rows) {
    if (!reader->next(copy) || copy != row) std::abort();
  }
}

}  // namespace sluice::tables
