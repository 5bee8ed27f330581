#include <fmt/format.h>

#include "libraries/constraints/kernel/code.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats {
namespace {

std::string_view function_name(Op op) {
  static const std::map<Op, std::string_view> names{{Op::add, "add"},
                                                    {Op::subtract, "sub"},
                                                    {Op::multiply, "mul"},
                                                    {Op::divide, "divide"},
                                                    {Op::remainder, "remainder"},
                                                    {Op::floor_divide, "floor_divide"},
                                                    {Op::bit_and, "and"},
                                                    {Op::bit_or, "or"},
                                                    {Op::bit_xor, "xor"},
                                                    {Op::shift_left, "shift_left"},
                                                    {Op::shift_right, "shift_right"},
                                                    {Op::min, "min"},
                                                    {Op::max, "max"},
                                                    {Op::at_most, "at_most"},
                                                    {Op::equal, "eq"},
                                                    {Op::ordinal, "ordinal"},
                                                    {Op::lowest_key, "lowest_key"},
                                                    {Op::highest_key, "highest_key"},
                                                    {Op::float_add, "add"},
                                                    {Op::float_multiply, "mul"},
                                                    {Op::float_divide, "div"},
                                                    {Op::float_sqrt, "sqrt"},
                                                    {Op::float_fma, "fma"}};
  return names.at(op);
}

int word_of_format(const Format& format) { return std::max(8 * static_cast<int>(format.bytes()), 32); }

std::string literal(Integer value, int word) {
  const std::string low = number(static_cast<std::uint64_t>(value));
  if (word < 128) return fmt::format("(u{}){}", word, low);
  return fmt::format("u128_make({}, {})", number(static_cast<std::uint64_t>(value >> 64)), low);
}

}  // namespace

std::string ExpressionWriter::value(Id id, int word) {
  if (const auto constant = graph_.constant_value(id)) return literal(*constant, word);
  define(id);
  const Name& name = names_.at(id);
  return name.word == 0 ? fmt::format("u{}_from({})", word, name.text) : resized(name.text, name.word, word);
}

std::string ExpressionWriter::condition(Id id) {
  if (const auto constant = graph_.constant_value(id)) return *constant != 0 ? "true" : "false";
  define(id);
  return names_.at(id).text;
}

/// Operands come first, without recursion: a sum of many weights is as deep as it is long.
void ExpressionWriter::define(Id root, bool earlier_only) {
  std::set<Id> seen;
  for (std::vector<std::pair<Id, bool>> stack{{root, false}}; !stack.empty();) {
    const auto [id, is_ready] = stack.back();
    stack.pop_back();
    const Node& node = graph_[id];
    if (node.op == Op::constant || names_.contains(id)) continue;
    if (!is_ready) {
      if (!seen.insert(id).second) continue;
      stack.emplace_back(id, true);
      for (std::size_t i = node.operands.size(); i-- > (node.op == Op::search ? 1 : 0);)
        stack.emplace_back(node.operands[i], false);
    } else if (!earlier_only || node.last != slot_) {
      const Name result = computed(node);
      const int word = result.word == 0 ? 0 : word_for(node.range);
      const std::string name = fmt::format("n{}", next_name_++);
      line(fmt::format("const {} {} = {};", word == 0 ? "bool" : fmt::format("u{}", word), name,
                       resized(result.text, result.word, word)));
      names_[id] = {name, word};
    }
  }
}

int ExpressionWriter::word_of(const Node& node) const {
  int word = word_for(node.range);
  for (Id operand : node.operands) word = std::max(word, word_for(graph_[operand].range));
  return word;
}

ExpressionWriter::Name ExpressionWriter::computed(const Node& node) {
  const std::vector<Id>& x = node.operands;
  const int word = word_of(node);
  std::vector<std::string> parts;
  switch (node.op) {
    case Op::variable:
      return variable(node);
    case Op::roll:
      return bound_.at(Op::roll);
    case Op::search:
      return search(node);
    case Op::negation:
      return {'!' + condition(x[0]), 0};
    case Op::select:
      return {fmt::format("u{}_select({}, {}, {})", word, condition(x[0]), value(x[1], word), value(x[2], word)), word};
    case Op::corner:
      return {fmt::format("u{0}_at_most({2}, {1}) & u{0}_at_most({1}, {3})", word, value(x[0], word), value(x[1], word),
                          value(x[2], word)),
              0};
    case Op::meets:
      return {fmt::format("u{}_meets(banned, banned_count, {}, {})", run_word_, value(x[0], run_word_),
                          value(x[1], run_word_)),
              0};
    case Op::all:
    case Op::any:
      for (Id operand : x) parts.push_back(condition(operand));
      return {fmt::format("{}", fmt::join(parts, node.op == Op::all ? " & " : " | ")), 0};
    default:
      if (kind_of(node.op) == OpKind::floating) return float_operation(node);
      for (Id operand : x) parts.push_back(value(operand, word));
      return {fmt::format("u{}_{}({})", word, function_name(node.op), fmt::join(parts, ", ")),
              kind_of(node.op) == OpKind::condition ? 0 : word};
  }
}

/// A scalar's key stays in a variable. An array's elements are read back from the output.
ExpressionWriter::Name ExpressionWriter::variable(const Node& node) {
  if (node.last == slot_) return bound_.at(Op::variable);
  const Slot& slot = program_.model.slots[node.last];
  const int word = key_word(program_, node.last);
  if (!program_.model.columns[slot.column].is_array) return {fmt::format("v{}", node.last), word};
  std::string key = cell(program_, outputs_.columns, node.last);
  if (slot.type.is_float()) {
    key = fmt::format("{}_key({})", slot.type.name(), key);
  } else {
    key = fmt::format("u{}_from({})", word, key);
  }
  // An element past the size is zero, which the code around it may not be ready for.
  if (slot.size_slot >= 0 && !node.range.contains(0))
    key = fmt::format("u{0}_min(u{0}_max({1}, {2}), {3})", word, key, literal(node.range.low, word),
                      literal(node.range.high, word));
  return {key, word};
}

std::string ExpressionWriter::encoding(Id key, const Format& format) {
  formats_.push_back(format);
  const std::string text = value(key, word_of_format(format));
  return graph_[key].range.low >= 0 ? text : fmt::format("{}_from_key({})", format.name(), text);
}

std::string ExpressionWriter::exact(Id key, const ScalarType& type) {
  if (type.is_float()) return fmt::format("{}_exact({})", type.name(), encoding(key, type));
  return word_for(graph_[key].range) == 128 ? fmt::format("exact_from_i128({})", value(key, 128))
                                            : fmt::format("exact_from_long({})", value(key, 64));
}

ExpressionWriter::Name ExpressionWriter::float_operation(const Node& node) {
  const Id first = node.operands[0];
  if (node.op == Op::to_integer) {
    const Integer limit = Integer{1} << 64;
    return {fmt::format("u128_min(u128_max(exact_to_i128({}, ROUND_NEAREST), {}), {})", exact(first, node.from),
                        literal(-limit, 128), literal(limit, 128)),
            128};
  }
  formats_.push_back(node.format);
  std::string call;
  if (node.op == Op::convert) {
    const auto rounding = static_cast<numbers::Rounding>(node.value);
    call = fmt::format("round({}, ROUND_{})", exact(first, node.from),
                       rounding == numbers::Rounding::up     ? "UP"
                       : rounding == numbers::Rounding::down ? "DOWN"
                                                             : "NEAREST");
  } else {
    std::vector<std::string> operands;
    operands.reserve(node.operands.size());
    for (Id operand : node.operands) operands.push_back(encoding(operand, node.format));
    call = fmt::format("{}({})", function_name(node.op), fmt::join(operands, ", "));
  }
  return {fmt::format("{0}_computed_key({0}_{1})", node.format.name(), call), word_of_format(node.format)};
}

ExpressionWriter::Name ExpressionWriter::search(const Node& node) {
  has_searched_ = true;
  const Id test = node.operands[0];
  const int word = word_of(node);
  define(test, true);
  const std::string low = fmt::format("n{}", next_name_++), end = fmt::format("n{}", next_name_++);
  line(fmt::format("u{0} {1} = {2}, {3} = u{0}_add({4}, u{0}_from(1));", word, low, value(node.operands[1], word), end,
                   value(node.operands[2], word)));
  line(fmt::format("while (u{}_signed_lt({}, {})) {{", word, low, end));
  line(fmt::format("const u{0} middle = u{0}_middle({1}, {2});", word, low, end));

  // What depends on the variable has a name inside the loop only.
  const auto outer_names = names_;
  const auto outer_bound = bound_;
  std::erase_if(names_, [&](const auto& entry) { return graph_[entry.first].last == slot_; });
  bind(Op::variable, "middle", word);
  line(fmt::format("if ({0}) {1} = middle; else {2} = u{3}_add(middle, u{3}_from(1));", condition(test), end, low,
                   word));
  line("}");
  names_ = outer_names;
  bound_ = outer_bound;
  return {low, word};
}

}  // namespace sluice::floats
