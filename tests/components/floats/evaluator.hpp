// Works out a compiled program's expressions on the host, as its kernel would.
#pragma once

#include "libraries/constraints/solver/program.hpp"

namespace sluice::test {

class Evaluator {
 public:
  explicit Evaluator(const floats::Program& program) : keys(program.draws.size()), program_(program) {}

  /// Throws if a value leaves its node's range, by which the kernel picks its words.
  floats::Integer value(floats::Id id);
  bool holds(floats::Id condition) { return value(condition) != 0; }
  /// What the runs that are there leave of `drawable`.
  floats::IntervalSet within(const floats::Runs& runs, const floats::IntervalSet& drawable);
  /// What a draw's filters leave of `drawable`.
  floats::IntervalSet filtered(const floats::Draw& draw, floats::IntervalSet drawable);
  /// The key for what was drawn from a draw's runs, which count strides.
  floats::Integer key_for(const floats::Draw& draw, floats::Integer drawn);
  /// The bits of each value, column after column.
  std::vector<numbers::Bits> sample() const;

  std::vector<floats::Integer> keys;  ///< By slot
  floats::Integer roll = 0;           ///< Of the slot being drawn

 private:
  using Known = std::unordered_map<floats::Id, floats::Integer>;
  floats::Integer value(floats::Id id, Known& known);
  floats::Integer compute_node(const floats::Node& node, Known& known);

  const floats::Program& program_;
};

}  // namespace sluice::test
