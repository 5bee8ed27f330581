#include "apps/cli/projects/generated_files.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <sluice/text.hpp>

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view mark = "Written by `sluice generate`";

enum class State { missing, current, outdated, edited, foreign };

State state_of(const fs::path& path, const GeneratedFile& wanted) {
  if (!fs::exists(fs::symlink_status(path))) return State::missing;
  if (!fs::is_regular_file(path)) return State::foreign;
  std::ifstream file(path, std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  if (text == wanted.text()) return State::current;
  if (text.find(mark) == std::string::npos) return State::foreign;
  const GeneratedFile found{wanted.name, text.substr(text.find('\n') + 1), wanted.editable};
  return text == found.text() ? State::outdated : State::edited;
}

}  // namespace

std::string GeneratedFile::text() const {
  return fmt::format("{} {}, which {} if you edit it. Checksum {}\n{}", name.ends_with(".txt") ? "#" : "//", mark,
                     editable ? "keeps it" : "will not replace it", hex_digest(body), body);
}

std::vector<std::string> write_generated(const fs::path& folder, const std::vector<GeneratedFile>& files) {
  if (fs::exists(folder) && !fs::is_directory(folder)) throw InputError(folder.string() + " is a file, not a folder");
  std::vector<std::string> kept;
  std::vector<const GeneratedFile*> due;
  for (const GeneratedFile& file : files) {
    const State state = state_of(folder / file.name, file);
    if (state == State::foreign || (state == State::edited && !file.editable)) {
      throw InputError(fmt::format("{} {}, so nothing was written; move it away, or give another folder",
                                   (folder / file.name).string(),
                                   state == State::edited ? "has been edited" : "is not from `sluice generate`"));
    }
    if (state == State::edited) kept.push_back(file.name);
    if (state == State::missing || state == State::outdated) due.push_back(&file);
  }
  for (const GeneratedFile* file : due) write_file(folder / file->name, file->text());
  return kept;
}

}  // namespace sluice::cli
