#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <sluice/error.hpp>
#include <sluice/files.hpp>

namespace sluice {
namespace fs = std::filesystem;

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest number that is free.
    if (::fcntl(stream, F_GETFD) == -1)
      ::open("/dev/null", O_CLOEXEC | (stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY));
  }
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
  // NOLINTNEXTLINE(clang-analyzer-unix.Stream): the pointer closes it
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), &std::fclose);
  std::string text(max_bytes + 1, '\0');
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  }
  if (text.size() > max_bytes) {
    throw InputError(fmt::format("{} is over the limit of {:g} MiB", path.string(), max_bytes / 1048576.0));
  }
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{} is UTF-16 or not text at all; save it as UTF-8", path.string()));
  }
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace sluice
