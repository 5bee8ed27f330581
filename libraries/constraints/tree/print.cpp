#include <fmt/format.h>

#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats::tree {
namespace {

class Printer {
 public:
  explicit Printer(const Tree& tree) : tree_(tree) {}

  std::string file() && {
    for (const Declaration& variable : tree_.variables) line(0, declaration(variable));
    for (const Ordering& ordering : tree_.orderings)
      line(0, fmt::format("solve{} before{}", names(ordering.earlier), names(ordering.later)));
    statements(0, tree_.statements);
    return std::move(text_);
  }

 private:
  void line(std::size_t depth, std::string_view text) { text_ += fmt::format("{:{}}{}\n", "", 2 * depth, text); }

  static std::string declaration(const Declaration& variable) {
    std::string text = "rand " + variable.name;
    if (variable.shape == Declaration::Shape::fixed_array) text += fmt::format("[{}]", variable.length);
    if (variable.shape == Declaration::Shape::sized_array) text += "[]";
    text += " : " + Type::of(variable.type.scalar).name();
    if (!variable.type.enumerators.empty()) text += " enum";
    for (Integer value : variable.type.enumerators) text += fmt::format(" {}", value);
    return variable.by_bits ? text + " by bits" : text;
  }

  std::string names(const std::vector<int>& variables) const {
    std::string text;
    for (int variable : variables) text += ' ' + tree_.variables[variable].name;
    return text;
  }

  /// With the loop's number, since an inner index may hide an outer one.
  std::string index_name(int loop) const { return fmt::format("{}#{}", tree_.loops[loop].index, loop); }

  void statements(std::size_t depth, const std::vector<Statement>& all) {
    for (const Statement& one : all) statement(depth, one);
  }

  void statement(std::size_t depth, const Statement& printed) {
    switch (printed.kind) {
      case Statement::Kind::require:
        line(depth, "require");
        return expression(depth + 1, printed.subject);
      case Statement::Kind::dist:
        line(depth, "dist");
        expression(depth + 1, printed.subject);
        for (const DistItem& item : printed.items) {
          line(depth + 1, item.per_value ? ":=" : ":/");
          expression(depth + 2, item.values);
          expression(depth + 2, item.weight);
        }
        return;
      case Statement::Kind::condition:
        line(depth, "if");
        expression(depth + 1, printed.subject);
        line(depth, "then");
        statements(depth + 1, printed.body);
        if (!printed.otherwise.empty()) line(depth, "else");
        return statements(depth + 1, printed.otherwise);
      case Statement::Kind::foreach:
        line(depth, fmt::format("foreach {}[{}]", tree_.variables[tree_.loops[printed.loop].array].name,
                                index_name(printed.loop)));
        return statements(depth + 1, printed.body);
    }
  }

  void expression(std::size_t depth, const Expression& printed) {
    const bool has_type = printed.type.kind != Type::Kind::none;
    line(depth, has_type ? fmt::format("{} : {}", label(printed), printed.type.name()) : label(printed));
    for (const Expression& operand : printed.operands) expression(depth + 1, operand);
  }

  std::string label(const Expression& printed) const {
    switch (printed.kind) {
      case Expression::Kind::integer:
      case Expression::Kind::real:
        return printed.text;
      case Expression::Kind::corner:
        return printed.negated ? '-' + printed.text : printed.text;
      case Expression::Kind::enumerator:
        return fmt::format("{} = {}", printed.text, printed.value);
      case Expression::Kind::variable:
        return tree_.variables[printed.target].name;
      case Expression::Kind::loop_index:
        return index_name(printed.target);
      case Expression::Kind::size:
        return "size of " + tree_.variables[printed.target].name;
      case Expression::Kind::element:
        return "element of " + tree_.variables[printed.target].name;
      case Expression::Kind::bit_select:
        return "bit-select";
      case Expression::Kind::part_select:
        return "part-select";
      case Expression::Kind::operation:
        return std::string(info(printed.op).spelling);
      case Expression::Kind::cast:
        return "cast";
      case Expression::Kind::inside:
        return "inside";
      case Expression::Kind::range:
        return "range";
      case Expression::Kind::open_end:
        return "$";
      case Expression::Kind::mistake:
        break;
    }
    return fmt::format("mistake ({})", tree_.mistakes[printed.target].message);
  }

  const Tree& tree_;
  std::string text_;
};

}  // namespace

std::string print_tree(const Tree& tree) { return Printer(tree).file(); }

}  // namespace sluice::floats::tree
