#include "components/campaigns/report_files.hpp"

namespace sluice::campaigns {

std::string read_report_text(const std::filesystem::path& path) {
  constexpr std::size_t max_report_bytes = 4 << 20;
  return read_text_file(path, max_report_bytes);
}

ReportFiles::ReportFiles(const Path& json, const Path& html) {
  if (json) json_.emplace(*json);
  if (html) html_.emplace(*html);
}

}  // namespace sluice::campaigns
