#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <optional>
#include <random>
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <utility>

namespace sluice {
namespace fs = std::filesystem;
namespace {

std::string last_cause() { return std::generic_category().message(errno); }

/// Such a name leads to whatever file the shell has redirected the descriptor to, which is not ours to replace.
std::optional<int> descriptor_named(const fs::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return {};
  const std::string number = path.filename();
  return number.find_first_not_of("0123456789") == std::string::npos ? std::atoi(number.c_str()) : -1;
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return path == "-" || descriptor_named(path) || fs::is_other(path, ignored);
}

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest number that is free.
    if (::fcntl(stream, F_GETFD) == -1)
      ::open("/dev/null", O_CLOEXEC | (stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY));
  }
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), &std::fclose);
  std::string text(max_bytes + 1, '\0');  // NOLINT(clang-analyzer-unix.Stream): `file` closes it
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), last_cause()));
  }
  if (text.size() > max_bytes) {
    throw InputError(fmt::format("{} is over the limit of {:g} MiB", path.string(), max_bytes / 1048576.0));
  }
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{} is UTF-16 or not text at all; save it as UTF-8", path.string()));
  }
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  reserve_standard_streams();
  if (path_ == "-") {
    file_ = stdout;
    return;
  }
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (const auto descriptor = descriptor_named(path_)) {
    // No inherited descriptor has this flag, so such a standard error only fills a place, and would swallow a result.
    const bool was_closed = descriptor == STDERR_FILENO && (::fcntl(STDERR_FILENO, F_GETFD) & FD_CLOEXEC) != 0;
    file_ = ::fdopen(::fcntl(was_closed ? -1 : *descriptor, F_DUPFD_CLOEXEC, 0), "wb");
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = std::fopen(path_.c_str(), "wbe");
  } else {
    // Renaming would replace a link, and would pass over a file's own write protection.
    if (fs::exists(status)) path_ = fs::is_symlink(path_) ? fs::canonical(path_) : path_;
    if (fs::exists(status) && ::access(path_.c_str(), W_OK) != 0) fail();
    if (path_.has_parent_path() && !fs::create_directories(path_.parent_path(), error) && error) {
      throw Error(fmt::format("cannot make the folder {}: {}", path_.parent_path().string(), error.message()));
    }
    temporary_ = path_;
    temporary_.replace_filename(fmt::format(".sluice-{:08x}{}", std::random_device()(), path_.extension().string()));
    file_ = std::fopen(temporary_.c_str(), "wbxe");
    if (file_ != nullptr && fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  }
  if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::fail() const {
  throw Error(fmt::format("cannot write {}: {}", path_ == "-" ? "to standard output" : path_.string(), last_cause()));
}

void OutputFile::write(std::string_view text) { write(std::as_bytes(std::span(text))); }

void OutputFile::write(std::span<const std::byte> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::write_at(std::uint64_t offset, std::string_view text) {
  if (::fseeko(file_, static_cast<off_t>(offset), SEEK_SET) != 0) fail();
  write(text);
  if (::fseeko(file_, 0, SEEK_END) != 0) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_) != 0) fail();
}

void OutputFile::commit() {
  flush();
  if (file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.commit();
}

}  // namespace sluice
