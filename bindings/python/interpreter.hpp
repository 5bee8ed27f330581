// Python's lock, and its exceptions.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace sluice::python {

namespace nb = nanobind;

/// Runs `body` while other Python threads run.
void without_gil(const std::function<void()>& body);
/// Runs `body` in Python, from any thread that does not hold the GIL.
void with_gil(const std::function<void()>& body);

/// Bytes that are no UTF-8 are replaced.
nb::str text_of(const std::string& bytes);

/// Makes Sluice's exceptions those of the package.
void translate_errors();

/// Takes warnings from any thread, and keeps them for a thread of the caller's, where Python's filters apply.
class WarningQueue {
 public:
  std::function<void(const std::string&)> handler();
  /// With the GIL. Throws if a filter makes one an error, and keeps the rest.
  void issue();

 private:
  std::mutex mutex_;
  std::vector<std::string> waiting_;
};

/// What a long call does now and then, without the GIL: it issues warnings, and throws on Ctrl-C.
void attend_to_python(WarningQueue& warnings);

}  // namespace sluice::python
