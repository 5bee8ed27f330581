#include "libraries/constraints/diagrams/sums.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {
namespace {

/// Weights, and sums of them, then stay well within 128 bits.
constexpr int max_sum_bits = 100;
constexpr int max_factor_bits = 120;
constexpr int max_term_depth = 1000;
constexpr std::size_t max_partial_sums = 1'600'000;

Integer two_to(int bits) { return Integer{1} << bits; }
Integer modulo(Integer value, Integer modulus) { return (value % modulus + modulus) % modulus; }
/// The one nearest to zero.
Integer centred(Integer value, Integer modulus) { return modulo(value + modulus / 2, modulus) - modulus / 2; }
int length_of(Integer value) { return numbers::bit_length(static_cast<Bits>(value < 0 ? -value : value)); }

}  // namespace

std::vector<int> Layout::levels_of(const std::vector<int>& variables) const {
  std::vector<int> all;
  for (const int variable : variables) all.insert(all.end(), at(variable).of_bits.begin(), at(variable).of_bits.end());
  std::ranges::sort(all);
  return all;
}

void Sums::Sum::add(const Sum& other, Integer factor) {
  constant += other.constant * factor;
  for (const auto& [level, weight] : other.weights) weights[level] += weight * factor;
}

Integer Sums::Sum::least() const {
  Integer total = constant;
  for (const auto& entry : weights) total += std::min<Integer>(entry.second, 0);
  return total;
}

Integer Sums::Sum::most() const {
  Integer total = constant;
  for (const auto& entry : weights) total += std::max<Integer>(entry.second, 0);
  return total;
}

/// One node for each partial sum at each level, modulo a number.
class Sums::Builder {
 public:
  /// Is told the least sum that is still possible, modulo that number, and how far beyond it the greatest lies.
  /// It gives the answer if they settle it, as they must once they are one.
  using Judge = std::function<std::optional<bool>(Integer least, Integer spread)>;

  Builder(Diagrams& diagrams, const Sum& sum, Integer modulus, Judge judge)
      : diagrams_(diagrams), modulus_(modulus), judge_(std::move(judge)), start_(sum.constant) {
    for (const auto& [level, weight] : sum.weights) {
      const Integer small = centred(weight, modulus);
      if (small != 0) steps_.push_back({level, small});
      start_ += std::min<Integer>(small, 0);
    }
    if (std::ssize(steps_) > Diagrams::max_depth) throw TooLarge{};
    Integer spread = 0;
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step)
      step->spread = spread += step->weight < 0 ? -step->weight : step->weight;
  }

  Diagram build() {
    const Integer start = modulo(start_, modulus_);
    list_open_sums(start);
    for (std::size_t place = steps_.size(); place-- > 0;) {
      Step& step = steps_[place];
      for (const Integer least : step.open) {
        const Diagram lower = from(place + 1, least), higher = from(place + 1, raised(least, step));
        step.diagrams.push_back(step.weight < 0 ? diagrams_.fork(step.level, higher, lower)
                                                : diagrams_.fork(step.level, lower, higher));
      }
    }
    return from(0, start);
  }

 private:
  struct Step {
    int level;
    Integer weight;
    Integer spread = 0;               ///< Of this and the later steps
    std::vector<Integer> open{};      ///< The least sums that can reach it with no answer yet, in order
    std::vector<Diagram> diagrams{};  ///< For each of those
  };

  Integer raised(Integer least, const Step& step) const {
    const Integer sum = least + (step.weight < 0 ? -step.weight : step.weight);
    return sum >= modulus_ ? sum - modulus_ : sum;
  }

  /// This is quick beside making their nodes, so a sum that has too many is given up early.
  void list_open_sums(Integer start) {
    std::vector<Integer> sums{start};
    std::size_t total = 0;
    for (Step& step : steps_) {
      std::erase_if(sums, [&](Integer least) { return judge_(least, step.spread).has_value(); });
      total += sums.size();
      if (total > max_partial_sums) throw TooLarge{};
      diagrams_.effort().spend(3 * sums.size());
      step.open = std::exchange(sums, {});
      std::vector<Integer> higher;
      higher.reserve(step.open.size());
      for (const Integer least : step.open) higher.push_back(raised(least, step));
      std::rotate(higher.begin(), std::ranges::is_sorted_until(higher), higher.end());
      std::ranges::set_union(step.open, higher, std::back_inserter(sums));
    }
  }

  Diagram from(std::size_t place, Integer least) const {
    if (const std::optional<bool> holds = judge_(least, place < steps_.size() ? steps_[place].spread : 0))
      return *holds ? Diagrams::always : Diagrams::never;
    const Step& step = steps_[place];
    return step.diagrams[std::ranges::lower_bound(step.open, least) - step.open.begin()];
  }

  Diagrams& diagrams_;
  Integer modulus_;
  Judge judge_;
  Integer start_;
  std::vector<Step> steps_;
};

Diagram Sums::is_below(const Sum& sum, Integer modulus, Integer bound) {
  const auto judge = [=](Integer least, Integer spread) -> std::optional<bool> {
    if (bound <= 0 || bound >= modulus) return bound > 0;
    return least + spread < (least < bound ? bound : modulus) ? std::optional(least < bound) : std::nullopt;
  };
  return Builder(diagrams_, sum, modulus, judge).build();
}

std::optional<Diagram> Sums::comparison(const Node& node) {
  const Term a = node.operands[0], b = node.operands[1];
  if (terms_.width(a) > max_sum_bits) return std::nullopt;
  const Integer modulus = two_to(terms_.width(a));
  const bool is_signed = node.op == Op::signed_less;
  const bool is_modular = node.op == Op::equal || terms_.constant_value(a) || terms_.constant_value(b);
  std::optional<Sum> left = is_modular ? sum_of(a, 0) : exact_sum(a, is_signed, 0);
  std::optional<Sum> right = !left ? std::nullopt : is_modular ? sum_of(b, 0) : exact_sum(b, is_signed, 0);
  if (!right) return std::nullopt;
  if (node.op == Op::equal || !is_modular) {
    left->add(*right, -1);
    if (node.op == Op::equal) return is_below(*left, modulus, 1);
    left->constant += modulus;
    return is_below(*left, 4 * modulus, modulus);
  }
  left->constant += is_signed ? modulus / 2 : 0;
  right->constant += is_signed ? modulus / 2 : 0;
  if (terms_.constant_value(b)) return is_below(*left, modulus, modulo(right->constant, modulus));
  const Integer first_above = modulo(left->constant, modulus) + 1;
  right->constant -= first_above;
  return is_below(*right, modulus, modulus - first_above);
}

std::optional<std::vector<Diagram>> Sums::remainder(const Node& node) {
  const Bits divisor = terms_.constant_value(node.operands[1]).value_or(0);
  if (divisor == 0) return std::nullopt;
  const std::optional<Sum> sum = exact_sum(node.operands[0], false, 0);
  // A remainder that is wider than half the dividend has more partial sums than a divider has nodes.
  if (!sum || 2 * numbers::bit_length(divisor) > length_of(sum->most()) + 2) return std::nullopt;
  std::vector<Diagram> bits(node.width, Diagrams::never);
  for (int bit = 0; bit < numbers::bit_length(divisor - 1); ++bit) {
    const auto judge = [bit](Integer least, Integer spread) {
      return spread == 0 ? std::optional((least >> bit & 1) != 0) : std::nullopt;
    };
    bits[bit] = Builder(diagrams_, *sum, static_cast<Integer>(divisor), judge).build();
  }
  return bits;
}

/// As an unsigned number.
std::optional<Sums::Sum> Sums::bits_of_variable(Term variable, int low, int count) const {
  const std::optional<int> number = terms_.variable_number(variable);
  if (!number) return std::nullopt;
  const Levels& levels = layout_.at(*number);
  Sum sum;
  for (int bit = 0; bit < count; ++bit) {
    const bool is_sign = levels.is_signed && low + bit + 1 == std::ssize(levels.of_bits);
    sum.weights[levels.of_bits[low + bit]] = is_sign ? -two_to(bit) : two_to(bit);
    if (is_sign) sum.constant = two_to(bit);
  }
  return sum;
}

std::optional<Sums::Sum> Sums::exact_sum(Term term, bool is_signed, int depth) {
  std::optional<Sum> sum = sum_of(term, depth);
  if (!sum) return std::nullopt;
  const Integer modulus = two_to(terms_.width(term)), lowest = is_signed ? -modulus / 2 : 0;
  // A top bit may count for plus or minus its weight, and whichever does not wrap is right.
  for (int attempt = 0; attempt < 2; ++attempt) {
    sum->constant += lowest + modulo(sum->least() - lowest, modulus) - sum->least();
    if (sum->most() < lowest + modulus) return sum;
    for (auto& entry : sum->weights)
      if (modulo(entry.second, modulus) == modulus / 2) entry.second = -entry.second;
  }
  return std::nullopt;
}

std::optional<Sums::Sum> Sums::sum_of(Term term, int depth) {
  const Node& node = terms_[term];
  if (node.width > max_sum_bits || depth > max_term_depth) return std::nullopt;
  if (node.op == Op::constant) return Sum{.constant = centred(static_cast<Integer>(node.value), two_to(node.width))};
  if (node.op == Op::variable) return bits_of_variable(term, 0, node.width);
  const Term a = node.operands.front(), b = node.operands.back();
  if (node.op == Op::zero_extend || node.op == Op::sign_extend)
    return exact_sum(a, node.op == Op::sign_extend, depth + 1);
  if (node.op == Op::slice && (node.value != 0 || terms_.variable_number(a)))
    return bits_of_variable(a, static_cast<int>(node.value), node.width);
  const bool is_scaled = node.op == Op::multiply && terms_.constant_value(b);
  const bool has_two = node.op == Op::add || node.op == Op::subtract || node.op == Op::concat;
  if (!is_scaled && !has_two && node.op != Op::bit_not && node.op != Op::slice) return std::nullopt;

  const std::optional<Sum> first = sum_of(a, depth + 1);
  const std::optional<Sum> second = !first || !has_two      ? first
                                    : node.op == Op::concat ? exact_sum(b, false, depth + 1)
                                                            : sum_of(b, depth + 1);
  if (!second) return std::nullopt;
  diagrams_.effort().spend(first->weights.size() + second->weights.size());
  const Integer modulus = two_to(node.width);
  const Integer factor = is_scaled                ? centred(static_cast<Integer>(terms_[b].value), modulus)
                         : node.op == Op::concat  ? two_to(terms_.width(b))
                         : node.op == Op::bit_not ? -1
                                                  : 1;
  if (length_of(factor) + std::max(length_of(first->least()), length_of(first->most())) > max_factor_bits)
    return std::nullopt;
  Sum sum{.constant = node.op == Op::bit_not ? -1 : 0};
  sum.add(*first, factor);
  if (has_two) sum.add(*second, node.op == Op::subtract ? -1 : 1);
  sum.constant %= modulus;
  for (auto& entry : sum.weights) entry.second %= modulus;
  return sum;
}

}  // namespace sluice::floats::sv
