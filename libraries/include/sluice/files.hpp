#pragma once

#include <sluice/export.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <sluice/error.hpp>
#include <span>
#include <string>
#include <string_view>

namespace sluice {

/// A file that CMake's sluice_embed() compiled in: threshold.cl becomes `threshold_cl`, in "threshold_cl.hpp".
struct EmbeddedFile {
  std::string_view name, text;
};

inline constexpr std::size_t max_text_file_bytes = 1 << 20;

/// Reads UTF-8 text, less any byte-order mark. Throws InputError if the file is unreadable, too long, or UTF-16.
SLUICE_API std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes = max_text_file_bytes);

/// Whether an output is no file of its own: "-", an open descriptor such as /dev/stdout, a pipe or a device.
SLUICE_API bool is_stream(const std::filesystem::path& path);

/// Fills the place of a closed standard stream, so that the next file opened does not get what is meant for it.
/// Standard error then goes nowhere, and the other two still fail. Pipeline and OutputFile call this.
SLUICE_API void reserve_standard_streams();

/// Whoever read an output's pipe has gone.
class SLUICE_API BrokenPipe : public Error {
 public:
  using Error::Error;
};

/// The name for unfinished work: "dive.partial.mkv", and for later numbers "dive.partial-2.mkv".
SLUICE_API std::filesystem::path partial_path(const std::filesystem::path& path, int number = 1);
/// The first of those that is not taken.
SLUICE_API std::filesystem::path free_partial_path(const std::filesystem::path& path);

/// A file that appears whole, at commit(), or not at all. Missing folders are made. A stream is written straight
/// through. Every failure throws an Error that names the path and the cause.
class SLUICE_API OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void write(std::span<const std::byte> bytes);
  /// Overwrites bytes that were written, such as a header's count.
  void write_at(std::uint64_t offset, std::string_view text);
  /// Hands what is buffered to the system, for a reader at the other end of a pipe.
  void flush();
  /// After a failed write: drops all but the first bytes, which were flushed.
  void cut_back(std::uint64_t bytes);
  /// For a format that is valid at any length: until commit() it stands under its partial name, and is never deleted.
  void show_as_partial();
  void commit();

  /// For a library that writes by name: the hidden file, with the same ending, that commit() renames.
  const std::filesystem::path& temporary_path() const { return temporary_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_, temporary_;
  std::FILE* file_ = nullptr;
};

/// Writes a whole file through an OutputFile.
SLUICE_API void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace sluice
