#include "libraries/constraints/joint/stages.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <limits>
#include <set>

#include "libraries/constraints/joint/neighbours.hpp"
#include "libraries/constraints/reader/diagnostics.hpp"

namespace sluice::floats::sv {
namespace {

constexpr int unplaced = -1;
constexpr int max_order_depth = 2000;

class Stager {
 public:
  Stager(const Problem& problem, const Terms& terms)
      : problem_(problem),
        neighbours_(problem, terms),
        stages_(problem.variables.size(), unplaced),
        is_open_(stages_.size()),
        orderings_(stages_.size()),
        dists_(stages_.size()) {
    for (const Ordering& ordering : problem.orderings)
      for (const int variable : ordering.later) orderings_[variable].push_back(&ordering);
    for (const Dist& dist : problem.dists)
      for (const int variable : dist.subject) dists_[variable].push_back(&dist);
    // The first gives the shares, so a `soft` one yields to a hard or a later one.
    const auto priority = [](const Dist* dist) {
      return dist->soft_rank < 0 ? std::numeric_limits<int>::max() : dist->soft_rank;
    };
    for (std::vector<const Dist*>& own : dists_) std::ranges::stable_sort(own, std::greater(), priority);
  }

  /// `randc`; then `dist` and `solve`, so that a size does not override them; then sizes; then what waits for those.
  std::vector<int> stages() {
    std::vector<int> sizes;
    for (int variable = 0; variable < std::ssize(stages_); ++variable) {
      if (problem_.variables[variable].cycles && problem_.variables[variable].size < 0) stages_[variable] = next_++;
      if (problem_.variables[variable].role == Variable::Role::size) sizes.push_back(variable);
    }
    for (const Dist& dist : problem_.dists)
      if (!waits_for_size(dist)) place_with_rivals(dist);
    for (const Ordering& ordering : problem_.orderings) follow(ordering);
    place(sizes);
    for (int variable = 0; variable < std::ssize(stages_); ++variable)
      if (problem_.variables[variable].cycles) place({variable});
    for (const Dist& dist : problem_.dists) place_with_rivals(dist);
    std::ranges::replace(stages_, unplaced, next_);
    return stages_;
  }

 private:
  bool waits_for_size(const Dist& dist) const {
    const auto is_size = [&](int variable) { return problem_.variables[variable].role == Variable::Role::size; };
    return std::ranges::any_of(dist.earlier, is_size);
  }

  void follow(const Ordering& ordering) {
    const bool is_new = followed_.insert(&ordering).second;
    const auto is_circular = [&](int variable) {
      return is_open_[variable] || (is_new && std::ranges::count(ordering.later, variable) != 0);
    };
    const auto circular = std::ranges::find_if(ordering.earlier, is_circular);
    if (ordering.is_written && inferred_ == 0 && circular != ordering.earlier.end()) {
      throw Mistake(ordering.span, fmt::format("this order is circular: `{}` would come before itself",
                                               problem_.variables[*circular].name));
    }
    if (!is_new) return;
    inferred_ += !ordering.is_written;
    place(ordering.earlier);
    inferred_ -= !ordering.is_written;
  }

  /// Those that have no place yet make a stage, after all that they wait for.
  void place(std::vector<int> variables) {
    const auto is_taken = [&](int variable) { return stages_[variable] != unplaced || is_open_[variable]; };
    std::erase_if(variables, is_taken);
    if (variables.empty()) return;
    if (++depth_ > max_order_depth) throw TooLarge{};
    for (const int variable : variables) {
      if (is_taken(variable)) continue;
      is_open_[variable] = true;
      place_what_comes_before(variable);
      is_open_[variable] = false;
      if (problem_.variables[variable].cycles) make_stage({variable});
      // Its weights say more than an even share with the others would.
      if (!dists_[variable].empty()) make_stage(dists_[variable][0]->subject);
    }
    make_stage(variables);
    --depth_;
  }

  void place_what_comes_before(int variable) {
    for (const Ordering* ordering : orderings_[variable]) follow(*ordering);
    ++inferred_;
    if (const int size = problem_.variables[variable].size; size >= 0) place({size});
    for (const Dist* dist : dists_[variable]) place_roll(*dist);
    --inferred_;
  }

  void place_roll(const Dist& dist) {
    place(dist.earlier);
    make_stage({dist.roll});
  }

  /// The variables with no `dist` of their own that have to be drawn before this one, and have no place yet.
  std::set<int> evenly_drawn_for(const Dist& dist) const {
    std::set<int> seen, even;
    std::vector<int> waiting = dist.earlier;
    const auto wait_for = [&](const std::vector<int>& more) {
      waiting.insert(waiting.end(), more.begin(), more.end());
    };
    wait_for(dist.subject);
    while (!waiting.empty()) {
      const int variable = waiting.back();
      waiting.pop_back();
      if (stages_[variable] != unplaced || !seen.insert(variable).second) continue;
      if (dists_[variable].empty()) even.insert(variable);
      for (const Ordering* ordering : orderings_[variable])
        if (!followed_.contains(ordering)) wait_for(ordering->earlier);
      for (const Dist* own : dists_[variable]) wait_for(own->earlier);
    }
    return even;
  }

  /// An even draw of what a `dist` waits for could settle a later `dist`, whatever its weights. That one goes first.
  void place_with_rivals(const Dist& dist) {
    if (stages_[dist.roll] != unplaced || !begun_.insert(&dist).second) return;
    if (++depth_ > max_order_depth) throw TooLarge{};
    const std::set<int> even = evenly_drawn_for(dist);
    const auto is_unplaced = [&](int variable) { return stages_[variable] == unplaced; };
    for (const Dist* rival : neighbours_.dists_linked_with(even, dist, is_unplaced)) {
      const auto is_shared = [&](int variable) { return even.contains(variable); };
      if (!waits_for_size(*rival) && std::ranges::none_of(evenly_drawn_for(*rival), is_shared))
        place_with_rivals(*rival);
    }
    place_dist(dist);
    --depth_;
  }

  void place_dist(const Dist& dist) {
    place(dist.subject);
    place_roll(dist);
  }

  void make_stage(const std::vector<int>& variables) {
    bool is_used = false;
    for (const int variable : variables) {
      if (stages_[variable] != unplaced || is_open_[variable]) continue;
      stages_[variable] = next_;
      is_used = true;
    }
    next_ += is_used;
  }

  const Problem& problem_;
  const Neighbours neighbours_;
  std::vector<int> stages_;
  std::vector<bool> is_open_;  ///< What it waits for is being placed
  std::vector<std::vector<const Ordering*>> orderings_;
  std::vector<std::vector<const Dist*>> dists_;
  std::set<const Ordering*> followed_;
  std::set<const Dist*> begun_;
  int next_ = 0, depth_ = 0;
  int inferred_ = 0;  ///< How many steps of the present chain the user did not write. Such a circle is only cut
};

}  // namespace

std::vector<int> stages_of(const Problem& problem, const Terms& terms) { return Stager(problem, terms).stages(); }

}  // namespace sluice::floats::sv
