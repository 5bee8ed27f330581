// Reduced, ordered binary decision diagrams. Nodes are never freed: each set of linked variables has its own store.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "libraries/constraints/terms/terms.hpp"

namespace sluice::floats::sv {

/// A function of the bits, by its top node.
using Diagram = std::uint32_t;

/// Counts the work on all the diagrams of one file, and throws TooLarge past a limit.
class Effort {
 public:
  Effort();
  /// With a lower limit than a file's.
  explicit Effort(std::size_t most_steps) : most_steps_(most_steps) {}

  /// Begins an attempt, which has a limit of its own.
  void begin_attempt();
  /// Gives a file that has passed its limit a little more, for a way that needs only small diagrams.
  void allow_last_resort();
  void spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ > limit_) throw TooLarge{};
  }

 private:
  std::size_t most_steps_;
  std::size_t steps_ = 0, limit_ = 0, extra_ = 0;
};

class Diagrams {
 public:
  static constexpr Diagram never = 0;
  static constexpr Diagram always = 1;
  static constexpr int no_level = std::numeric_limits<int>::max();
  /// How many bits one path may test. Recursion goes this deep.
  static constexpr int max_depth = 16384;

  struct Fork {
    int level;
    Diagram if_zero, if_one;

    bool operator==(const Fork&) const = default;
  };

  explicit Diagrams(Effort& effort);

  /// By value, since the store moves as it grows.
  Fork operator[](Diagram diagram) const { return forks_[diagram]; }
  Effort& effort() const { return effort_; }

  /// Both branches must test only later levels.
  Diagram fork(int level, Diagram if_zero, Diagram if_one);
  Diagram bit(int level) { return fork(level, never, always); }
  Diagram choose(Diagram test, Diagram then, Diagram otherwise) { return choose(test, then, otherwise, 0); }
  Diagram negation(Diagram a) { return choose(a, never, always); }
  Diagram both(Diagram a, Diagram b) { return choose(std::min(a, b), std::max(a, b), never); }
  Diagram either(Diagram a, Diagram b) { return choose(std::min(a, b), always, std::max(a, b)); }
  Diagram differ(Diagram a, Diagram b);
  /// From the lowest up, which keeps each step small.
  Diagram all(std::vector<Diagram> diagrams);
  /// Holds where some values of these levels, which ascend, make `diagram` hold.
  Diagram project(Diagram diagram, const std::vector<int>& levels);

 private:
  struct Memo {
    Diagram test = never, then = never, otherwise = never, result = never;
  };
  using Projections = std::unordered_map<Diagram, Diagram>;

  Diagram choose(Diagram test, Diagram then, Diagram otherwise, int depth);
  Diagram project(Diagram diagram, const std::vector<int>& levels, Projections& done, int depth);
  std::size_t bucket_of(const Fork& fork) const;
  void grow();

  Effort& effort_;
  std::vector<Fork> forks_;
  std::vector<Diagram> buckets_;  ///< Open addressing, with `never` for a free place
  std::vector<Memo> memos_;       ///< A later result takes an earlier one's place
};

}  // namespace sluice::floats::sv
