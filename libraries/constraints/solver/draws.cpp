// Turns each slot's region and choices into a draw: roll for an option, draw from its runs, check what is left.
#include "libraries/constraints/solver/draws.hpp"

#include <set>

#include "libraries/constraints/solver/options.hpp"

namespace sluice::floats {
namespace {

using Choices = std::vector<const Constraint*>;

/// Lays the options' weights end to end, and builds expressions for the option on which the roll falls.
class Lottery {
 public:
  using Part = std::function<Id(const Option&)>;

  Lottery(Graph& graph, std::vector<Option> options) : graph_(graph), options_(std::move(options)) {
    for (const Option& option : options_) ends_.push_back(graph_.add(total_weight(), option.weight));
  }

  const std::vector<Option>& options() const { return options_; }
  Id total_weight() const { return ends_.empty() ? Graph::zero : ends_.back(); }
  bool needs_roll() const { return options_.size() > 1 && graph_[total_weight()].range.high > 1; }
  /// Without this the roll is zero, which falls on the first option that has any weight.
  void roll_for(int slot) { roll_ = graph_.leaf(Op::roll, slot, {0, graph_[total_weight()].range.high - 1}); }

  Id picked_number(const Part& part) { return picked_among(part, 0, options_.size()); }
  /// A `select` gives a number, so the condition goes through it as 0 or 1.
  Id picked_condition(const Part& part) {
    return graph_.less(Graph::zero, picked_number([&](const Option& option) { return graph_.one_if(part(option)); }));
  }

 private:
  Id picked_among(const Part& part, std::size_t first, std::size_t end) {
    if (end - first == 1) return part(options_[first]);
    const std::size_t middle = (first + end) / 2;
    const Id later = picked_among(part, middle, end);
    const Id earlier = picked_among(part, first, middle);
    return graph_.select(graph_.less(roll_, ends_[middle - 1]), earlier, later);
  }

  Graph& graph_;
  std::vector<Option> options_;
  std::vector<Id> ends_;  ///< The running total of the weights
  Id roll_ = Graph::zero;
};

class DrawBuilder {
 public:
  DrawBuilder(DrawContext& context, const DrawnSlot& drawn)
      : context_(context),
        graph_(context.model.graph),
        drawn_(drawn),
        solver_(graph_, drawn.slot, drawn.region.variable),
        strides_(graph_, drawn, solver_.whole()) {}

  Draw build() {
    describe_region();
    Lottery lottery(graph_, find_options(context_, drawn_, solver_, strides_));
    require_some_weight(lottery.total_weight());
    if (!lottery.options().empty()) pick_option(lottery);
    add_region_checks();
    return std::move(draw_);
  }

 private:
  /// The parts that are the same whichever option is picked.
  void describe_region() {
    const Region& region = drawn_.region;
    draw_.exists = region.exists;
    draw_.range = graph_[region.variable].range;
    draw_.stride = strides_.stride();
    draw_.phase = strides_.phase();
    draw_.negative_phase = strides_.negative_phase();
    for (const Pieces& filter : region.filters) draw_.filters.push_back(strides_.runs_of(filter));
    for (const Constraint* constraint : drawn_.choices) draw_.keeps_roll |= constraint->choice->is_dist;
  }

  void require_some_weight(Id total) {
    const std::vector<SourceRange> blamed = all_constraints();
    context_.refuse_overflow(total, blamed[0]);
    draw_.possible.condition = graph_.less(Graph::zero, total);
    if (draw_.possible.condition != Graph::yes) draw_.possible.site = context_.sites(blamed);
  }

  void pick_option(Lottery& lottery) {
    if (lottery.needs_roll()) {
      draw_.total_weight = lottery.total_weight();
      lottery.roll_for(drawn_.number);
    }
    draw_.item = lottery.picked_number(&Option::item);
    const Id evenly = lottery.picked_condition(&Option::evenly);
    const Id has_strides = graph_.less(Graph::one, draw_.stride);
    draw_.evenly = graph_.any({evenly, has_strides});
    pick_runs(lottery);
    const Id condition = lottery.picked_condition(&Option::condition);
    if (condition != Graph::yes) draw_.checks.push_back({condition, context_.sites(all_constraints())});
  }

  /// An option with fewer runs than another repeats its last, which leaves their union as it is.
  void pick_runs(Lottery& lottery) {
    std::size_t most_runs = 0;
    for (const Option& option : lottery.options()) most_runs = std::max(most_runs, option.runs.size());
    for (std::size_t i = 0; i < most_runs; ++i) {
      const auto run = [&](const Option& option) { return option.runs[std::min(i, option.runs.size() - 1)]; };
      const Id low = lottery.picked_number([&](const Option& option) { return run(option).low; });
      const Id high = lottery.picked_number([&](const Option& option) { return run(option).high; });
      const Id is_there = lottery.picked_condition([&](const Option& option) { return run(option).is_there; });
      draw_.runs.push_back({low, high, is_there});
    }
  }

  void add_region_checks() {
    for (const Rule& check : drawn_.region.checks) {
      context_.refuse_overflow(check.condition, check.origin->span);
      draw_.checks.push_back({check.condition, context_.sites({check.origin->span})});
    }
  }

  /// Where the slot's constraints are written, or else its declaration.
  std::vector<SourceRange> all_constraints() const {
    std::set<SourceRange> spans;
    for (const Rule& rule : context_.analysis.rules(drawn_.number))
      if (rule.origin) spans.insert(rule.origin->span);
    for (const Constraint* choice : drawn_.choices) spans.insert(choice->span);
    if (spans.empty()) return {context_.model.columns[drawn_.slot.column].span};
    return {spans.begin(), spans.end()};
  }

  DrawContext& context_;
  Graph& graph_;
  const DrawnSlot& drawn_;
  PieceSolver solver_;
  Strides strides_;
  Draw draw_;
};

/// A slot's `dist`s come before its `inside`s.
std::vector<Choices> choices_by_slot(const Model& model) {
  std::vector<Choices> choices(model.slots.size());
  for (const bool is_dist : {true, false})
    for (const Constraint& constraint : model.constraints)
      if (constraint.choice && constraint.choice->is_dist == is_dist)
        choices[constraint.choice->slot].push_back(&constraint);
  return choices;
}

/// The first choice's own condition is left out, as it is met by whichever of its shares is picked.
std::vector<Rule> plain_rules(std::vector<Rule> rules, const Choices& choices) {
  if (choices.empty()) return rules;
  const Constraint* first = choices[0];
  std::erase_if(rules, [&](const Rule& rule) { return rule.origin == first && rule.condition == first->condition; });
  return rules;
}

/// Whoever gives the value keeps it within the draw's range.
Draw given_draw(DrawContext& context, int slot) {
  Draw draw{.range = context.analysis.range(slot)};
  for (const Rule& rule : context.analysis.rules(slot)) {
    if (!rule.origin) continue;
    context.refuse_overflow(rule.condition, rule.origin->span);
    draw.checks.push_back({rule.condition, context.sites({rule.origin->span})});
  }
  return draw;
}

}  // namespace

bool add_draws(const SourceFile& source, Analysis& analysis, Program& program) {
  Model& model = program.model;
  const std::vector<Choices> choices = choices_by_slot(model);
  DrawContext context{source, analysis, model, Numbering(program.sites), Numbering(program.items)};
  for (int slot = 0; slot < std::ssize(model.slots); ++slot) {
    const std::optional<Region> region = analysis.region(slot, plain_rules(analysis.rules(slot), choices[slot]));
    if (!region) return false;
    const DrawnSlot drawn{slot, model.slots[slot], *region, choices[slot]};
    program.draws.push_back(drawn.slot.is_given ? given_draw(context, slot) : DrawBuilder(context, drawn).build());
  }
  return true;
}

}  // namespace sluice::floats
