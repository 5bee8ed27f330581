// A component's function as data, from which a loop can be written.
#pragma once

#include <set>
#include <sluice/function.hpp>

#include "framework/graph/work.hpp"

namespace sluice {

/// A value as a port holds it: unsigned words of one size, which a loop moves without knowing their meaning.
struct Words {
  std::size_t bytes = 1;  ///< Of one
  std::size_t count = 1;

  bool operator==(const Words&) const = default;
};

struct FunctionCode {
  struct Type {
    std::string spelling{};
    Words words{};
    std::vector<std::uint64_t> masks{};  ///< If it has padding: by word, the bits that are none
  };
  struct Argument {
    enum class Kind {
      pixel,     ///< Of the input `index`
      previous,  ///< The result of the stage before
      table,     ///< A pointer to all of the input `index`
      parameter,
      x,
      y,
      width,
      height,
      count,
      frame_index,
      first_index,
      table_width,
      table_height,
      table_count
    };

    std::string name;
    Kind kind = Kind::pixel;
    Type type{};
    std::size_t index = 0;          ///< Among the node's inputs, or its parameters
    std::optional<Sides> radius{};  ///< If it takes a neighbourhood, as an array of rows
    std::string space{};            ///< Of a table
  };
  struct Stage {
    std::string entry;
    Type result{};
    std::vector<Argument> arguments{};
  };

  std::vector<Source> sources{};
  std::string options{};
  std::set<std::string> names{}, macros{};  ///< Those that the sources declare
  std::vector<Stage> stages{};              ///< The last gives the output
  Border border = Border::clamp;

  /// Those of all stages.
  std::vector<Argument> arguments() const;
};

/// How the loop around functions is shaped.
enum class Loops {
  rows,   ///< A work-item runs along rows, in vectors, and keeps the lines that neighbourhoods need
  pixels  ///< Work-items lie side by side, and compute a neighbour again
};

}  // namespace sluice
