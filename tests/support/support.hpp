// What the tests share. They run on the device that $SLUICE_DEVICE names, else on "auto".
#pragma once

#include <gtest/gtest.h>

#include <sluice/pipeline.hpp>

namespace sluice::test {

namespace fs = std::filesystem;

/// The checkout and the build. $SLUICE_TEST_SOURCE and $SLUICE_TEST_BUILD move them, for running on another machine.
fs::path source_folder();
fs::path build_folder();
/// $SLUICE_TEST_DATA, the folder that holds buoys/ and images/; empty if it is not there, and the test should skip.
fs::path data_folder();
/// Whether $SLUICE_TEST_SMALL asks for tiny inputs, as on an interpreter or under a sanitizer.
bool small();

/// A new folder that is removed with the object.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }
  fs::path write(const fs::path& name, std::string_view contents) const;
  std::string read(const fs::path& name) const;

 private:
  fs::path path_;
};

std::string read_file(const fs::path& path);
/// One word for the shell.
std::string quote(const std::string& text);

struct Outcome {
  int status;  ///< 128 plus the signal, if one ended it
  std::string out, err;
};
/// Runs a bash command in `folder`, with the built `sluice` on the PATH and $SOURCE and $BUILD set.
Outcome shell(const std::string& command, const fs::path& folder = ".");

const DeviceInfo& device();
/// The memory modes of that device.
std::vector<std::string> modes();

using Ports = std::map<std::string, Array>;
/// Runs one component, given by its keys (`type` or `kernel` among them), on each frame's inputs, and returns each
/// frame's outputs. With no frames it runs a source to its end. The key `loops` goes to the platform.
std::vector<Ports> apply_frames(const Value::Table& keys, const std::vector<Ports>& frames,
                                const std::string& memory = "auto", const RunOptions& options = {});
Ports apply_once(const Value::Table& keys, const Ports& inputs, const std::string& memory = "auto");

/// The message of the E that `action` throws, else "no error".
template <class E = Error, class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const E& error) {
    return error.what();
  }
  return "no error";
}

::testing::AssertionResult contains(const std::string& text, const std::string& part);

}  // namespace sluice::test

#define EXPECT_CONTAINS(text, part) EXPECT_TRUE(::sluice::test::contains(text, part))
