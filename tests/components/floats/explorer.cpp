#include "tests/components/floats/explorer.hpp"

#include <stdexcept>

#include "tests/components/floats/evaluator.hpp"

namespace sluice::test {
namespace {

using namespace floats;

class Explorer {
 public:
  explicit Explorer(const Program& program) : program_(program), host_(program) {}

  void visit(std::size_t slot) {
    if (slot == program_.draws.size()) {
      result.samples.insert(host_.sample());
      return;
    }
    const Draw& draw = program_.draws[slot];
    host_.keys[slot] = 0;
    if (!host_.holds(draw.exists)) return visit(slot + 1);
    std::set<Integer> found;
    const Integer rolls = host_.holds(draw.possible.condition) ? host_.value(draw.total_weight) : 0;
    result.dead_ends += rolls == 0;
    for (host_.roll = 0; host_.roll < rolls; ++host_.roll) add_keys(slot, found);
    for (const Integer key : found) {
      host_.keys[slot] = key;
      visit(slot + 1);
    }
  }

  Exploration result;

 private:
  void add_keys(std::size_t slot, std::set<Integer>& found) {
    const Draw& draw = program_.draws[slot];
    const IntervalSet drawable = host_.filtered(draw, host_.within(draw.runs, {{integer_min, integer_max}}));
    if (drawable.empty()) throw std::logic_error("an empty option was picked");
    for (const Interval& run : drawable) {
      for (Integer drawn = run.low; drawn <= run.high; ++drawn) {
        const Integer key = host_.keys[slot] = host_.key_for(draw, drawn);
        if (!draw.range.contains(key)) throw std::logic_error("a key is outside its draw's range");
        if (std::ranges::all_of(draw.checks, [&](const Check& check) { return host_.holds(check.condition); })) {
          found.insert(key);
        } else {
          ++result.dead_ends;
        }
      }
    }
  }

  const Program& program_;
  Evaluator host_;
};

}  // namespace

Exploration explore(const Program& program) {
  Explorer explorer(program);
  explorer.visit(0);
  return explorer.result;
}

}  // namespace sluice::test
