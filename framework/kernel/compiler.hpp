#pragma once

#include "framework/kernel/source.hpp"

namespace sluice {

/// What only a device's compiler can say about a program. Text that does not build throws an InputError with its
/// messages. `name` stands for the text in the log.
class Compiler {
 public:
  virtual ~Compiler() = default;

  virtual std::vector<Signature> signatures(const ProgramText& program, const std::string& name) = 0;
  /// The values of integer expressions, such as "sizeof(real)", in a function that follows the program.
  virtual std::vector<std::uint32_t> evaluate(const ProgramText& program, const std::vector<std::string>& expressions,
                                              const std::string& name) = 0;
};

}  // namespace sluice
