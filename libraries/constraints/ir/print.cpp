#include "libraries/constraints/ir/print.hpp"

#include <fmt/format.h>

#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats {
namespace {

std::string interval_text(Interval interval) { return fmt::format("[{}, {}]", interval.low, interval.high); }

std::string_view rounding_text(numbers::Rounding rounding) {
  if (rounding == numbers::Rounding::nearest) return "nearest";
  return rounding == numbers::Rounding::up ? "up" : "down";
}

/// What a node has beside its operands.
std::string attributes_text(const Node& node) {
  if (node.op == Op::variable || kind_of(node.op) == OpKind::draw) return fmt::format(" slot {}", node.value);
  if (node.op == Op::to_integer) return " " + node.from.name();
  if (node.op == Op::convert)
    return fmt::format(" {} to {} {}", node.from.name(), node.format.name(),
                       rounding_text(static_cast<numbers::Rounding>(node.value)));
  return kind_of(node.op) == OpKind::floating ? " " + node.format.name() : "";
}

std::string slot_text(const Model& model, int number) {
  const Slot& slot = model.slots[number];
  const Column& column = model.columns[slot.column];
  std::string text = fmt::format("slot {}: {} {}", number, slot.type.name(), column.name);
  if (column.is_array) text += fmt::format("[{}]", slot.element);
  for (const Interval& keys : slot.keys) text += " " + interval_text(keys);
  if (slot.size_slot >= 0) text += fmt::format(", sized by slot {}", slot.size_slot);
  if (slot.by_bits) text += ", by bits";
  if (slot.tests_corner) text += ", tests a corner";
  return text;
}

class GraphPrinter {
 public:
  explicit GraphPrinter(const Graph& graph) : graph_(graph) {}

  /// Writes the lines that an expression still needs, and returns its name. It does not recurse: a sum of many weights
  /// is as deep as it is long.
  std::string define(Id root) {
    for (std::vector<Id> stack{root}; !stack.empty();) {
      const Id id = stack.back();
      const std::vector<Id>& operands = graph_[id].operands;
      const auto missing = std::ranges::find_if(operands, [&](Id operand) { return !has_name(operand); });
      if (missing != operands.end()) {
        stack.push_back(*missing);
      } else {
        if (!has_name(id)) write(id);
        stack.pop_back();
      }
    }
    return name(root);
  }

  void line(const std::string& text) { text_ += text + '\n'; }
  const std::string& text() const { return text_; }

 private:
  bool has_name(Id id) const { return graph_[id].op == Op::constant || numbers_.contains(id); }
  std::string name(Id id) const {
    const std::optional<Integer> constant = graph_.constant_value(id);
    return constant ? fmt::format("{}", *constant) : fmt::format("%{}", numbers_.at(id));
  }

  void write(Id id) {
    const Node& node = graph_[id];
    numbers_.emplace(id, numbers_.size());
    std::vector<std::string> operands;
    operands.reserve(node.operands.size());
    for (Id operand : node.operands) operands.push_back(" " + name(operand));
    line(fmt::format("{} = {}{}{} : {}", name(id), info_of(node.op).name, attributes_text(node),
                     fmt::join(operands, ","), node.overflows ? "overflows" : interval_text(node.range)));
  }

  const Graph& graph_;
  std::unordered_map<Id, std::size_t> numbers_;
  std::string text_;
};

void print_choice(GraphPrinter& printer, const Choice& choice) {
  const std::string guard = printer.define(choice.guard);
  printer.line(fmt::format("{} slot {} if {}", choice.is_dist ? "dist" : "inside", choice.slot, guard));
  for (const Share& share : choice.shares) {
    const std::string condition = printer.define(share.condition);
    const std::string weight = printer.define(share.weight);
    printer.line(fmt::format("share {} weight {}{}", condition, weight, share.is_corner ? ", a corner" : ""));
  }
}

}  // namespace

std::string to_text(const Graph& graph, Id expression) {
  GraphPrinter printer(graph);
  printer.line("result " + printer.define(expression));
  return printer.text();
}

std::string to_text(const Model& model) {
  GraphPrinter printer(model.graph);
  for (int slot = 0; slot < std::ssize(model.slots); ++slot) printer.line(slot_text(model, slot));
  for (const Constraint& constraint : model.constraints) {
    printer.line("require " + printer.define(constraint.condition));
    if (constraint.choice) print_choice(printer, *constraint.choice);
  }
  return printer.text();
}

}  // namespace sluice::floats
