#pragma once

#include "libraries/opencl_c/outline.hpp"

namespace sluice::opencl_c {

/// The code that a kernel may run: its own and that of the functions which it calls, or else the whole program's.
class Reach {
 public:
  Reach(const Outline& outline, const std::string& kernel);

  bool mentions(std::string_view name) const { return std::ranges::count(code_, name) != 0; }
  /// The names that begin so, such as "read_image".
  std::set<std::string> names_from(std::string_view prefix) const;

  /// At a barrier, or in another call that all items of a group have to make.
  bool waits_for_group() const;
  bool asks_size_of_range() const { return mentions("get_global_size") || mentions("get_num_groups"); }
  bool has_loop() const { return mentions("for") || mentions("while") || mentions("goto"); }
  /// It asks for its place in the first dimension, and surely in no other.
  bool is_flat() const;

 private:
  Tokens code_;
};

}  // namespace sluice::opencl_c
