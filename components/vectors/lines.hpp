// Vectors as text, in Berkeley TestFloat's layout: the operands, the result and the flags, in hex.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "components/vectors/operation.hpp"

namespace sluice::vectors {

struct Vector {
  Operands operands{};
  Bits result = 0;
  unsigned flags = 0;
};

inline constexpr int flag_bits = 5;

/// The two halves of a line, with no space between them or line end after them.
void append_operands(std::string& text, const Operation& operation, const Vector& vector);
void append_outcome(std::string& text, const Operation& operation, const Vector& vector);

/// Reads a file or a pipe in constant memory. It passes over blank lines, and comments that begin with `//` or `#`.
class VectorReader {
 public:
  /// The path "-" is standard input.
  VectorReader(const std::filesystem::path& path, const Operation& operation, bool needs_flags);

  /// Nothing at the end. Throws an InputError that names the line, if it is no vector.
  std::optional<Vector> next();

  std::uint64_t line_number() const { return line_number_; }
  const std::string& name() const { return name_; }

 private:
  bool read_line();
  Vector parse(std::string_view fields) const;
  Bits take_field(std::string_view& fields, std::string_view what, int bits) const;
  [[noreturn]] void refuse(const std::string& reason) const;
  [[noreturn]] void fail_to_read() const;

  std::string name_;
  Operation operation_;
  bool needs_flags_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened_{nullptr, std::fclose};
  std::FILE* file_ = stdin;
  std::string line_;
  std::uint64_t line_number_ = 0;
};

}  // namespace sluice::vectors
