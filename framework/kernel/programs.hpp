#pragma once

#include <map>
#include <vector>

#include "adapters/context.hpp"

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

/// Builds each source once for a context, and from the cache on disk unless it leaves includes to the compiler.
/// A source that does not build throws an InputError with the compiler's messages.
class Programs {
 public:
  explicit Programs(const Context& context);

  cl_program program(const std::string& source);
  std::vector<Signature> signatures(const std::string& source);

 private:
  std::string key(std::string_view kind, const std::string& source) const;
  ProgramHandle& compile(const std::string& source);
  ProgramHandle load(const std::string& binary) const;

  const Context& context_;
  std::string options_;
  std::map<std::string, ProgramHandle> programs_;
  std::map<std::string, ProgramHandle> compiled_;  ///< For their signatures, and not yet asked for as programs
  std::map<std::string, std::string> signatures_;
};

}  // namespace sluice
