#pragma once

#include <filesystem>
#include <optional>
#include <sluice/files.hpp>
#include <string>

namespace sluice::campaigns {

std::string read_report_text(const std::filesystem::path& path);

/// A report's files, opened before the work begins so that a bad path shows at once.
class ReportFiles {
 public:
  using Path = std::optional<std::filesystem::path>;

  ReportFiles(const Path& json, const Path& html);

  /// Within a CommitGroup, so that neither replaces an earlier file unless both do.
  /// The JSON is whole first, so that it is kept if the page cannot be written.
  template <class Report>
  void commit(const Report& report) {
    if (json_) json_->write(to_json(report));
    if (json_) json_->commit();
    if (html_) html_->write(to_html(report));
    if (html_) html_->commit();
  }

 private:
  std::optional<OutputFile> json_, html_;
};

}  // namespace sluice::campaigns
