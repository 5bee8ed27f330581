#pragma once

#include <map>

#include "framework/kernel_file/declared_types.hpp"
#include "framework/system/sizes.hpp"

namespace sluice {

/// Turns values of a system file into the bytes of a kernel's type: a number or an expression, a list for a vector or
/// an array, and a table for a struct.
class ValueLayout {
 public:
  /// For a struct, the compiler is asked where the fields of `sample` lie. Throws InputError unless those are all.
  ValueLayout(DeclaredType type, const Value& sample, const TypeProbe& probe);

  /// An expression that the sizes cannot tell yet gives zeros. Throws InputError.
  std::vector<std::byte> encode(const Value& value, const Sizes& sizes) const;

 private:
  struct Field {
    std::size_t offset;
    DeclaredType type;
  };

  void find_fields(const Value& sample, const TypeProbe& probe);
  void require_every_field(const TypeProbe& probe) const;

  DeclaredType type_;
  std::map<std::string, Field> fields_;  ///< By their paths, such as ".centre.x" or ".weights[2]"
};

}  // namespace sluice
