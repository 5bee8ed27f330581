// The bytes of a file to rows. Errors are InputErrors that give the line and the cause, but not the file.
#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <sluice/rows.hpp>

#include "libraries/formats/tables/strips.hpp"

namespace sluice::tables {

inline constexpr std::size_t max_values_in_row = 8192;

struct ReadOptions {
  struct Wanted {
    std::string name;
    std::optional<ElementType> type{};
  };

  std::vector<Wanted> columns{};          ///< Empty for all that the file names
  ScalarType format = numbers::f64_type;  ///< Of text columns with no type of their own
  // In CSV. Each is told from the file unless it is given.
  char decimal_mark = 0;
  char separator = 0;  ///< A space stands for any run of spaces and tabs
  std::optional<bool> has_header{};

  unsigned threads = 1;  ///< That parse CSV, as for InOrder
};

class Reader {
 public:
  virtual ~Reader() = default;

  const std::vector<Column>& columns() const { return columns_; }
  /// What was passed over, and may not have been meant to be.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// Fills `row`, which has the size of one. False after the last.
  bool next(Row& row);
  /// Reads the next rows, or with no strips only checks them. Returns how many there were.
  virtual std::uint64_t read(std::uint64_t rows, const Strips<std::byte>& into);
  /// Counts all rows without reading their values, and goes back to the first.
  virtual std::uint64_t count_rows();
  /// Passes over rows without reading their values.
  virtual void skip(std::uint64_t rows);
  /// From the first row: throws if a value in these rows is bad, and goes back to the first.
  virtual void check(Rows rows);

 protected:
  /// Moves to the next row. False after the last.
  virtual bool find_row() = 0;
  virtual void read_row(Row& row) = 0;
  virtual void rewind() = 0;
  void add_column(std::string name, ElementType type);
  /// Once, however often the file is gone through.
  void warn(std::string message);
  void leave_out(const std::string& column);

 private:
  std::vector<Column> columns_;
  std::vector<std::string> warnings_;
  std::size_t values_ = 0;
};

/// `in` must be able to seek, and outlive the reader.
std::unique_ptr<Reader> make_reader(FileKind kind, std::istream& in, const ReadOptions& options);

std::unique_ptr<Reader> make_csv_reader(std::istream& in, const ReadOptions& options);
std::unique_ptr<Reader> make_jsonl_reader(std::istream& in, const ReadOptions& options);
std::unique_ptr<Reader> make_hex_reader(std::istream& in, const ReadOptions& options);
std::unique_ptr<Reader> make_npy_reader(std::istream& in, const ReadOptions& options);

/// Where `name` is among a file's column names, in the same letter case if possible.
std::optional<std::size_t> find_name(const std::vector<std::string>& names, const std::string& name);
/// As find_name(), but throws if it is not there.
std::size_t require_name(const std::vector<std::string>& names, const std::string& name);

/// Throws if `wanted` gives a number of values a row, and the file has another.
void require_width(const ReadOptions::Wanted& wanted, std::uint64_t values);

/// Whether a float is written as a hex integer, which may mean its bits as well as its value.
bool may_be_bits(const ScalarType& type, std::string_view text);
inline constexpr const char* bits_or_value =
    " may be a float's bits or its value; put bits in a .hex file, and end a value in p0";

std::string lower_case(std::string text);
/// A file's text as a message shows it: in quotes, short, and without control characters.
std::string shown(std::string_view text);

}  // namespace sluice::tables
