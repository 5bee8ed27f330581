#include "libraries/constraints/diagrams/diagrams.hpp"

#include <functional>

namespace sluice::floats::sv {
namespace {

/// A file that passes these is refused within seconds, and within 1 GiB.
constexpr std::size_t max_attempt_steps = 36'000'000;
constexpr std::size_t max_file_steps = 56'000'000;
constexpr std::size_t last_resort_steps = 4'000'000;
constexpr std::size_t max_forks = 8'000'000;
constexpr std::size_t first_buckets = 64;
/// The bits of a bucket that hold its diagram. The others hold part of its hash, which saves reading most forks.
constexpr Diagram diagram_mask = 0xFFFFFF;
static_assert(2 * max_forks < diagram_mask);

std::size_t mixed(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const std::uint64_t sum = a * 0x9E3779B97F4A7C15 + b * 0xC2B2AE3D27D4EB4F + c * 0x165667B19E3779F9;
  return sum ^ sum >> 32;
}

std::size_t hash_of(const Diagrams::Fork& fork) { return mixed(fork.level, fork.if_zero, fork.if_one); }
Diagram tag_of(const Diagrams::Fork& fork) { return static_cast<Diagram>(hash_of(fork) >> 32) & ~diagram_mask; }

}  // namespace

Effort::Effort() : Effort(max_file_steps) {}

void Effort::begin_attempt() { limit_ = std::min(steps_ + max_attempt_steps, most_steps_ + extra_); }

void Effort::allow_last_resort() { extra_ = last_resort_steps; }

Diagrams::Diagrams(Effort& effort)
    : effort_(effort),
      forks_{{no_level, never, never}, {no_level, always, always}},
      buckets_(first_buckets),
      memos_(first_buckets) {}

/// Where the fork is, or would go.
std::size_t Diagrams::bucket_of(const Fork& fork) const {
  const std::size_t mask = buckets_.size() - 1;
  const Diagram tag = tag_of(fork);
  const auto holds_it = [&](Diagram bucket) {
    return (bucket & ~diagram_mask) == tag && forks_[bucket & diagram_mask] == fork;
  };
  std::size_t place = hash_of(fork) & mask;
  while (buckets_[place] != never && !holds_it(buckets_[place])) place = (place + 1) & mask;
  return place;
}

void Diagrams::grow() {
  if (forks_.size() > max_forks) throw TooLarge{};
  buckets_.assign(2 * buckets_.size(), never);
  for (Diagram diagram = always + 1; diagram < forks_.size(); ++diagram)
    buckets_[bucket_of(forks_[diagram])] = tag_of(forks_[diagram]) | diagram;
  memos_.assign(std::max(buckets_.size() / 4, std::min<std::size_t>(buckets_.size(), 1 << 16)), {});
}

Diagram Diagrams::fork(int level, Diagram if_zero, Diagram if_one) {
  if (if_zero == if_one) return if_zero;
  if (2 * forks_.size() > buckets_.size()) grow();
  const Fork wanted{level, if_zero, if_one};
  Diagram& bucket = buckets_[bucket_of(wanted)];
  if (bucket == never) {
    bucket = tag_of(wanted) | static_cast<Diagram>(forks_.size());
    forks_.push_back(wanted);
  }
  return bucket & diagram_mask;
}

Diagram Diagrams::choose(Diagram test, Diagram then, Diagram otherwise, int depth) {
  if (then == test) then = always;
  if (otherwise == test) otherwise = never;
  if (test == always || then == otherwise) return then;
  if (test == never) return otherwise;
  if (then == always && otherwise == never) return test;
  const std::size_t hash = mixed(test, then, otherwise);
  if (const Memo& memo = memos_[hash & (memos_.size() - 1)];
      memo.test == test && memo.then == then && memo.otherwise == otherwise)
    return memo.result;

  effort_.spend(1);
  if (depth > max_depth) throw TooLarge{};
  const int level = std::min({forks_[test].level, forks_[then].level, forks_[otherwise].level});
  const auto branch = [&](Diagram diagram, Diagram Fork::*side) {
    return forks_[diagram].level == level ? forks_[diagram].*side : diagram;
  };
  const auto side_of = [&](Diagram Fork::*side) {
    return choose(branch(test, side), branch(then, side), branch(otherwise, side), depth + 1);
  };
  const Diagram if_zero = side_of(&Fork::if_zero);
  const Diagram result = fork(level, if_zero, side_of(&Fork::if_one));
  memos_[hash & (memos_.size() - 1)] = {test, then, otherwise, result};
  return result;
}

Diagram Diagrams::differ(Diagram a, Diagram b) {
  if (a == never || b == never) return a == never ? b : a;
  return choose(a, negation(b), b);
}

Diagram Diagrams::all(std::vector<Diagram> diagrams) {
  std::ranges::stable_sort(diagrams, std::greater(), [&](Diagram diagram) { return forks_[diagram].level; });
  Diagram result = always;
  for (const Diagram diagram : diagrams) result = both(result, diagram);
  return result;
}

Diagram Diagrams::project(Diagram diagram, const std::vector<int>& levels) {
  Projections done;
  return project(diagram, levels, done, 0);
}

Diagram Diagrams::project(Diagram diagram, const std::vector<int>& levels, Projections& done, int depth) {
  const Fork top = forks_[diagram];
  if (levels.empty() || top.level > levels.back()) return diagram;
  if (const auto found = done.find(diagram); found != done.end()) return found->second;
  effort_.spend(2);
  if (depth > max_depth) throw TooLarge{};
  const bool is_dropped = std::ranges::binary_search(levels, top.level);
  Diagram result = project(top.if_zero, levels, done, depth + 1);
  if (!is_dropped || result != always) {
    const Diagram if_one = project(top.if_one, levels, done, depth + 1);
    result = is_dropped ? either(result, if_one) : fork(top.level, result, if_one);
  }
  return done[diagram] = result;
}

}  // namespace sluice::floats::sv
