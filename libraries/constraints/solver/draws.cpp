// Turns each slot's region and choices into a draw: pick an option, draw from its runs, check what is left.
#include "libraries/constraints/solver/draws.hpp"

#include <set>

#include "libraries/constraints/ir/number.hpp"

namespace sluice::floats {
namespace {

/// Gives each distinct thing a number.
template <class T>
class Numbering {
 public:
  explicit Numbering(std::vector<T>& list) : list_(list) {}
  int operator()(const T& thing) {
    const auto [entry, is_new] = numbers_.emplace(thing, static_cast<int>(list_.size()));
    if (is_new) list_.push_back(thing);
    return entry->second;
  }

 private:
  std::vector<T>& list_;
  std::map<T, int> numbers_;
};

struct Context {
  const SourceFile& source;
  Analysis& analysis;
  Model& model;
  Numbering<std::vector<SourceRange>> sites;
  Numbering<Item> items;
};

/// One way to draw a slot: a share of a choice, or all that is allowed where no choice applies.
struct Option {
  Id weight;
  Runs runs{};
  Id evenly = Graph::yes;
  Id condition = Graph::yes;  ///< What its runs do not ensure
  Id item = Graph::no;
};

class DrawBuilder {
 public:
  /// The first choice whose guard holds picks the option, and the others are plain constraints.
  DrawBuilder(Context& context, int slot, const std::vector<const Constraint*>& choices, Region region)
      : context_(context),
        graph_(context.model.graph),
        number_(slot),
        slot_(context.model.slots[slot]),
        choices_(choices),
        region_(std::move(region)),
        solver_(graph_, slot_, region_.variable) {}

  Draw build() {
    draw_ = {.exists = region_.exists, .range = graph_[region_.variable].range};
    for (const Rule& check : region_.checks) find_stride(check.condition);
    for (const Pieces& filter : region_.filters) draw_.filters.push_back(runs_of(filter));
    add_options();
    pick_option();
    for (const Rule& check : region_.checks) {
      refuse_overflow(check.condition, check.origin->span);
      draw_.checks.push_back({check.condition, site({check.origin->span})});
    }
    return draw_;
  }

 private:
  Id narrowed(Id expression) { return context_.analysis.narrowed_for(expression, number_); }
  int site(const std::vector<SourceRange>& spans) { return context_.sites(spans); }

  void refuse_overflow(Id expression, SourceRange span) const {
    if (graph_[expression].overflows)
      context_.source.refuse(
          span, "an integer here may need more than 128 bits: bound its operands, or give them narrower types");
  }

  bool is_mantissa(Id expression) {
    Arithmetic math(graph_);
    return graph_.substitute(expression, number_, region_.variable) ==
           math.mantissa(math.encoded(slot_.type, region_.variable)).key;
  }

  bool is_residue(const Node& node) const {
    if (node.op != Op::remainder && node.op != Op::bit_and) return false;
    const Node& by = graph_[node.operands[1]];
    if (graph_[node.operands[0]].op != Op::variable || by.last == number_) return false;
    if (by.range.low < 1 || by.range.high > max_stride) return false;
    return node.op == Op::remainder || (by.op == Op::constant && (by.value & (by.value + 1)) == 0);
  }

  /// Looks for `x % m == r`, `x[n:0] == r` or `$mantissa(x) == r`, perhaps under a guard.
  void find_stride(Id condition) {
    std::vector<Id> waivers;
    Id test = condition;
    if (graph_[condition].op == Op::any) {
      for (Id operand : graph_[condition].operands)
        graph_[operand].last == number_ ? void(test = operand) : waivers.push_back(operand);
      if (waivers.size() + 1 != graph_[condition].operands.size()) return;
    }
    const Node& node = graph_[test];
    if (node.overflows || (node.op != Op::equal && node.op != Op::at_most)) return;
    const bool on_right = graph_[node.operands[1]].last == number_;
    const Id phase = node.operands[!on_right];
    const Node& residue = graph_[node.operands[on_right]];
    const Integer end = on_right ? residue.range.high : residue.range.low;
    if (graph_[phase].last == number_ || (node.op == Op::at_most && graph_.constant_value(phase) != end)) return;
    const bool is_float = slot_.type.is_float();
    if (is_float ? residue.op != Op::bit_and || !is_mantissa(node.operands[on_right]) : !is_residue(residue)) return;

    const Id stride = graph_.offset(residue.operands[1], residue.op == Op::bit_and ? 1 : 0);
    const Id is_widest = graph_.all({graph_.negation(graph_.any(waivers)), graph_.less(draw_.stride, stride)});
    draw_.stride = graph_.select(is_widest, stride, draw_.stride);
    draw_.phase = graph_.select(is_widest, graph_.clamp(phase, residue.range), draw_.phase);
    draw_.negative_phase = draw_.phase;
    if (!is_float) return;
    const Id mirrored = graph_.offset(graph_.subtract(draw_.stride, draw_.phase), has_two_zeros(slot_.type) ? -1 : 0);
    draw_.negative_phase = within_stride(mirrored);
  }

  /// For a float, whose stride is a power of two.
  Id within_stride(Id key) { return graph_.make(Op::bit_and, {key, graph_.offset(draw_.stride, -1)}); }
  Id strides(Id distance) { return graph_.make(Op::floor_divide, {distance, draw_.stride}); }

  /// The first and the last stride whose key is in a piece.
  Piece in_strides(const Piece& keys) {
    if (!slot_.type.is_float()) {
      return {graph_.subtract(Graph::no, strides(graph_.subtract(draw_.phase, keys.low))),
              strides(graph_.subtract(keys.high, draw_.phase))};
    }
    // A 128-bit key leaves no room to subtract the phase first.
    const auto phase = [&](Id key) {
      return graph_.select(graph_.less(key, Graph::no), draw_.negative_phase, draw_.phase);
    };
    const auto one_if = [&](Id condition) { return graph_.select(condition, Graph::yes, Graph::no); };
    return {graph_.add(strides(keys.low), one_if(graph_.less(phase(keys.low), within_stride(keys.low)))),
            graph_.subtract(strides(keys.high), one_if(graph_.less(within_stride(keys.high), phase(keys.high))))};
  }

  Runs runs_of(const Pieces& pieces) {
    Runs runs;
    for (const Piece& piece : pieces) {
      const Piece keys{graph_.max(piece.low, solver_.whole().low), graph_.min(piece.high, solver_.whole().high)};
      const auto [low, high] = draw_.stride == Graph::yes ? keys : in_strides(keys);
      if (const Id is_there = graph_.at_most(low, high); is_there != Graph::no) runs.push_back({low, high, is_there});
    }
    return runs;
  }

  void add_options() {
    const IntervalSet finite = intersection(region_.keys, {finite_keys(slot_.type)});
    const bool by_value = slot_.type.is_float() && !slot_.by_bits;
    Id is_free = Graph::yes;
    for (const Constraint* constraint : choices_) {
      const Choice& choice = *constraint->choice;
      const Id guard = narrowed(choice.guard), applies = graph_.all({is_free, guard});
      is_free = graph_.all({is_free, graph_.negation(guard)});
      draw_.keeps_roll |= choice.is_dist;
      for (const Share& share : choice.shares) {
        const Id item = graph_.constant(choice.is_dist ? context_.items({share.span, slot_.column}) + 1 : 0);
        const Id weight = graph_.select(applies, narrowed(share.weight), Graph::no),
                 condition = narrowed(share.condition);
        for (Id expression : {weight, condition}) refuse_overflow(expression, share.span);
        add_option({weight, {}, share.is_corner || !by_value ? Graph::yes : Graph::no, condition, item},
                   share.is_corner ? region_.keys : finite, true);
      }
    }
    const Id one_if_free = graph_.select(is_free, Graph::yes, Graph::no);
    const Id has_finite = add_option({one_if_free, {}, by_value ? Graph::no : Graph::yes}, finite, false);
    if (slot_.tests_corner && finite != region_.keys)
      add_option({graph_.select(has_finite, Graph::no, one_if_free)}, region_.keys, false);
  }

  /// Returns when the option has a key. Otherwise its weight is zero.
  Id add_option(Option option, const IntervalSet& keys, bool is_share) {
    if (option.weight == Graph::no) return Graph::no;
    const Solution solution = solver_.solve(option.condition);
    if (solution.is_exact) option.condition = Graph::yes;
    const Pieces pieces = bounded(solution.pieces, keys);
    option.runs = runs_of(pieces);

    std::vector<Id> open;
    for (const Run& run : option.runs) {
      const Node meets{.op = Op::meets, .operands = {run.low, run.high}, .value = number_};
      open.push_back(graph_.all({run.is_there, draw_.filters.empty() ? Graph::yes : graph_.make(meets)}));
    }
    const Id is_alive = graph_.all({graph_.any(open), is_share ? may_pass_checks(option, pieces) : Graph::yes});
    option.weight = graph_.select(is_alive, option.weight, Graph::no);
    if (option.weight != Graph::no) options_.push_back(std::move(option));
    return is_alive;
  }

  Pieces bounded(const Pieces& pieces, const IntervalSet& keys) {
    Pieces result = solver_.intersection(pieces, solver_.pieces_of(keys));
    if (region_.lows.empty()) return result;
    return solver_.intersection(result,
                                {{graph_.extreme(Op::max, region_.lows), graph_.extreme(Op::min, region_.highs)}});
  }

  /// False where the checks are known to reject all of a share: one of few keys, or of one value.
  Id may_pass_checks(const Option& option, const Pieces& pieces) {
    std::vector<Id> checks{option.condition};
    for (const Rule& check : region_.checks) checks.push_back(check.condition);
    const Id passes = graph_.all(checks);
    if (passes == Graph::yes || graph_[passes].overflows) return Graph::yes;
    if (const auto keys = solver_.fixed(pieces))
      if (const auto passing = context_.analysis.enumerate(passes, number_, *keys))
        return passing->empty() ? Graph::no : Graph::yes;
    if (pieces.size() != 1) return Graph::yes;
    const auto ordinal = [&](Id key) { return graph_.across_zero(Op::ordinal, slot_.type, key); };
    const Id has_several = graph_.less(ordinal(pieces[0].low), ordinal(pieces[0].high));
    if (has_several == Graph::yes) return has_several;
    const Id value = graph_.clamp(pieces[0].high, draw_.range);
    return graph_.any({has_several, graph_.substitute(passes, number_, value)});
  }

  void pick_option() {
    Id total = Graph::no;
    std::size_t most_runs = 0;
    for (const Option& option : options_) {
      ends_.push_back(total = graph_.add(total, option.weight));
      most_runs = std::max(most_runs, option.runs.size());
    }
    const std::vector<SourceRange> blamed = all_constraints();
    refuse_overflow(total, blamed[0]);
    draw_.possible.condition = graph_.less(Graph::no, total);
    if (draw_.possible.condition != Graph::yes) draw_.possible.site = site(blamed);
    if (options_.empty()) return;
    if (options_.size() > 1 && graph_[total].range.high > 1) {
      draw_.total_weight = total;
      roll_ = graph_.leaf(Op::roll, number_, {0, graph_[total].range.high - 1});
    }

    draw_.item = picked([](const Option& option) { return option.item; });
    draw_.evenly = graph_.any(
        {picked_condition([](const Option& option) { return option.evenly; }), graph_.less(Graph::yes, draw_.stride)});
    for (std::size_t i = 0; i < most_runs; ++i) {
      const auto run = [&](const Option& option) { return option.runs[std::min(i, option.runs.size() - 1)]; };
      draw_.runs.push_back({picked([&](const Option& option) { return run(option).low; }),
                            picked([&](const Option& option) { return run(option).high; }),
                            picked_condition([&](const Option& option) { return run(option).is_there; })});
    }
    const Id holds = picked_condition([](const Option& option) { return option.condition; });
    if (holds != Graph::yes) draw_.checks.push_back({holds, site(blamed)});
  }

  std::vector<SourceRange> all_constraints() const {
    std::set<SourceRange> spans;
    for (const Rule& rule : context_.analysis.rules(number_))
      if (rule.origin) spans.insert(rule.origin->span);
    for (const Constraint* choice : choices_) spans.insert(choice->span);
    if (spans.empty()) return {context_.model.columns[slot_.column].span};
    return {spans.begin(), spans.end()};
  }

  using Part = std::function<Id(const Option&)>;
  Id picked(const Part& part) { return picked(part, 0, options_.size()); }
  Id picked(const Part& part, std::size_t first, std::size_t end) {
    if (end - first == 1) return part(options_[first]);
    const std::size_t middle = (first + end) / 2;
    return graph_.select(graph_.less(roll_, ends_[middle - 1]), picked(part, first, middle), picked(part, middle, end));
  }
  Id picked_condition(const Part& part) {
    return graph_.less(
        Graph::no, picked([&](const Option& option) { return graph_.select(part(option), Graph::yes, Graph::no); }));
  }

  Context& context_;
  Graph& graph_;
  int number_;
  const Slot& slot_;
  const std::vector<const Constraint*>& choices_;
  Region region_;
  PieceSolver solver_;
  Draw draw_;
  std::vector<Option> options_;
  std::vector<Id> ends_;  ///< The running total of the options' weights
  Id roll_ = Graph::no;
};

/// The first choice's own condition is left out, as it is met by whichever of its shares is picked.
std::vector<Rule> plain_rules(std::vector<Rule> rules, const std::vector<const Constraint*>& choices) {
  if (choices.empty()) return rules;
  const Constraint* first = choices[0];
  std::erase_if(rules, [&](const Rule& rule) { return rule.origin == first && rule.condition == first->condition; });
  return rules;
}

}  // namespace

bool add_draws(const SourceFile& source, Analysis& analysis, Program& program) {
  Model& model = program.model;
  std::vector<std::vector<const Constraint*>> choices(model.slots.size());
  for (const bool is_dist : {true, false})
    for (const Constraint& constraint : model.constraints)
      if (constraint.choice && constraint.choice->is_dist == is_dist)
        choices[constraint.choice->slot].push_back(&constraint);
  Context context{source, analysis, model, Numbering(program.sites), Numbering(program.items)};
  for (int slot = 0; slot < std::ssize(model.slots); ++slot) {
    const std::optional<Region> region = analysis.region(slot, plain_rules(analysis.rules(slot), choices[slot]));
    if (!region) return false;
    program.draws.push_back(DrawBuilder(context, slot, choices[slot], *region).build());
  }
  return true;
}

}  // namespace sluice::floats
