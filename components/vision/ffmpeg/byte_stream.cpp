#include "components/vision/ffmpeg/byte_stream.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <sluice/error.hpp>

namespace sluice::ffmpeg {

bool is_url(const std::string& location) {
  const std::size_t end = location.find("://");
  return end != std::string::npos && end != 0 && location.find_first_not_of("abcdefghijklmnopqrstuvwxyz+") == end;
}

AVIOInterruptCB interrupter_for(const std::atomic<bool>& cancelled) {
  return {[](void* flag) { return static_cast<std::atomic<bool>*>(flag)->load() ? 1 : 0; },
          const_cast<std::atomic<bool>*>(&cancelled)};
}

std::string name_of(const std::string& location) {
  if (location == "-") return "standard input";
  if (!is_url(location)) return location;
  const std::size_t host = location.find("://") + 3, login_end = location.rfind('@', location.find('/', host));
  return login_end == std::string::npos ? location : location.substr(0, host) + location.substr(login_end + 1);
}

ByteStream::ByteStream(const std::string& location, const std::atomic<bool>& cancelled) : cancelled_(cancelled) {
  int code = 0;
  if (is_url(location)) {
    const Listener quiet;
    const AVIOInterruptCB interrupter = interrupter_for(cancelled);
    code = avio_open2(&network_, location.c_str(), AVIO_FLAG_READ, &interrupter, nullptr);
  } else {
    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    descriptor_ = location == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : ::open(location.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    code = descriptor_ < 0 ? AVERROR(errno) : 0;
  }
  if (code < 0 && !cancelled) throw InputError(fmt::format("cannot read {}: {}", name_of(location), cause_of(code)));
}

ByteStream::~ByteStream() {
  if (descriptor_ >= 0) ::close(descriptor_);
  avio_closep(&network_);
}

int ByteStream::read_some(std::span<std::uint8_t> into) {
  constexpr int wait_ms = 50;
  while (!cancelled_) {
    if (network_ != nullptr) return avio_read_partial(network_, into.data(), static_cast<int>(into.size()));
    pollfd waited{descriptor_, POLLIN, 0};
    if (::poll(&waited, 1, wait_ms) <= 0) continue;
    const ssize_t count = ::read(descriptor_, into.data(), into.size());
    if (count >= 0) return count == 0 ? AVERROR_EOF : static_cast<int>(count);
    if (errno != EAGAIN && errno != EINTR) return AVERROR(errno);
  }
  return AVERROR_EXIT;
}

}  // namespace sluice::ffmpeg
