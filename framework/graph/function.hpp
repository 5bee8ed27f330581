// A component's function as data, from which a loop can be written.
#pragma once

#include <map>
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

/// The pixel itself too.
inline std::size_t neighbours_within(const std::optional<Sides>& radius) {
  return radius ? (2 * (*radius)[0] + 1) * (2 * (*radius)[1] + 1) : 1;
}

/// What a C++ component has defined for its functions.
struct FunctionTerms {
  std::string text{};  ///< As OpenCL C
  std::map<std::string, std::int64_t> constants{};
  std::map<std::string, ElementType> types{};
  std::vector<std::string> tables{};
};

struct FunctionCode {
  struct Type {
    std::string spelling{};
    Words words{};
    std::vector<std::uint64_t> masks{};  ///< If it has padding: by word, the bits that are none
  };
  struct Argument {
    enum class Kind {
      pixel,      ///< Of the input `index`
      previous,   ///< The result of the stage before
      table,      ///< A pointer to all of the input `index`
      own_table,  ///< A pointer to the component's table `index`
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
    std::optional<std::size_t> output = 0;  ///< The one that takes its result; nothing if the next stage does
  };

  std::vector<Source> sources{};
  std::string options{};
  std::set<std::string> names{}, macros{};  ///< Those that the sources declare
  std::vector<Stage> stages{};
  Border border = Border::clamp;

  /// Those of all stages.
  std::vector<Argument> arguments() const;
  const Type& result_for(std::size_t output) const;
};

/// How the loop around functions is shaped.
enum class Loops {
  rows,   ///< A work-item runs along rows, in vectors, and keeps the lines that neighbourhoods need
  pixels  ///< Work-items lie side by side, and compute a neighbour again
};

}  // namespace sluice
