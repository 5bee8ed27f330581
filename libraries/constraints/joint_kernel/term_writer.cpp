#include "libraries/constraints/joint_kernel/term_writer.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "libraries/constraints/kernel/code.hpp"

namespace sluice::floats::sv {
namespace {

int word_holding(int width) { return width <= 32 ? 32 : width <= 64 ? 64 : 128; }

}  // namespace

std::string TermWriter::value(Term term) {
  for (const Term part : terms_.parts(term)) {
    if (names_.contains(part)) continue;
    const Node& node = terms_[part];
    const std::string type = node.op == Op::rounded ? terms_.float_operation(node).format.name() + "_result"
                                                    : fmt::format("u{}", word_holding(node.width));
    const std::string computed = expression(node), name = fmt::format("t{}", names_.size());
    text_ += fmt::format("    const {} {} = {};\n", type, name, computed);
    names_[part] = name;
  }
  return names_.at(term);
}

void TermWriter::store(int cell, Term term, bool is_signed) {
  value(term);
  const std::string word = in_word(term, 64);
  text_ += fmt::format("    CELL({}) = {};\n", number(cell),
                       is_signed ? fmt::format("u64_extended({}, {})", word, terms_.width(term)) : word);
}

std::string TermWriter::in_word(Term term, int word) {
  const int own = word_holding(terms_.width(term));
  return own == word ? names_.at(term) : fmt::format("u{}_from_u128(u{}_to_u128({}))", word, own, names_.at(term));
}

std::string TermWriter::expression(const Node& node) {
  static const std::map<Op, std::string_view> functions{
      {Op::add, "add"},        {Op::subtract, "sub"}, {Op::multiply, "mul"}, {Op::divide, "quotient"},
      {Op::remainder, "rest"}, {Op::bit_and, "and"},  {Op::bit_or, "or"},    {Op::bit_xor, "xor"}};
  const int word = word_holding(node.width);
  const auto cut = [&](const std::string& text) { return fmt::format("u{}_cut({}, {})", word, text, node.width); };
  const std::string low_bits = number(static_cast<std::uint64_t>(node.value));
  if (node.op == Op::variable) return cut(fmt::format("u{}_from(CELL({}))", word, low_bits));
  if (node.op == Op::constant)
    return word < 128
               ? fmt::format("(u{}){}", word, low_bits)
               : fmt::format("u128_make({}, {})", number(static_cast<std::uint64_t>(node.value >> 64)), low_bits);

  const Term first = node.operands.front(), last = node.operands.back();
  const std::string &a = names_.at(first), &b = names_.at(last);
  const int first_width = terms_.width(first), first_word = word_holding(first_width);
  const std::string places = fmt::format("u{}_places({})", word_holding(terms_.width(last)), b);
  if (const auto function = functions.find(node.op); function != functions.end())
    return cut(fmt::format("u{}_{}({}, {})", word, function->second, a, b));
  switch (node.op) {
    case Op::bit_not:
      return cut(fmt::format("u{}_not({})", word, a));
    case Op::shift_left:
    case Op::shift_right:
      return cut(fmt::format("u{}_{}({}, {})", word, node.op == Op::shift_left ? "shl" : "shr", a, places));
    case Op::signed_shift_right:
      return cut(fmt::format("u{0}_halved(u{0}_extended({1}, {2}), {3})", word, a, node.width, places));
    case Op::equal:
    case Op::less:
      return fmt::format("u{}_{}({}, {})", first_word, node.op == Op::equal ? "eq" : "lt", a, b);
    case Op::signed_less:
      return fmt::format("u{0}_signed_lt(u{0}_extended({1}, {3}), u{0}_extended({2}, {3}))", first_word, a, b,
                         first_width);
    case Op::select:
      return fmt::format("u{}_select({}, {}, {})", word, a, names_.at(node.operands[1]), b);
    case Op::slice:
      return cut(fmt::format("u{0}_from_u128(u{1}_to_u128(u{1}_shr({2}, {3})))", word, first_word, a, low_bits));
    case Op::concat:
      return fmt::format("u{0}_or(u{0}_shl({1}, {2}), {3})", word, in_word(first, word), terms_.width(last),
                         in_word(last, word));
    case Op::zero_extend:
      return in_word(first, word);
    case Op::sign_extend:
      return cut(fmt::format("u{}_extended({}, {})", word, in_word(first, word), first_width));
    default:
      return float_expression(node);
  }
}

std::string TermWriter::float_expression(const Node& node) {
  const Term first = node.operands[0];
  const std::string& a = names_.at(first);
  if (node.op == Op::result || node.op == Op::flags || node.op == Op::tail)
    return a + (node.op == Op::result ? ".bits" : node.op == Op::flags ? ".flags" : ".tail");
  const FloatOperation& operation = terms_.float_operation(node);
  const std::string format = operation.format.name();
  uses_.formats.push_back(operation.format);
  if (node.op == Op::to_integer) return fmt::format("exact_to_i128({}_exact({}), ROUND_NEAREST_AWAY)", format, a);
  if (node.op == Op::from_integer)
    return fmt::format("{}_round(exact_from_{}({}), ROUND_NEAREST)", format, terms_.width(first) > 64 ? "i128" : "long",
                       a);
  std::vector<std::string> arguments;
  arguments.reserve(node.operands.size());
  for (const Term operand : node.operands) arguments.push_back(names_.at(operand));
  return fmt::format("{}({})", function_for(operation, false), fmt::join(arguments, ", "));
}

std::string TermWriter::function_for(const FloatOperation& operation, bool aims) {
  using Kind = FloatOperation::Kind;
  static const std::map<Kind, std::string> names{{Kind::add, "add"},      {Kind::subtract, "sub"},
                                                 {Kind::multiply, "mul"}, {Kind::divide, "div"},
                                                 {Kind::sqrt, "sqrt"},    {Kind::fma, "fma"}};
  const bool converts = operation.kind == Kind::convert;
  uses_.formats.insert(uses_.formats.end(), {operation.format, operation.from});
  if (aims) uses_.aimed.push_back(operation.format);
  const std::pair conversion(operation.format, operation.from);
  if (converts && std::ranges::count(uses_.conversions, conversion) == 0) uses_.conversions.push_back(conversion);
  const std::string name = converts ? "convert_" + operation.from.name() : names.at(operation.kind);
  return operation.format.name() + (aims ? "_aim_" + name : "_" + name + "_rounded");
}

void TermWriter::aim(const Aim& aim) {
  const Node& node = terms_[aim.rounded];
  const FloatOperation& operation = terms_.float_operation(node);
  std::string arguments, stores;
  for (std::size_t i = 0; i + 1 < node.operands.size(); ++i) {
    const std::string drawn = value(node.operands[i]);
    text_ += fmt::format("    {}_t operand{} = {};\n", operation.from.name(), i, drawn);
    arguments += fmt::format("&operand{}, ", i);
    const std::vector<int> cells = terms_.support(node.operands[i]);
    stores += cells.size() == 1
                  ? fmt::format("    CELL({}) = operand{};\n", cells[0], i)
                  : fmt::format("    CELL({0}) = operand{2}.lo; CELL({1}) = operand{2}.hi;\n", cells[0], cells[1], i);
  }
  text_ +=
      fmt::format("    {}({}CELL({}), next_unit(s));\n{}", function_for(operation, true), arguments, aim.tail, stores);
}

}  // namespace sluice::floats::sv
