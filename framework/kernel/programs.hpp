#pragma once

#include <functional>
#include <map>
#include <vector>

#include "adapters/context.hpp"
#include "framework/kernel/compiler.hpp"

namespace sluice {

/// Builds each text once for a context, and from the cache on disk unless it leaves includes to the compiler.
class Programs : public Compiler {
 public:
  explicit Programs(const Context& context) : context_(context) {}

  cl_program program(const ProgramText& source, const std::string& name);
  std::vector<Signature> signatures(const ProgramText& source, const std::string& name) override;
  std::vector<std::uint32_t> evaluate(const ProgramText& source, const std::vector<std::string>& expressions,
                                      const std::string& name) override;

 private:
  std::string options_for(const ProgramText& source) const;
  std::string key(std::string_view kind, const ProgramText& source) const;
  ProgramHandle& compile(const ProgramText& source, const std::string& name);
  ProgramHandle load(const std::string& binary, const ProgramText& source) const;
  bool is_worth_caching(cl_program program, const ProgramText& source) const;
  /// What `ask` gives for the compiled source, or gave before.
  const std::string& answer(std::string_view kind, const ProgramText& source, const std::string& name,
                            const std::function<std::string(cl_program)>& ask);

  const Context& context_;
  std::map<ProgramText, ProgramHandle> programs_;
  std::map<ProgramText, ProgramHandle> compiled_;  ///< For an answer, and not yet asked for as programs
  std::map<std::string, std::string> answers_;     ///< By their key in the cache
};

}  // namespace sluice
