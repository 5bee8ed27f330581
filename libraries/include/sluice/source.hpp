#pragma once

#include <sluice/files.hpp>
#include <string>
#include <utility>

namespace sluice {

/// A piece of OpenCL C. The compiler's messages give its name and lines.
struct Source {
  std::string name, text;

  Source(std::string file_name, std::string code) : name(std::move(file_name)), text(std::move(code)) {}
  Source(const EmbeddedFile& file) : name(file.name), text(file.text) {}
};

}  // namespace sluice
