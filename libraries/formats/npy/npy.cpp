#include "libraries/formats/npy/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <sluice/error.hpp>

namespace sluice::npy {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t max_header_bytes = 1 << 20;

[[noreturn]] void refuse(std::string_view cause) { throw InputError(fmt::format("not a usable .npy file: {}", cause)); }

std::optional<ScalarType> scalar_from(std::string_view dtype, char kind, std::uint64_t bytes) {
  // ml_dtypes saves bfloat16 and float8_e5m2 so. NumPy's own raw bytes begin with '|'.
  if (dtype == "<V2" || dtype == ">V2") return ScalarType::floating(8, 7);
  if (kind == 'f' && bytes == 1) return ScalarType::floating(5, 2);
  if (kind == 'V' && bytes == 16) return ScalarType::floating(15, 112);
  if (kind == 'b' && bytes == 1) return ScalarType::unsigned_integer(8);
  if (std::string_view("iuf").find(kind) == std::string_view::npos || !std::has_single_bit(bytes) || bytes > 8)
    return std::nullopt;
  return ScalarType::parse(fmt::format("{}{}", kind, 8 * bytes));
}

/// A dtype is the byte order, a letter for the kind, and a size, as in "<f4" or "<M8[ns]".
Field field_of(const std::string& dtype) {
  const std::string_view code = std::string_view(dtype).substr(dtype.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code.starts_with('O')) refuse("it holds Python objects, which NumPy pickles; give every column a dtype");
  std::uint32_t size = 0;
  if (code.empty() || std::from_chars(code.data() + 1, code.data() + code.size(), size).ec != std::errc())
    refuse(fmt::format("its dtype '{}' is unknown", dtype));
  const std::uint64_t bytes = code[0] == 'U' ? std::uint64_t{4} * size : size;
  return {"", scalar_from(dtype, code[0], bytes), {}, dtype, bytes, dtype.starts_with('>')};
}

/// In floating point, which cannot wrap. An empty side counts as one.
double size_bound(double item_bytes, const std::vector<std::uint64_t>& shape) {
  for (const std::uint64_t side : shape) item_bytes *= static_cast<double>(std::max<std::uint64_t>(side, 1));
  return item_bytes;
}

void check_size(const std::vector<Field>& fields, const std::vector<std::uint64_t>& shape) {
  double row = 0;
  for (const Field& field : fields)
    row += size_bound(std::max(static_cast<double>(field.item_bytes), 1.0), field.shape);
  if (size_bound(row, shape) >= 0x1p62) refuse("its shape is too large");
}

std::string code_of(const Field& field) {
  const ScalarType scalar = field.scalar.value();
  if (scalar.bytes() == 16) return "|V16";
  const std::string name = scalar.name();
  const bool native_float = name == "f16" || name == "f32" || name == "f64";
  const char kind = native_float ? 'f' : scalar.kind == ScalarType::Kind::signed_integer ? 'i' : 'u';
  return fmt::format("{}{}{}", scalar.bytes() == 1 ? '|' : '<', kind, scalar.bytes());
}

/// Reads the Python literals that a header is written in.
class Literals {
 public:
  explicit Literals(std::string_view text) : text_(text) {}

  bool take(std::string_view token) {
    text_.remove_prefix(std::min(text_.size(), text_.find_first_not_of(" \n")));
    if (!text_.starts_with(token)) return false;
    text_.remove_prefix(token.size());
    return true;
  }
  void expect(std::string_view token) {
    if (!take(token)) refuse("its header is damaged");
  }
  /// Steps to the next item of a sequence that ends with `close`.
  bool next(std::string_view close) {
    take(",");
    return !take(close);
  }
  std::string string() {
    const char quote = take("\"") ? '"' : '\'';
    if (quote == '\'') expect("'");
    std::string result;
    for (; !text_.empty() && text_[0] != quote; text_.remove_prefix(1)) {
      result += text_[0] == '\\' && text_.size() > 1 ? escaped() : text_[0];
    }
    expect({&quote, 1});
    return result;
  }
  std::vector<std::uint64_t> sizes() {
    std::vector<std::uint64_t> result;
    for (expect("("); next(")");) {
      const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), result.emplace_back());
      if (error != std::errc()) refuse("its shape is damaged");
      text_.remove_prefix(end - text_.data());
    }
    return result;
  }
  std::vector<Field> fields() { return take("[") ? field_list(0) : std::vector{field_of(string())}; }

 private:
  std::vector<Field> field_list(int depth) {
    constexpr int max_depth = 32;
    if (depth > max_depth) refuse("its fields nest too deep");
    std::vector<Field> result;
    while (next("]")) {
      expect("(");
      const std::string name = field_name();
      expect(",");
      Field& field = result.emplace_back(take("[") ? record_of(field_list(depth + 1)) : field_of(string()));
      field.name = name;
      if (name.empty()) field.scalar.reset();
      if (next(")")) {
        field.shape = sizes();
        expect(")");
      }
    }
    return result;
  }

  /// A field with a title has the pair (title, name).
  std::string field_name() {
    if (!take("(")) return string();
    string();
    expect(",");
    std::string name = string();
    expect(")");
    return name;
  }

  static Field record_of(const std::vector<Field>& members) {
    check_size(members, {});
    Field record{.name = "", .scalar = {}, .dtype = "record"};
    for (const Field& member : members) record.item_bytes += member.items() * member.item_bytes;
    return record;
  }

  /// The character that an escape stands for. Leaves the escape's last in front.
  char escaped() {
    text_.remove_prefix(1);
    unsigned char code = text_[0];
    if (code == 'x' && text_.size() > 2) {
      std::from_chars(&text_[1], &text_[1] + 2, code, 16);
      text_.remove_prefix(2);
    }
    return static_cast<char>(code);
  }

  std::string_view text_;
};

std::string utf8_from_latin1(std::string_view text) {
  std::string result;
  for (const unsigned char c : text) {
    if (c >= 0x80) result += static_cast<char>(0xC0 | c >> 6);
    result += static_cast<char>(c >= 0x80 ? c & 0xBF : c);
  }
  return result;
}

std::string quoted_name(const std::string& name) {
  std::string result = "'";
  for (const char c : name) {
    if (c == '\'' || c == '\\') result += '\\';
    result += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
  }
  return result + "'";
}

std::string tuple(const std::vector<std::uint64_t>& sizes) {
  return fmt::format("({}{})", fmt::join(sizes, ", "), sizes.size() == 1 ? "," : "");
}

}  // namespace

std::uint64_t Field::items() const {
  std::uint64_t count = 1;
  for (const std::uint64_t side : shape) count *= side;
  return count;
}

void swap_bytes(std::span<std::byte> items, std::size_t item_bytes) {
  for (std::size_t at = 0; at < items.size(); at += item_bytes) std::ranges::reverse(items.subspan(at, item_bytes));
}

Header read_header(std::istream& in) {
  const auto read = [&in](std::size_t count) {
    std::string bytes(count, '\0');
    if (!in.read(bytes.data(), static_cast<std::streamsize>(count))) refuse("it ends inside its header");
    return bytes;
  };
  if (read(magic.size()) != magic) refuse("it does not begin as one");
  const char version = read(2)[0];
  const std::string length_bytes = read(version == 1 ? 2 : 4);
  std::uint32_t length = 0;
  std::memcpy(&length, length_bytes.data(), length_bytes.size());
  if (length > max_header_bytes) refuse("its header is over 1 MiB");

  const std::string text = version < 3 ? utf8_from_latin1(read(length)) : read(length);
  Literals literals(text);
  Header header;
  for (literals.expect("{"); literals.next("}");) {
    const std::string key = literals.string();
    literals.expect(":");
    if (key == "descr") {
      header.fields = literals.fields();
    } else if (key == "shape") {
      header.shape = literals.sizes();
    } else if (key == "fortran_order") {
      header.fortran_order = literals.take("True");
      if (!header.fortran_order) literals.expect("False");
    } else {
      refuse("its header is damaged");
    }
  }
  if (header.fields.empty()) refuse("it has no dtype");
  check_size(header.fields, header.shape);
  return header;
}

std::string write_header(const Header& header) {
  std::vector<std::string> fields;
  fields.reserve(header.fields.size());
  for (const Field& field : header.fields) {
    fields.push_back(fmt::format("({}, '{}'{})", quoted_name(field.name), code_of(field),
                                 field.shape.empty() ? "" : ", " + tuple(field.shape)));
  }
  const std::string descr = header.structured() ? fmt::format("[{}]", fmt::join(fields, ", "))
                                                : fmt::format("'{}'", code_of(header.fields[0]));
  std::string text = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}", descr,
                                 header.fortran_order ? "True" : "False", tuple(header.shape));
  constexpr std::size_t longest_count = 20;
  if (!header.shape.empty()) text.append(longest_count - std::to_string(header.shape[0]).size(), ' ');

  // Version 1 holds only short ASCII headers; version 3 holds UTF-8.
  const bool plain = text.size() < 65000 && std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
  const std::size_t length_bytes = plain ? 2 : 4;
  text.append(63 - (magic.size() + 2 + length_bytes + text.size()) % 64, ' ');
  text += '\n';
  std::string result = fmt::format("{}{}{}", magic, plain ? '\1' : '\3', '\0');
  for (std::size_t i = 0; i < length_bytes; ++i) result += static_cast<char>(text.size() >> (8 * i));
  return result + text;
}

}  // namespace sluice::npy
