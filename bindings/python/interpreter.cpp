#include "interpreter.hpp"

#include <unistd.h>

#include <exception>
#include <sluice/error.hpp>

namespace sluice::python {
namespace {

/// An interpreter that is ending unwinds any daemon thread that asks for the GIL, which C++ frames do not survive.
/// Such a thread sleeps here until the process ends, as it does by itself from Python 3.14 on.
void take_gil(const std::function<void()>& take) {
  try {
    take();
  } catch (...) {
    while (true) ::pause();
  }
}

void raise(const char* type, const Error& error) {
  PyErr_SetObject(nb::module_::import_("sluice._errors").attr(type).ptr(), text_of(error.what()).ptr());
}

std::exception_ptr failure_of(const std::function<void()>& body) {
  try {
    body();
  } catch (const std::exception&) {
    return std::current_exception();
  }
  return {};
}

}  // namespace

void without_gil(const std::function<void()>& body) {
  PyThreadState* const thread = PyEval_SaveThread();
  const std::exception_ptr failure = failure_of(body);
  take_gil([thread] { PyEval_RestoreThread(thread); });
  if (failure) std::rethrow_exception(failure);
}

void with_gil(const std::function<void()>& body) {
  PyGILState_STATE before{};
  take_gil([&before] { before = PyGILState_Ensure(); });
  std::exception_ptr failure;
  take_gil([&] { failure = failure_of(body); });  // Python code lets go of the GIL, and takes it again
  PyGILState_Release(before);
  if (failure) std::rethrow_exception(failure);
}

nb::str text_of(const std::string& bytes) {
  PyObject* const text = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace");
  if (text == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(text);
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& failure, void* /*payload*/) {
    try {
      std::rethrow_exception(failure);
    } catch (const InputError& error) {
      raise("InputError", error);
    } catch (const CheckFailure& error) {
      raise("CheckFailure", error);
    } catch (const Error& error) {
      raise("Error", error);
    }
  });
}

std::function<void(const std::string&)> WarningQueue::handler() {
  return [this](const std::string& message) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(message);
  };
}

void WarningQueue::issue() {
  while (true) {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) return;
    const std::string message = std::move(waiting_.front());
    waiting_.erase(waiting_.begin());
    lock.unlock();
    nb::module_::import_("sluice._errors").attr("warn")(text_of(message));
  }
}

void attend_to_python(WarningQueue& warnings) {
  with_gil([&warnings] {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    warnings.issue();
  });
}

}  // namespace sluice::python
