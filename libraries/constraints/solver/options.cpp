#include "libraries/constraints/solver/options.hpp"

namespace sluice::floats {
namespace {

class OptionFinder {
 public:
  OptionFinder(DrawContext& context, const DrawnSlot& drawn, PieceSolver& solver, Strides& strides)
      : context_(context),
        graph_(context.model.graph),
        drawn_(drawn),
        region_(drawn.region),
        solver_(solver),
        strides_(strides),
        finite_keys_(intersection(region_.keys, {finite_keys(drawn.slot.type)})),
        finite_evenly_(is_drawn_by_value(drawn.slot) ? Graph::no : Graph::yes) {}

  std::vector<Option> find() {
    Id is_free = Graph::yes;  // No choice so far applies
    for (const Constraint* constraint : drawn_.choices) {
      const Choice& choice = *constraint->choice;
      const Id guard = narrowed(choice.guard);
      const Id applies = graph_.all({is_free, guard});
      is_free = graph_.all({is_free, graph_.negation(guard)});
      for (const Share& share : choice.shares) add_share(choice, share, applies);
    }
    add_free_options(is_free);
    return std::move(options_);
  }

 private:
  enum class Origin { share, free };

  Id narrowed(Id expression) { return context_.analysis.narrowed_for(expression, drawn_.number); }

  /// Only a corner's share may give NaN or infinity.
  void add_share(const Choice& choice, const Share& share, Id applies) {
    const Id item = graph_.constant(choice.is_dist ? context_.items({share.span, drawn_.slot.column}) + 1 : 0);
    const Id weight = graph_.select(applies, narrowed(share.weight), Graph::zero);
    const Id condition = narrowed(share.condition);
    context_.refuse_overflow(weight, share.span);
    context_.refuse_overflow(condition, share.span);
    const Id evenly = share.is_corner ? Graph::yes : finite_evenly_;
    add(Origin::share, {.weight = weight, .evenly = evenly, .condition = condition, .item = item},
        share.is_corner ? region_.keys : finite_keys_);
  }

  /// Where no choice applies the key is finite, unless only a corner that was named is left.
  void add_free_options(Id is_free) {
    const Id weight = graph_.one_if(is_free);
    const Id has_finite = add(Origin::free, {.weight = weight, .evenly = finite_evenly_}, finite_keys_);
    if (drawn_.slot.tests_corner && finite_keys_ != region_.keys)
      add(Origin::free, {.weight = graph_.select(has_finite, Graph::zero, weight)}, region_.keys);
  }

  /// Solves the option's condition for its runs among `keys`. Returns the condition under which it has a key.
  Id add(Origin origin, Option option, const IntervalSet& keys) {
    if (option.weight == Graph::zero) return Graph::no;
    const Solution solution = solver_.solve(option.condition);
    if (solution.is_exact) option.condition = Graph::yes;
    const Pieces pieces = within_bounds(solver_.intersection(solution.pieces, solver_.pieces_of(keys)));
    option.runs = strides_.runs_of(pieces);

    const Id passes_filters = filters_leave_a_key(option.runs);
    const Id passes_checks = origin == Origin::share ? may_pass_checks(option, pieces) : Graph::yes;
    const Id has_key = graph_.all({passes_filters, passes_checks});
    option.weight = graph_.select(has_key, option.weight, Graph::zero);
    if (option.weight != Graph::zero) options_.push_back(std::move(option));
    return has_key;
  }

  Pieces within_bounds(const Pieces& pieces) {
    if (region_.lows.empty()) return pieces;
    const Piece bounds{graph_.extreme(Op::max, region_.lows), graph_.extreme(Op::min, region_.highs)};
    return solver_.intersection(pieces, {bounds});
  }

  Id filters_leave_a_key(const Runs& runs) {
    std::vector<Id> open;
    for (const Run& run : runs) {
      const Node meets{.op = Op::meets, .operands = {run.low, run.high}, .value = drawn_.number};
      open.push_back(graph_.all({run.is_there, region_.filters.empty() ? Graph::yes : graph_.make(meets)}));
    }
    return graph_.any(open);
  }

  /// False where the checks are known to reject all of a share: one of few keys, or of one value.
  Id may_pass_checks(const Option& option, const Pieces& pieces) {
    std::vector<Id> checks{option.condition};
    for (const Rule& check : region_.checks) checks.push_back(check.condition);
    const Id passes = graph_.all(checks);
    if (passes == Graph::yes || graph_[passes].overflows) return Graph::yes;

    if (const auto keys = solver_.fixed(pieces))
      if (const auto passing = context_.analysis.enumerate(passes, drawn_.number, *keys))
        return passing->empty() ? Graph::no : Graph::yes;
    return pieces.size() == 1 ? passes_if_one_value(passes, pieces[0]) : Graph::yes;
  }

  /// The two zeros count as one value.
  Id passes_if_one_value(Id passes, const Piece& piece) {
    const Id last = graph_.across_zero(Op::ordinal, drawn_.slot.type, piece.high);
    const Id first = graph_.across_zero(Op::ordinal, drawn_.slot.type, piece.low);
    const Id has_several = graph_.less(first, last);
    if (has_several == Graph::yes) return Graph::yes;
    const Id value = graph_.clamp(piece.high, graph_[region_.variable].range);
    return graph_.any({has_several, graph_.substitute(passes, drawn_.number, value)});
  }

  DrawContext& context_;
  Graph& graph_;
  const DrawnSlot& drawn_;
  const Region& region_;
  PieceSolver& solver_;
  Strides& strides_;
  IntervalSet finite_keys_;  ///< The region's, less NaN and infinity
  Id finite_evenly_;         ///< Whether those are drawn evenly
  std::vector<Option> options_;
};

}  // namespace

std::vector<Option> find_options(DrawContext& context, const DrawnSlot& drawn, PieceSolver& solver, Strides& strides) {
  return OptionFinder(context, drawn, solver, strides).find();
}

}  // namespace sluice::floats
