#pragma once

#include <sluice/files.hpp>

namespace sluice {

/// An output that grows frame by frame, and holds only whole frames even if a write fails.
class FrameFile {
 public:
  explicit FrameFile(std::filesystem::path path) : file_(std::move(path)) {}

  /// Before the first frame.
  void write_header(std::string_view text) {
    write(text);
    whole_ = written_;
  }
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void write(std::span<const std::byte> bytes) {
    written_ += bytes.size();
    file_.write(bytes);
  }
  /// Hands the frame to the system, for a reader at the other end of a pipe.
  void end_frame() {
    file_.flush();
    whole_ = written_;
  }

  /// `header` takes the place of the first bytes.
  void commit(std::string_view header = {}) {
    if (written_ != whole_) file_.cut_back(whole_);
    if (!header.empty()) file_.write_at(0, header);
    file_.commit();
  }

 private:
  OutputFile file_;
  std::uint64_t written_ = 0, whole_ = 0;
};

}  // namespace sluice
