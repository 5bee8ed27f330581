// The parameters with which a component names a constraint file and says how to read it.
#pragma once

#include <sluice/parameter.hpp>

#include "libraries/constraints/meaning/constraints.hpp"

namespace sluice::floats {

/// A file that has been compiled already, so that the components of one run need not each do so.
struct CompiledFile {
  std::filesystem::path path{};
  Reading reading{};
  std::shared_ptr<const Constraints> constraints{};

  static CompiledFile read(const std::filesystem::path& path, const Reading& reading);
};

class ReadingParameters {
 public:
  ReadingParameters(Component* owner, CompiledFile known);

  std::shared_ptr<const Constraints> read(const std::filesystem::path& path) const;

 private:
  Parameter<bool> ieee_;
  Parameter<std::string> class_name_;
  Parameter<std::vector<std::string>> defines_, where_;
  CompiledFile known_;
};

}  // namespace sluice::floats
