// A planned system as a C++ project.
#pragma once

#include <sluice/pipeline.hpp>

namespace sluice::cli {

/// Where the characters of one part of a program came from.
struct Effort {
  std::string part;
  std::size_t by_hand = 0, from_template = 0, generated = 0, adapters = 0;

  void add(const Effort& other) {
    by_hand += other.by_hand;
    from_template += other.from_template;
    generated += other.generated;
    adapters += other.adapters;
  }
};

struct WrittenProgram {
  std::string name;  ///< Of the executable
  Plan::Device device;
  std::vector<Effort> efforts;
  std::vector<std::string> kept;  ///< The files that stay as their user edited them
};

/// `overlays` are the files that were laid over the system, which count as written by hand.
WrittenProgram write_program(const System& system, const std::vector<std::string>& overlays,
                             const std::filesystem::path& folder);

}  // namespace sluice::cli
