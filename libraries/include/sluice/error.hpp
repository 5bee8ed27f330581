#pragma once

#include <sluice/export.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// The run failed. The `sluice` command exits with 1.
class SLUICE_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A system, a flag or an input file was refused. Exit status 2.
class SLUICE_API InputError : public Error {
 public:
  using Error::Error;
};

/// The run was whole, and a check found differences. Exit status 3.
class SLUICE_API CheckFailure : public Error {
 public:
  using Error::Error;
};

/// The end of a message about an unknown name: "; did you mean 'x'?", else "; the choices are a, b", else nothing.
SLUICE_API std::string did_you_mean(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace sluice
