#include "libraries/support/scratch_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <sluice/error.hpp>

namespace sluice {

ScratchFolder::ScratchFolder() {
  try {
    std::string name = std::filesystem::temp_directory_path() / "sluice-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    path_ = name;
  } catch (const std::system_error& error) {
    throw Error(error.what());
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sluice
