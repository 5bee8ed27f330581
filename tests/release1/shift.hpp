#pragma once

#include <cstdlib>

/// What the environment variable named like one of the solver's constants adds to it.
inline long shift_of(const char* constant) {
  const char* shift = std::getenv(constant);
  return shift != nullptr ? std::strtol(shift, nullptr, 10) : 0;
}
