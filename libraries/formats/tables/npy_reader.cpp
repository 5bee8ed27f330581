// A structured array, or a plain one of rows and columns.
#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "libraries/formats/npy/npy.hpp"
#include "libraries/formats/tables/reader.hpp"

namespace sluice::tables {
namespace {

constexpr std::uint64_t block_bytes = 1 << 20;

/// Why a field cannot be read as it stands.
std::string obstacle(const std::string& name, const npy::Field& field) {
  if (!field.is_raw())
    return fmt::format("column {} holds '{}', which is no integer or float", shown(name), field.dtype);
  return fmt::format("column {} holds raw bytes ('{}'); give their type in `columns`, as in \"{}:{}\"", shown(name),
                     field.dtype, name, field.item_bytes == 1 ? "e4m3fn" : "bf16");
}

/// A field's own type, or for raw bytes the one that was given for them, if it fits.
std::optional<ScalarType> type_of(const ReadOptions::Wanted& wanted, const npy::Field& field,
                                  const ScalarType& format) {
  if (field.scalar) return field.scalar;
  const ScalarType given = wanted.type ? wanted.type->scalar : format;
  const bool is_default = !wanted.type && format == numbers::f64_type;
  return field.is_raw() && !is_default && given.bytes() == field.item_bytes ? std::optional(given) : std::nullopt;
}

/// The type to read a field as. Formats that NumPy lacks may be stored as integers, or as 16 raw bytes.
ScalarType read_as(const ReadOptions::Wanted& wanted, const npy::Field& field, const ScalarType& format) {
  const std::optional<ScalarType> stored = type_of(wanted, field, format);
  if (!stored) throw InputError(obstacle(wanted.name, field));
  if (!wanted.type || wanted.type->scalar == *stored) return *stored;
  const bool holds_bits = stored->kind == ScalarType::Kind::unsigned_integer || stored->bytes() == 16;
  const ScalarType& type = wanted.type->scalar;
  if (type.bytes() == stored->bytes() && (type.is_float() ? holds_bits : type.kind == stored->kind)) return type;
  throw InputError(fmt::format("column {} holds {}, not {}", shown(wanted.name), stored->name(), type.name()));
}

class NpyReader : public Reader {
 public:
  NpyReader(std::istream& in, const ReadOptions& options) : in_(in) {
    const npy::Header header = npy::read_header(in);
    if (header.shape.empty() || header.shape.size() > (header.structured() ? 1 : 2)) {
      throw InputError(fmt::format("its shape ({}) is not that of a table", fmt::join(header.shape, ", ")));
    }
    rows_ = header.shape[0];
    if (header.structured()) {
      take_fields(header.fields, options);
    } else {
      take_plain_columns(header, options);
    }
    if (row_bytes_ > block_bytes) throw InputError("a row is over the limit of 1 MiB");
    start_ = in.tellg();
    const std::uint64_t bytes = in.seekg(0, std::ios::end).tellg() - start_;
    if (bytes < rows_ * row_bytes_) {
      throw InputError(fmt::format("it is cut short: {} of its {} rows are there", bytes / row_bytes_, rows_));
    }
  }

  std::uint64_t count_rows() override { return rows_; }
  void skip(std::uint64_t rows) override { next_ += std::min(rows, rows_ - next_); }
  /// The header has said all but whether a value is too wide, which is not worth reading the file twice.
  void check(Rows /*rows*/) override {}

 private:
  struct Value {
    ScalarType type;
    std::uint64_t offset;  ///< Within a row
    bool big_endian, is_raw;
  };

  void rewind() override { next_ = 0; }

  bool find_row() override {
    if (next_ == rows_) return false;
    if (next_ - block_.first >= block_.count) read_block();
    ++next_;
    return true;
  }

  void read_row(Row& row) override {
    const std::uint64_t place = next_ - 1 - block_.first;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [type, offset, big_endian, is_raw] = values_[i];
      const std::size_t at = by_column_ ? offset * block_.count + place * type.bytes() : place * row_bytes_ + offset;
      std::array<std::byte, sizeof(Bits)> item{};
      std::memcpy(item.data(), &bytes_[at], type.bytes());
      if (big_endian) npy::swap_bytes({item.data(), type.bytes()}, type.bytes());
      row[i] = numbers::load(type, item.data());
      // ml_dtypes does not fill a byte with the sign of its int4.
      const Bits unfilled = is_raw ? row[i] & numbers::low_bits(type.bits) : row[i];
      if (std::memcmp(&row[i], item.data(), type.bytes()) != 0 &&
          std::memcmp(&unfilled, item.data(), type.bytes()) != 0) {
        throw InputError(fmt::format("row {} has a value too wide for {}", next_ - 1, type.name()));
      }
    }
  }

  void take_column(const std::string& name, std::uint64_t count, Value value) {
    if (count == 0) return leave_out(name);
    add_column(name, {value.type, static_cast<int>(std::min<std::uint64_t>(count, max_values_in_row))});
    for (; count > 0; --count, value.offset += value.type.bytes()) values_.push_back(value);
  }

  void take_fields(const std::vector<npy::Field>& fields, const ReadOptions& options) {
    struct Placed {
      const npy::Field* field;
      std::uint64_t offset;
    };
    std::vector<std::string> names;
    std::vector<Placed> named;
    for (const npy::Field& field : fields) {
      // One with no name is padding.
      if (!field.name.empty()) {
        names.push_back(field.name);
        named.push_back({&field, row_bytes_});
      }
      row_bytes_ += field.items() * field.item_bytes;
    }
    for (const ReadOptions::Wanted& wanted : options.columns) {
      const auto [field, offset] = named[require_name(names, wanted.name)];
      require_width(wanted, field->items());
      take_column(wanted.name, field->items(),
                  {read_as(wanted, *field, options.format), offset, field->big_endian, field->is_raw()});
    }
    if (!options.columns.empty()) return;
    for (const auto [field, offset] : named) {
      if (const std::optional<ScalarType> type = type_of({field->name}, *field, options.format)) {
        take_column(field->name, field->items(), {*type, offset, field->big_endian, field->is_raw()});
      } else {
        warn(obstacle(field->name, *field) + "; it is left out");
      }
    }
  }

  void take_plain_columns(const npy::Header& header, const ReadOptions& options) {
    const npy::Field& field = header.fields[0];
    const std::uint64_t width = header.shape.size() == 2 ? header.shape[1] : 1;
    for (const ReadOptions::Wanted& wanted : options.columns) {
      const int count = wanted.type ? wanted.type->channels : 1;
      take_column(wanted.name, count,
                  {read_as(wanted, field, options.format), row_bytes_, field.big_endian, field.is_raw()});
      row_bytes_ += count * field.item_bytes;
    }
    if (values_.size() != width) {
      throw InputError(fmt::format("it has {} unnamed columns, but `columns` names {}", width, values_.size()));
    }
    by_column_ = header.fortran_order;
  }

  void read_block() {
    block_ = {next_, std::min(rows_ - next_, block_bytes / row_bytes_)};
    bytes_.resize(block_.count * row_bytes_);
    const auto read = [&](std::uint64_t from, std::uint64_t to, std::uint64_t count) {
      in_.seekg(start_ + static_cast<std::streamoff>(from));
      if (!in_.read(reinterpret_cast<char*>(&bytes_[to]), count)) throw InputError("it was cut short while being read");
    };
    if (!by_column_) return read(next_ * row_bytes_, 0, bytes_.size());
    for (const auto& [type, offset, big_endian, is_raw] : values_) {
      read(offset * rows_ + next_ * type.bytes(), offset * block_.count, block_.count * type.bytes());
    }
  }

  struct Block {
    std::uint64_t first = 0, count = 0;
  };

  std::istream& in_;
  std::streampos start_;
  std::uint64_t rows_ = 0, row_bytes_ = 0, next_ = 0;
  bool by_column_ = false;
  std::vector<Value> values_;
  Block block_;
  std::vector<std::byte> bytes_;
};

}  // namespace

std::unique_ptr<Reader> make_npy_reader(std::istream& in, const ReadOptions& options) {
  return std::make_unique<NpyReader>(in, options);
}

}  // namespace sluice::tables
