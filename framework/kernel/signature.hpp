#pragma once

#include <string>
#include <vector>

namespace sluice {

/// A kernel's declaration, as its compiler read it.
struct Signature {
  struct Argument {
    std::string name;
    std::string type;   ///< Less any '*'
    std::string space;  ///< "global", "constant" or "local" for a pointer, else "private"
    bool is_const = false;
  };
  std::string name;
  std::vector<Argument> arguments;
};

}  // namespace sluice
