#include "libraries/formats/tables/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <sluice/error.hpp>

#include "libraries/formats/npy/npy.hpp"
#include "libraries/formats/tables/json_text.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::tables {
namespace {

/// The type of each value of a row.
std::vector<ScalarType> value_types(const std::vector<Column>& columns) {
  std::vector<ScalarType> types;
  for (const Column& column : columns) types.insert(types.end(), column.type.channels, column.type.scalar);
  return types;
}

/// Prints numbers, and remembers the floats of narrow formats, which are few and slow to print.
class Decimals {
 public:
  explicit Decimals(const std::vector<Column>& columns) {
    for (const Column& column : columns) {
      const ScalarType& type = column.type.scalar;
      if (is_narrow(type) && std::ranges::count(formats_, type, &Format::type) == 0) {
        formats_.push_back({type, std::vector<Known>(std::size_t{1} << type.bits)});
      }
    }
  }

  /// As numbers::write_text, with the text of numbers::to_table_text.
  char* write(char* out, const ScalarType& type, Bits value) const {
    if (!is_narrow(type)) return numbers::write_text(out, type, value);
    Known& known = std::ranges::find(formats_, type, &Format::type)->values.at(static_cast<std::size_t>(value));
    std::call_once(known.once, [&] { known.text = numbers::to_table_text(type, value); });
    return std::ranges::copy(known.text, out).out;
  }

 private:
  struct Known {
    std::once_flag once;
    std::string text;
  };
  struct Format {
    ScalarType type;
    std::vector<Known> values;
  };

  static bool is_narrow(const ScalarType& type) { return type.is_float() && type.bits <= 16; }

  mutable std::vector<Format> formats_;
};

std::string csv_cell(const std::string& name) {
  std::string cell = is_formula(name) ? "'" + name : name;
  if (cell.find_first_of(",;\t\"\r\n ") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

class CsvWriter : public Writer {
 public:
  explicit CsvWriter(const std::vector<Column>& columns) : types_(value_types(columns)), decimals_(columns) {
    for (const auto& [name, type] : columns) {
      for (int i = 0; i < type.channels; ++i) {
        header_ += csv_cell(type.channels == 1 ? name : fmt::format("{}[{}]", name, i)) + ',';
      }
    }
    header_.back() = '\n';
  }

  std::string header(std::uint64_t /*rows*/) const override { return header_; }

  void append(std::string& out, const Row& row) const override {
    // Adding to a string costs as much as printing a number, so several are gathered first.
    std::array<char, 8 * numbers::max_text_bytes> cells;
    char* end = cells.data();
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (cells.end() - end <= numbers::max_text_bytes) {
        out.append(cells.data(), end - cells.data());
        end = cells.data();
      }
      end = decimals_.write(end, types_[i], row[i]);
      *end++ = ',';
    }
    out.append(cells.data(), end - cells.data());
    out.back() = '\n';
  }

 private:
  std::vector<ScalarType> types_;
  std::string header_;
  Decimals decimals_;
};

class HexWriter : public Writer {
 public:
  explicit HexWriter(const std::vector<Column>& columns) : types_(value_types(columns)) {}

  void append(std::string& out, const Row& row) const override {
    for (std::size_t i = 0; i < row.size(); ++i) out.append(numbers::to_hex(row[i], types_[i].bits)) += ' ';
    out.back() = '\n';
  }

 private:
  std::vector<ScalarType> types_;
};

class NpyWriter : public Writer {
 public:
  explicit NpyWriter(const std::vector<Column>& columns) : types_(value_types(columns)) {
    for (const auto& [name, type] : columns) {
      fields_.push_back({name, type.scalar});
      if (type.channels > 1) fields_.back().shape.push_back(type.channels);
    }
  }

  std::string header(std::uint64_t rows) const override { return npy::write_header({fields_, {rows}}); }

  void append(std::string& out, const Row& row) const override {
    for (std::size_t i = 0; i < row.size(); ++i) out.append(reinterpret_cast<const char*>(&row[i]), types_[i].bytes());
  }

 private:
  std::vector<ScalarType> types_;
  std::vector<npy::Field> fields_;
};

class JsonlWriter : public Writer {
 public:
  JsonlWriter(const std::vector<Column>& columns, const std::vector<std::string>& arrays) : decimals_(columns) {
    std::size_t place = 0;
    for (const auto& [name, type] : columns) {
      members_.push_back({name, to_json_string(name) + ":", type, place, type.channels > 1});
      place += type.channels;
    }
    for (const std::string& name : arrays) fold(name);
  }

  void append(std::string& out, const Row& row) const override {
    out += '{';
    for (const Member& member : members_) {
      out += member.key;
      if (member.is_list) {
        append_list(out, member, row);
      } else {
        append_value(out, member.type.scalar, row[member.place]);
      }
      out += ',';
    }
    out.back() = '}';
    out += '\n';
  }

 private:
  struct Member {
    std::string name, key;
    ElementType type;
    std::size_t place;
    bool is_list;
    std::optional<std::size_t> size_place{};
  };

  void fold(const std::string& name) {
    const auto array = std::ranges::find(members_, name, &Member::name);
    if (array == members_.end()) throw InputError(fmt::format("`arrays` names '{}', which is no input", name));
    array->is_list = true;
    const auto size = std::ranges::find(members_, size_column(name), &Member::name);
    if (size == members_.end() || size->type.scalar.is_float() || size->is_list) return;
    array->size_place = size->place;
    members_.erase(size);
  }

  void append_list(std::string& out, const Member& member, const Row& row) const {
    const auto capacity = static_cast<Bits>(member.type.channels);
    const Bits size = member.size_place ? row[*member.size_place] : capacity;
    if (size > capacity) {
      throw InputError(fmt::format("'{}' is {}, but '{}' holds {} values", size_column(member.name),
                                   static_cast<std::int64_t>(size), member.name, member.type.channels));
    }
    out += '[';
    for (std::size_t i = 0; i < size; ++i) {
      if (i > 0) out += ',';
      append_value(out, member.type.scalar, row[member.place + i]);
    }
    out += ']';
  }

  void append_value(std::string& out, const ScalarType& type, Bits value) const {
    const bool as_string = type.is_float() && !numbers::is_finite(type, value);
    if (as_string) out += '"';
    std::array<char, numbers::max_text_bytes> text;
    out.append(text.data(), decimals_.write(text.data(), type, value) - text.data());
    if (as_string) out += '"';
  }

  std::vector<Member> members_;
  Decimals decimals_;
};

}  // namespace

std::unique_ptr<Writer> make_writer(FileKind kind, const std::vector<Column>& columns,
                                    const std::vector<std::string>& arrays) {
  if (columns.empty()) throw InputError("a table needs at least one column; connect an input");
  if (kind == FileKind::csv) return std::make_unique<CsvWriter>(columns);
  if (kind == FileKind::hex) return std::make_unique<HexWriter>(columns);
  if (kind == FileKind::npy) return std::make_unique<NpyWriter>(columns);
  return std::make_unique<JsonlWriter>(columns, arrays);
}

}  // namespace sluice::tables
