#include "components/floats/file/constraint_file.hpp"

namespace sluice::floats {

CompiledFile CompiledFile::read(const std::filesystem::path& path, const Reading& reading) {
  return {
      path, reading,
      std::make_shared<const Constraints>(compile_constraints(SourceFile::read(path), path.parent_path(), reading))};
}

ReadingParameters::ReadingParameters(Component* owner, CompiledFile known)
    : ieee_(owner, "ieee", false, "Give the file the standard's meaning, even if release 1 reads it"),
      class_name_(owner, "class", "", "Which of the file's classes to draw"),
      defines_(owner, "defines", {}, "NAME=VALUE, for a parameter, a macro or a member"),
      where_(owner, "where", {}, "More constraints, as in randomize() with"),
      known_(std::move(known)) {}

std::shared_ptr<const Constraints> ReadingParameters::read(const std::filesystem::path& path) const {
  const Reading reading{ieee_, class_name_, defines_, where_};
  const bool is_known = known_.constraints && known_.path == path && known_.reading == reading;
  return is_known ? known_.constraints : CompiledFile::read(path, reading).constraints;
}

}  // namespace sluice::floats
