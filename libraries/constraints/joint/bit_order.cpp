#include "libraries/constraints/joint/bit_order.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <unordered_set>

#include "libraries/constraints/diagrams/products.hpp"

namespace sluice::floats::sv {
namespace {

/// A variable of so many bits is never woven, and stands before wider ones.
constexpr int switch_bits = 4;
/// Nor is one of so many that picks an element, counts a shift, or is drawn in an earlier stage.
constexpr int control_bits = 8;

/// The variables of one comparison, each with the place in it of its lowest bit.
using Meeting = std::map<int, int>;

class BitOrder {
 public:
  BitOrder(const Arrangement& arrangement, const std::vector<int>& variables, Weave weave, const Terms& terms)
      : arrangement_(arrangement), weave_(weave), terms_(terms) {
    for (const int variable : variables) {
      last_stage_ = std::max(last_stage_, arrangement.stages[variable]);
      clusters_[variable] = {{variable, 0}};
      cluster_of_[variable] = variable;
    }
  }

  Layout lay_out(const std::vector<const Clause*>& clauses) {
    find_meetings(clauses);
    for (Meeting& meeting : meetings_) {
      std::erase_if(meeting, [&](const auto& entry) { return !may_be_woven(entry.first); });
      for (const auto& [variable, place] : meeting)
        join(meeting.begin()->first, variable, place - meeting.begin()->second);
    }
    std::vector<Meeting> runs = woven_runs();
    std::ranges::sort(runs, {}, [&](const Meeting& run) { return rank_of(run); });
    Layout layout;
    for (const Meeting& run : runs) {
      std::vector<std::tuple<int, Rank, int, int>> bits;
      for (const auto& [variable, place] : run) {
        layout.levels[variable] = {std::vector<int>(bits_of(variable)), arrangement_.extents[variable].is_signed};
        for (int bit = 0; bit < bits_of(variable); ++bit)
          bits.emplace_back(-(place + bit), rank_of(variable), variable, bit);
      }
      std::ranges::sort(bits);
      for (const auto& [weight, rank, variable, bit] : bits) {
        const int level = static_cast<int>(layout.bits.size());
        layout.levels[variable].of_bits[bit] = level;
        layout.bits.push_back({level, variable, bit});
      }
    }
    return layout;
  }

 private:
  using Rank = std::tuple<int, int, bool, int>;

  int bits_of(int variable) const { return arrangement_.extents[variable].bits; }

  /// By stage; then scalars, and the elements of all arrays by their index; then narrow ones; then as declared.
  Rank rank_of(int variable) const {
    const bool is_wide = bits_of(variable) > switch_bits && !controls_.contains(variable);
    return {arrangement_.stages[variable], arrangement_.variables[variable].position, is_wide, variable};
  }

  Rank rank_of(const Meeting& run) const {
    Rank last = rank_of(run.begin()->first);
    for (const auto& entry : run) last = std::max(last, rank_of(entry.first));
    return last;
  }

  bool may_be_woven(int variable) const {
    if (weave_ == Weave::apart || controls_.contains(variable)) return false;
    const bool is_earlier = arrangement_.stages[variable] < last_stage_ && bits_of(variable) <= control_bits;
    return weave_ == Weave::together || (bits_of(variable) > switch_bits && !is_earlier);
  }

  void find_meetings(const std::vector<const Clause*>& clauses) {
    std::unordered_set<Term> seen;
    for (const Clause* clause : clauses) {
      for (const Term way : clause->is_padding ? std::vector<Term>() : clause->ways) {
        for (const Term part : terms_.parts(way)) {
          const Node& node = terms_[part];
          const bool is_bit_of_word = node.op == Op::slice && node.width == 1;
          if (!seen.insert(part).second || (!is_comparison(node.op) && !is_bit_of_word)) continue;
          for (const Term tried : products_in(terms_, part).tried) controls_.insert(*terms_.variable_number(tried));
          meetings_.push_back(meeting_in(node));
        }
      }
    }
  }

  Meeting meeting_in(const Node& comparison) {
    Meeting meeting;
    std::unordered_set<Term> seen;
    std::vector<std::pair<Term, int>> waiting;
    waiting.reserve(comparison.operands.size());
    for (const Term operand : comparison.operands) waiting.emplace_back(operand, 0);
    while (!waiting.empty()) {
      const auto [term, place] = waiting.back();
      waiting.pop_back();
      const Node& node = terms_[term];
      if (!seen.insert(term).second || is_comparison(node.op)) continue;
      terms_.spend(1);
      if (node.op == Op::variable) meeting.emplace(static_cast<int>(node.value), place);
      const bool shifts = node.op == Op::shift_left || node.op == Op::shift_right || node.op == Op::signed_shift_right;
      for (std::size_t i = 0; i < node.operands.size(); ++i) {
        if ((node.op == Op::select && i == 0) || (shifts && i == 1)) {
          for (const int variable : terms_.support(node.operands[i]))
            if (bits_of(variable) <= control_bits) controls_.insert(variable);
          continue;
        }
        const int raised = node.op == Op::concat && i == 0 ? terms_.width(node.operands[1]) : 0;
        waiting.emplace_back(node.operands[i],
                             place + raised - (node.op == Op::slice ? static_cast<int>(node.value) : 0));
      }
    }
    return meeting;
  }

  /// Puts the lowest bit of `other` so far above that of `one`, unless they are in one cluster already.
  void join(int one, int other, int distance) {
    if (cluster_of_[one] == cluster_of_[other]) return;
    if (clusters_[cluster_of_[one]].size() < clusters_[cluster_of_[other]].size()) return join(other, one, -distance);
    Meeting& kept = clusters_[cluster_of_[one]];
    const Meeting moved = std::move(clusters_.extract(cluster_of_[other]).mapped());
    const int shift = kept.at(one) + distance - moved.at(other);
    for (const auto& [variable, place] : moved) {
      kept[variable] = place + shift;
      cluster_of_[variable] = cluster_of_[one];
    }
  }

  /// Woven, a cut through the diagram has to tell how the comparisons of each set of variables stand. Apart, it has to
  /// tell one variable's value.
  std::vector<Meeting> woven_runs() {
    std::map<std::vector<int>, unsigned> comparisons;
    for (const Meeting& meeting : meetings_) {
      std::vector<int> variables;
      for (const auto& entry : meeting) variables.push_back(entry.first);
      if (!variables.empty()) ++comparisons[variables];
    }
    std::map<int, int> woven_bits;
    for (const auto& [variables, count] : comparisons)
      woven_bits[cluster_of_[variables[0]]] += static_cast<int>(std::bit_width(count));
    std::vector<Meeting> runs;
    for (const auto& [leader, cluster] : clusters_) {
      int apart_bits = 0;
      for (const auto& entry : cluster) apart_bits = std::max(apart_bits, bits_of(entry.first));
      if (weave_ == Weave::together || woven_bits[leader] < apart_bits) {
        runs.push_back(cluster);
      } else {
        for (const auto& entry : cluster) runs.push_back({entry});
      }
    }
    return runs;
  }

  const Arrangement& arrangement_;
  Weave weave_;
  const Terms& terms_;
  int last_stage_ = 0;
  std::set<int> controls_;
  std::vector<Meeting> meetings_;
  std::map<int, Meeting> clusters_;
  std::map<int, int> cluster_of_;
};

}  // namespace

Layout lay_out_bits(const Arrangement& arrangement, const std::vector<int>& variables,
                    const std::vector<const Clause*>& clauses, Weave weave, const Terms& terms) {
  return BitOrder(arrangement, variables, weave, terms).lay_out(clauses);
}

}  // namespace sluice::floats::sv
