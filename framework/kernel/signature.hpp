#pragma once

#include <array>
#include <string>
#include <vector>

#include "adapters/calls.hpp"

namespace sluice {

/// A kernel's declaration and needs, as its compiler gives them.
struct Signature {
  struct Argument {
    std::string name;
    std::string type;   ///< Less any '*'
    std::string space;  ///< "global", "constant" or "local" for a pointer, "global" for an image, else "private"
    bool is_const = false;
    bool has_star = true;  ///< False for a value, and for a pointer under a typedef
    std::string access{};  ///< For an image: "read_only", "write_only" or "read_write"

    bool is_image() const { return !access.empty(); }
    bool is_sampler() const { return type == "sampler_t"; }
    /// A pointer or an image that a port can fill.
    bool is_memory() const { return space == "global" || space == "constant"; }
    /// Its type as C, such as "global const float*".
    std::string declaration() const;
  };

  std::string name;
  std::vector<Argument> arguments;
  std::array<std::size_t, 3> required_group{};  ///< Zeros unless it has `reqd_work_group_size`
  std::size_t max_group_size = 0;
  std::uint64_t local_bytes = 0;  ///< Of the arrays that it declares itself
  std::string symbol{};           ///< What the driver calls it
};

/// The kernels of a program that was built from source, as text for the cache.
std::string list_signatures(cl_program program, cl_device_id device);
std::vector<Signature> parse_signatures(const std::string& listed);

}  // namespace sluice
