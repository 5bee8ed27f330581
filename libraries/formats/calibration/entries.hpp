// The one place that knows the YAML and XML libraries.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace sluice::calibration {

struct Entry {
  std::vector<std::string> words;  ///< A single value, or a matrix's row after row
  std::size_t line;
};

/// The top-level keys of YAML, JSON, or OpenCV's XML. Throws an InputError that begins with `file` and the line.
std::multimap<std::string, Entry> read_entries(const std::string& text, const std::string& file);

}  // namespace sluice::calibration
