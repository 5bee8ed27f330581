#pragma once

#include <sluice/error.hpp>
#include <string>

namespace sluice {

/// In a catch block: throws the same kind of error again, as "place: message". Anything foreign becomes an Error.
[[noreturn]] void rethrow_at(const std::string& place);

/// Runs `body`, and puts `place` in front of what it throws.
template <class Body>
decltype(auto) at(const std::string& place, Body body) {
  try {
    return body();
  } catch (...) {
    rethrow_at(place);
  }
}

}  // namespace sluice
