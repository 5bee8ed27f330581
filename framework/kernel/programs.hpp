#pragma once

#include <map>
#include <vector>

#include "adapters/context.hpp"
#include "framework/kernel/signature.hpp"

namespace sluice {

/// Builds each source once for a context, and from the cache on disk unless it leaves includes to the compiler.
/// A source that does not build throws an InputError with the compiler's messages.
class Programs {
 public:
  explicit Programs(const Context& context);

  /// `name` stands for the source in the log.
  cl_program program(const std::string& source, const std::string& name);
  std::vector<Signature> signatures(const std::string& source, const std::string& name);

 private:
  std::string key(std::string_view kind, const std::string& source) const;
  ProgramHandle& compile(const std::string& source, const std::string& name);
  ProgramHandle load(const std::string& binary) const;

  const Context& context_;
  std::string options_;
  std::map<std::string, ProgramHandle> programs_;
  std::map<std::string, ProgramHandle> compiled_;  ///< For their signatures, and not yet asked for as programs
  std::map<std::string, std::string> signatures_;
};

}  // namespace sluice
