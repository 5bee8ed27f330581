#include <fcntl.h>
#include <fmt/format.h>
#include <stdio_ext.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <random>
#include <sluice/commit_group.hpp>
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <utility>

namespace sluice {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view hidden_start = ".sluice-";

thread_local CommitGroup* gathering_group = nullptr;

/// Such a name leads to whatever file the shell has redirected the descriptor to, which is not ours to replace.
std::optional<int> descriptor_named(const fs::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return {};
  const std::string number = path.filename();
  return number.find_first_not_of("0123456789") == std::string::npos ? std::atoi(number.c_str()) : -1;
}

/// Where a chain of symbolic links ends, whether or not anything is there.
fs::path end_of_links(fs::path path) {
  constexpr int max_links = 40;
  std::error_code absent;
  for (int link = 0; link < max_links && fs::is_symlink(path, absent); ++link)
    path = path.parent_path() / fs::read_symlink(path);
  return path;
}

bool is_hidden(const fs::path& file) { return file.filename().string().starts_with(hidden_start); }

/// Some file systems cannot sync a folder, and the names then last as well as they can.
void sync_folder_of(const fs::path& file) {
  const int folder = ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  ::fsync(folder);
  ::close(folder);
}

void rename_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) throw Error(fmt::format("cannot write {}: {}", to.string(), error.message()));
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return path == "-" || descriptor_named(path) || fs::is_other(path, ignored);
}

fs::path partial_path(const fs::path& path, int number) {
  const std::string mark = number == 1 ? ".partial" : fmt::format(".partial-{}", number);
  return fs::path(path).replace_filename(path.stem().string() + mark + path.extension().string());
}

fs::path free_partial_path(const fs::path& path) {
  int number = 1;
  for (std::error_code absent; fs::exists(fs::symlink_status(partial_path(path, number), absent));) ++number;
  return partial_path(path, number);
}

void CommitGroup::gather(const std::function<void()>& work) {
  CommitGroup* const outer = std::exchange(gathering_group, this);
  try {
    work();
  } catch (...) {
    gathering_group = outer;
    throw;
  }
  gathering_group = outer;
}

void CommitGroup::commit() {
  for (; !waiting_.empty(); waiting_.pop_front()) {
    rename_file(waiting_.front().written, waiting_.front().wanted);
    sync_folder_of(waiting_.front().wanted);
  }
}

std::vector<fs::path> CommitGroup::keep_as_partial() {
  std::vector<fs::path> kept;
  for (const auto& [written, wanted] : std::exchange(waiting_, {})) {
    const fs::path partial = is_hidden(written) ? free_partial_path(wanted) : written;
    std::error_code error;
    fs::rename(written, partial, error);
    kept.push_back(error ? written : partial);
  }
  return kept;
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
    path_ = end_of_links(path_);
    if (fs::exists(status) && ::access(path_.c_str(), W_OK) != 0) fail();
    if (path_.has_parent_path() && !fs::create_directories(path_.parent_path(), error) && error) {
      throw Error(fmt::format("cannot make the folder {}: {}", path_.parent_path().string(), error.message()));
    }
    temporary_ = path_;
    temporary_.replace_filename(
        fmt::format("{}{:08x}{}", hidden_start, std::random_device()(), path_.extension().string()));
    file_ = std::fopen(temporary_.c_str(), "wbxe");
    if (file_ != nullptr && fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  }
  if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (is_hidden(temporary_)) std::remove(temporary_.c_str());
}

void OutputFile::fail() const {
  const int cause = errno;
  const std::string message = fmt::format("cannot write {}: {}", path_ == "-" ? "to standard output" : path_.string(),
                                          std::generic_category().message(cause));
  if (cause == EPIPE) throw BrokenPipe(message);
  throw Error(message);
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

void OutputFile::cut_back(std::uint64_t bytes) {
  ::__fpurge(file_);
  std::clearerr(file_);
  if (temporary_.empty()) return;
  if (::ftruncate(::fileno(file_), static_cast<off_t>(bytes)) != 0 || ::fseeko(file_, 0, SEEK_END) != 0) fail();
}

void OutputFile::show_as_partial() {
  if (!is_hidden(temporary_)) return;
  const fs::path partial = free_partial_path(path_);
  rename_file(temporary_, partial);
  temporary_ = partial;
}

void OutputFile::commit() {
  flush();
  const bool is_gathered = gathering_group != nullptr && !temporary_.empty();
  if (is_gathered && ::fsync(::fileno(file_)) != 0 && errno != EINVAL) fail();
  if (file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (is_gathered) {
    gathering_group->waiting_.push_back({temporary_, path_});
  } else if (!temporary_.empty()) {
    rename_file(temporary_, path_);
  }
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.commit();
}

}  // namespace sluice
