// What the types in a signature stand for. Typedefs and structs are put to the compiler.
#pragma once

#include <functional>
#include <set>
#include <sluice/types.hpp>

#include "framework/kernel/compiler.hpp"

namespace sluice {

/// Of a value, or of what a pointer points at. An image's, a sampler's and a `local` pointer's is empty.
struct DeclaredType {
  std::optional<ElementType> numbers{};  ///< Nothing for a struct, and for `void`
  bool is_3_vector = false;
  std::size_t bytes = 0;
  std::string spelling{};  ///< As C
};

/// Asks about types, as they are after a program.
class TypeProbe {
 public:
  /// The compiler is asked for only if there is a question.
  TypeProbe(ProgramText program, std::function<Compiler&()> compiler);
  TypeProbe(ProgramText program, Compiler& compiler);

  /// Each spelling is a type, or `__typeof__` something.
  std::vector<DeclaredType> types(const std::vector<std::string>& spellings) const;
  /// With `declarations` before them.
  std::vector<std::uint32_t> evaluate(const std::string& declarations,
                                      const std::vector<std::string>& expressions) const;

 private:
  ProgramText program_;
  std::function<Compiler&()> compiler_;
};

/// For OpenCL's own names, and Sluice's such as `rgb8`.
std::optional<DeclaredType> type_by_name(const std::string& name);

/// By argument. A name such as `rgb8` or `f16` has Sluice's meaning, unless it is one of `own_names`.
std::vector<DeclaredType> declared_types(const Signature& kernel, const std::set<std::string>& own_names,
                                         const TypeProbe& probe);

}  // namespace sluice
