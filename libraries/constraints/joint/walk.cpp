#include "libraries/constraints/joint/walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace sluice::floats::sv {
namespace {

/// 192 MiB of counts.
constexpr std::size_t max_count_words = 24 << 20;
/// Each sample works out so many words at most.
constexpr std::size_t max_recounted_words = 1 << 16;

using Bit = Layout::Bit;

class WalkBuilder {
 public:
  WalkBuilder(const Diagrams& diagrams, const Layout& layout, const std::vector<int>& variables)
      : diagrams_(diagrams), layout_(layout) {
    for (const int variable : variables) {
      const std::vector<int>& levels = layout.at(variable).of_bits;
      for (int bit = 0; bit < std::ssize(levels); ++bit) own_.push_back({levels[bit], variable, bit});
    }
    std::ranges::sort(own_, {}, &Bit::level);
    for (free_from_ = own_.size(); free_from_ > 0 && own_[free_from_ - 1].variable == own_.back().variable;)
      --free_from_;
    walk_.nodes.resize(2);
  }

  Walk build(Diagram solutions) && {
    walk_.root = node_for(solutions, 0, 0);
    return std::move(walk_);
  }

 private:
  /// `place` of the draw's own bits lie above it.
  unsigned node_for(Diagram diagram, std::size_t place, int depth) {
    if (diagram == Diagrams::never) return DEAD_END;
    if (diagram == Diagrams::always && place == own_.size()) return SOLVED;
    unsigned& number = number_of(diagram, place);
    if (number != DEAD_END) return number;
    diagrams_.effort().spend(3);
    if (depth > Diagrams::max_depth) throw TooLarge{};
    const Diagrams::Fork fork = diagrams_[diagram];
    const bool reads = place == own_.size() || fork.level < own_[place].level;
    const Bit bit = reads ? layout_.bits[fork.level] : own_[place];
    walk_node node{SOLVED, SOLVED, static_cast<unsigned>(bit.variable), static_cast<unsigned short>(bit.bit),
                   static_cast<unsigned short>(reads ? NODE_READS : NODE_DRAWS)};
    if (diagram == Diagrams::always && place >= free_from_) {
      node.kind = NODE_FILLS;
      ++node.bit;
    } else {
      const bool is_tested = fork.level == bit.level;
      node.if_zero = node_for(is_tested ? fork.if_zero : diagram, place + !reads, depth + 1);
      node.if_one = node_for(is_tested ? fork.if_one : diagram, place + !reads, depth + 1);
    }
    const Levels& levels = layout_.at(bit.variable);
    if (reads && levels.is_signed && bit.bit + 1 == std::ssize(levels.of_bits)) std::swap(node.if_zero, node.if_one);
    walk_.recounts |= reads && place > 0;
    walk_.nodes.push_back(node);
    return number = static_cast<unsigned>(walk_.nodes.size()) - 1;
  }

  /// DEAD_END until the node is made. Most nodes test the very bit that is next. Those are kept in pages, which is far
  /// quicker.
  unsigned& number_of(Diagram diagram, std::size_t place) {
    if (place < own_.size() && diagrams_[diagram].level == own_[place].level)
      return by_diagram_.try_emplace(diagram / page_size).first->second[diagram % page_size];
    return numbers_[std::uint64_t{diagram} << 32 | place];
  }

  const Diagrams& diagrams_;
  const Layout& layout_;
  std::vector<Bit> own_;
  std::size_t free_from_ = 0;  ///< From here on the own bits are the lowest of one variable
  static constexpr Diagram page_size = 256;
  std::unordered_map<Diagram, std::array<unsigned, page_size>> by_diagram_;
  std::unordered_map<std::uint64_t, unsigned> numbers_;
  Walk walk_;
};

using Count = std::span<std::uint64_t>;

/// With so many limbs. False if that is too few.
bool count_solutions(Walk& walk) {
  if (walk.nodes.size() * walk.limbs > (walk.recounts ? max_recounted_words : max_count_words)) throw TooLarge{};
  walk.counts.assign(walk.nodes.size() * walk.limbs, 0);
  const auto count_of = [&](std::size_t node) { return Count(walk.counts).subspan(node * walk.limbs, walk.limbs); };
  count_of(SOLVED)[0] = 1;
  for (std::size_t number = SOLVED + 1; number < walk.nodes.size(); ++number) {
    const walk_node& node = walk.nodes[number];
    const Count total = count_of(number), zero = count_of(node.if_zero), one = count_of(node.if_one);
    if (node.kind == NODE_FILLS) {
      if (node.bit / 64U >= walk.limbs) return false;
      total[node.bit / 64] = std::uint64_t{1} << node.bit % 64;
    } else if (node.kind == NODE_READS) {
      std::ranges::copy(std::lexicographical_compare(zero.rbegin(), zero.rend(), one.rbegin(), one.rend()) ? one : zero,
                        total.begin());
    } else {
      Bits carry = 0;
      for (std::size_t limb = 0; limb < walk.limbs; ++limb, carry >>= 64)
        total[limb] = static_cast<std::uint64_t>(carry += Bits{zero[limb]} + one[limb]);
      if (carry != 0) return false;
    }
  }
  return true;
}

/// The solutions under each node in which a variable has that code. With no variable, all of them.
std::vector<long double> counts_with(const Walk& walk, int variable, std::uint64_t code) {
  std::vector<long double> counts(walk.nodes.size());
  counts[SOLVED] = 1;
  for (std::size_t number = SOLVED + 1; number < counts.size(); ++number) {
    const walk_node& node = walk.nodes[number];
    const bool is_pinned = static_cast<int>(node.cell) == variable;
    if (node.kind == NODE_FILLS) {
      counts[number] = is_pinned ? 1 : std::ldexp(1.0L, node.bit);
    } else if (node.kind == NODE_DRAWS) {
      counts[number] = is_pinned ? counts[(code >> node.bit & 1) != 0 ? node.if_one : node.if_zero]
                                 : counts[node.if_zero] + counts[node.if_one];
    }
  }
  return counts;
}

}  // namespace

Walk walk_of(const Diagrams& diagrams, const Layout& layout, Diagram solutions, const std::vector<int>& variables) {
  Walk walk = WalkBuilder(diagrams, layout, variables).build(solutions);
  while (!count_solutions(walk)) walk.limbs += 1 + walk.limbs / 4;
  return walk;
}

long double greatest_share(const Walk& walk, int variable, std::uint64_t code) {
  const std::vector<long double> all = counts_with(walk, -1, 0), some = counts_with(walk, variable, code);
  long double greatest = 0;
  const auto enter_at = [&](unsigned node) {
    if (all[node] > 0) greatest = std::max(greatest, some[node] / all[node]);
  };
  enter_at(walk.root);
  for (const walk_node& node : walk.nodes) {
    if (node.kind != NODE_READS) continue;
    enter_at(node.if_zero);
    enter_at(node.if_one);
  }
  return greatest;
}

}  // namespace sluice::floats::sv
