// The functions and constants whose names begin with `$`.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/reader/literals.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {
namespace {

const std::map<std::string, int>& mode_constants() {
  static const std::map<std::string, int> modes{{"$near_even", 0},
                                                {"$minMag", 1},
                                                {"$min", 2},
                                                {"$max", 3},
                                                {"$near_maxMag", 4},
                                                {"$tiny_before", numbers::mode_tiny_before},
                                                {"$flush_to_zero", numbers::mode_flush_to_zero},
                                                {"$denormals_are_zero", numbers::mode_denormals_are_zero}};
  return modes;
}

void require_count(const std::string& name, std::size_t count, std::size_t wanted, SourceRange span) {
  if (count != wanted)
    throw Mistake(span, fmt::format("`{}` takes {} argument{}", name, wanted, wanted == 1 ? "" : "s"));
}

/// Nothing for what has no fixed number of bits.
std::optional<Integer> bits_in(const Type& type) {
  if (type.is(Type::Kind::integer) || type.is(Type::Kind::floating)) return type.width;
  const std::optional<Integer> each =
      type.is(Type::Kind::array) && !type.is_dynamic ? bits_in(*type.element) : std::nullopt;
  return each && *each <= max_width ? std::optional(*each * type.length()) : std::nullopt;
}

}  // namespace

std::string Elaborator::hint_for_system_name(const std::string& unknown) {
  std::vector<std::string> names = system_names();
  for (const auto& mode : mode_constants()) names.push_back(mode.first);
  for (const char* name : {"$add",       "$bias",   "$bits",          "$ceil",  "$clog2", "$convert", "$countbits",
                           "$countones", "$div",    "$exponent_bits", "$flags", "$floor", "$guard",   "$has_inf",
                           "$has_nan",   "$high",   "$isunknown",     "$itor",  "$left",  "$low",     "$mantissa_bits",
                           "$mul",       "$onehot", "$onehot0",       "$pack",  "$pow",   "$right",   "$rtoi",
                           "$signed",    "$size",   "$sticky",        "$sub",   "$tail",  "$unsigned"})
    names.emplace_back(name);
  return near_miss(unknown, names);
}

Value Elaborator::system_call(const Expression& call, Frame& frame) {
  const std::string& name = call.text;
  if (corner_named(name)) return {.kind = Value::Kind::corner, .text = name};
  if (name == "$unit") return named({.span = call.span, .text = "local"}, frame);
  if (const auto mode = mode_constants().find(name); mode != mode_constants().end() && call.operands.empty())
    return integer_constant(mode->second, call.span);
  if (name == "$flags" || name == "$tail" || name == "$guard" || name == "$sticky") return rounding_detail(call, frame);
  if (const std::optional<Value> value = type_query(call, frame)) return *value;
  const Values arguments = values_of(call.operands, frame);
  if (name == "$countbits") return count_of_bits(arguments, call.span);
  if (name == "$pack") return packed_float(arguments, call.span);
  if (const std::optional<Value> value = real_function(name, arguments, call.span)) return *value;
  if (const std::optional<Value> value = rounding_function(name, arguments, call.span)) return *value;
  if (const std::optional<Value> value = either_function(name, arguments, call.span)) return *value;
  if (const std::optional<Value> value = bit_function(name, arguments, call.span)) return *value;
  if (name.find("random") != std::string::npos)
    throw Mistake(call.span, fmt::format("`{}` is not supported: declare a `rand` variable in its place", name));
  throw Mistake(call.span, fmt::format("`{}` is not supported{}", name, hint_for_system_name(name)));
}

/// Those that ask about a type, or about the type of a value.
std::optional<Value> Elaborator::type_query(const Expression& call, Frame& frame) {
  static const std::set<std::string> of_any{"$bits", "$size", "$left", "$right", "$low", "$high"};
  static const std::set<std::string> of_floats{"$exponent_bits", "$mantissa_bits", "$bias", "$has_inf", "$has_nan"};
  const std::string& name = call.text;
  if (!of_any.contains(name) && !of_floats.contains(name)) return std::nullopt;
  require_count(name, call.operands.size(), 1, call.span);
  const Value subject = value_of(call.operands[0], frame);
  if (!subject.type) throw Mistake(subject.span, "this has no type of its own");
  const Type& type = *subject.type;
  const auto number = [&](Integer value) { return integer_constant(value, call.span); };
  if (of_floats.contains(name)) {
    if (!type.is(Type::Kind::floating)) throw Mistake(subject.span, fmt::format("`{}` takes a float format", name));
    if (name == "$has_inf") return number(numbers::has_infinity(type.format));
    if (name == "$has_nan") return number(numbers::has_nan(type.format));
    if (name == "$bias") return number(type.format.bias());
    return number(name == "$exponent_bits" ? type.format.exponent_bits : type.format.mantissa_bits());
  }
  if (name == "$bits") {
    if (const std::optional<Integer> count = bits_in(type)) return number(*count);
    throw Mistake(subject.span, "this has no fixed number of bits");
  }
  if (type.is_dynamic && subject.array) {
    const Value size{.span = call.span, .type = integer_type(32, true), .term = asked_size(*subject.array)};
    if (name == "$left" || name == "$low") return number(0);
    return name == "$size" ? size : settled(binary("-", size, number(1), call.span));
  }
  if (name == "$size") return number(type.length());
  if (name == "$left" || name == "$right") return number(name == "$left" ? type.left : type.right);
  return number(name == "$low" ? std::min(type.left, type.right) : std::max(type.left, type.right));
}

std::optional<Value> Elaborator::bit_function(const std::string& name, const Values& arguments, SourceRange span) {
  static const std::set<std::string> names{"$signed",  "$unsigned", "$countones", "$onehot",
                                           "$onehot0", "$clog2",    "$isunknown"};
  if (!names.contains(name)) return std::nullopt;
  require_count(name, arguments.size(), 1, span);
  const Value word = settled(arguments[0]);
  const int width = word.type->width;
  Value result{.span = span, .type = integer_type(32, true), .undefined = word.undefined};
  if (name == "$signed" || name == "$unsigned") {
    result.type = integer_type(width, name == "$signed");
    result.term = word.term;
  } else if (name == "$clog2") {
    result.term = terms_.zero(32);
    for (int bit = 0; bit < width; ++bit) {
      const Term power = terms_.make(Op::shift_left, terms_.constant(1, width), terms_.constant(bit, 32));
      result.term = terms_.select(terms_.less(power, word.term, false), terms_.constant(bit + 1, 32), result.term);
    }
  } else if (name == "$countones") {
    result.term = count_of_ones(word.term);
  } else if (name == "$isunknown") {
    return condition(Terms::no, Terms::no, span);
  } else {
    const Term count = count_of_ones(word.term), one = terms_.constant(1, 32);
    return condition(name == "$onehot" ? terms_.equal(count, one) : terms_.at_most(count, one, false), word.undefined,
                     span);
  }
  return result;
}

/// Those of the standard's that are exact, or that come out whole, on constants.
std::optional<Value> Elaborator::real_function(const std::string& name, const Values& arguments, SourceRange span) {
  if (name != "$pow" && name != "$floor" && name != "$ceil" && name != "$rtoi" && name != "$itor") return std::nullopt;
  require_count(name, arguments.size(), name == "$pow" ? 2 : 1, span);
  if (name == "$itor") return converted(arguments[0], float_type(numbers::f64_type));
  const std::optional<double> first = known_real(arguments.front()), last = known_real(arguments.back());
  if (!first || !last) throw Mistake(span, fmt::format("`{}` takes only constants here", name));
  if (name == "$rtoi") return converted(real_literal(std::trunc(*first), span), integer_type(32, true));
  if (name != "$pow") return real_literal(name == "$floor" ? std::floor(*first) : std::ceil(*first), span);
  // By products, because the library's own `pow` may differ between machines.
  if (std::floor(*last) != *last || std::abs(*last) > max_values)
    throw Mistake(span, "the exponent must be a small whole number");
  double product = 1;
  for (int left = static_cast<int>(std::abs(*last)); left > 0; --left) product *= *first;
  return real_literal(*last < 0 ? 1 / product : product, span);
}

/// Those that release 1's solver has too, and that do not round.
std::optional<Value> Elaborator::either_function(const std::string& name, const Values& arguments, SourceRange span) {
  if (argument_count(name) == 0) return std::nullopt;
  require_count(name, arguments.size(), argument_count(name), span);
  const bool is_field = name == "$sign" || name == "$exponent" || name == "$mantissa";
  if (any_is_afterwards(arguments) || (name == "$ulps" && needs_solving_afterwards({arguments[0]})))
    return afterwards(syntax::Expression::Kind::call, name, arguments, span);
  if (is_field && !arguments[0].has_format())
    throw Mistake(span, fmt::format("`{}` takes a float of a known format", name));
  if (std::ranges::all_of(arguments, &Value::is_integer) && name != "$ulps") {
    const bool is_abs = name == "$abs";
    const Value other = is_abs ? unary("-", arguments[0], span) : arguments[1];
    const Value test =
        binary(name == "$min" ? "<=" : ">=", arguments[0], is_abs ? integer_constant(0, span) : other, span);
    const Type &a = *arguments[0].type, &b = *other.type;
    return Value{.kind = Value::Kind::operation,
                 .span = span,
                 .type = integer_type(std::max(a.width, b.width), a.is_signed && b.is_signed),
                 .text = "?",
                 .operands = {test, arguments[0], other}};
  }
  const Format format = common_format(name == "$ulps" ? Values{arguments[0]} : arguments, span);
  FloatTerms floats(terms_, format);
  Value result = in_format(arguments[0], format);
  const Term x = result.term;
  if (is_field) {
    result.term = name == "$sign" ? floats.sign(x) : name == "$exponent" ? floats.exponent(x) : floats.mantissa(x);
    result.type = integer_type(terms_.width(result.term), false);
  } else if (name == "$abs") {
    result.term = floats.abs(x);
  } else if (name == "$ulps") {
    const Value steps = settled(arguments[1]);
    result.term = floats.ulps(x, terms_.resize(steps.term, steps.type->width + 1, steps.type->is_signed));
  } else {
    const Value other = in_format(arguments[1], format);
    if (any_is_afterwards({result, other})) return afterwards(syntax::Expression::Kind::call, name, arguments, span);
    result.term = floats.extreme(name == "$min", x, other.term);
  }
  return result;
}

/// `$add(a, b, mode)` and its kin. The mode may be left out.
std::optional<Value> Elaborator::rounding_function(const std::string& name, Values arguments, SourceRange span) {
  using Kind = FloatOperation::Kind;
  struct Row {
    Kind kind;
    std::size_t operands;
    std::string_view symbol{};
  };
  static const std::map<std::string, Row> rows{{"$add", {Kind::add, 2, "+"}},      {"$sub", {Kind::subtract, 2, "-"}},
                                               {"$mul", {Kind::multiply, 2, "*"}}, {"$div", {Kind::divide, 2, "/"}},
                                               {"$sqrt", {Kind::sqrt, 1}},         {"$fma", {Kind::fma, 3}},
                                               {"$convert", {Kind::convert, 2}}};
  const auto found = rows.find(name);
  if (found == rows.end()) return std::nullopt;
  const Row& row = found->second;
  Term mode = Terms::no;
  if (arguments.size() == row.operands + 1) {
    mode = settled(arguments.back()).term;
    arguments.pop_back();
  }
  require_count(name, arguments.size(), row.operands, span);
  const bool converts = row.kind == Kind::convert;
  if (converts && !(arguments[0].is(Value::Kind::type) && arguments[0].type->is(Type::Kind::floating)))
    throw Mistake(span, "`$convert` takes a format and then a float");
  const bool is_solved = any_is_afterwards(arguments) || needs_solving_afterwards(arguments);
  if (is_solved && terms_.constant_value(mode) != 0)
    throw Mistake(span,
                  "a constraint on a result rounds to nearest even: use a `let`, or constrain its `$flags` or `$tail`");
  if (is_solved && converts) return cast_afterwards(arguments[1], *arguments[0].type, span);
  if (is_solved && !row.symbol.empty())
    return afterwards(syntax::Expression::Kind::binary, std::string(row.symbol), arguments, span);
  if (is_solved) return afterwards(syntax::Expression::Kind::call, name, arguments, span);
  if (!converts) return float_arithmetic(row.kind, arguments, mode, span);
  const Value from = in_format(arguments[1], common_format({arguments[1]}, span));
  FloatTerms floats(terms_, arguments[0].type->format);
  last_rounded_ = floats.rounded(Kind::convert, from.type->format, {from.term}, mode);
  return Value{
      .span = span, .type = arguments[0].type, .term = floats.result(last_rounded_), .undefined = from.undefined};
}

/// `$flags`, `$tail`, `$guard` and `$sticky`, of the operation that gave their argument.
Value Elaborator::rounding_detail(const Expression& call, Frame& frame) {
  require_count(call.text, call.operands.size(), 1, call.span);
  const bool is_in_let = std::exchange(is_computing_, true);
  last_rounded_ = Terms::no;
  const Value result = value_of(call.operands[0], frame);
  is_computing_ = is_in_let;
  const bool is_plain = result.has_format() && terms_[result.term].op == Op::result;
  const bool was_folded = result.is_float() && terms_.constant_value(result.term) && last_rounded_ != Terms::no;
  if (!is_plain && !was_folded)
    throw Mistake(call.span, fmt::format("`{0}` takes a float operation, as in `{0}(a * b)`", call.text));
  const Term rounded = is_plain ? terms_[result.term].operands[0] : last_rounded_;
  for (const int variable : is_in_let ? std::vector<int>() : terms_.support(rounded)) {
    if (problem_.variables[variable].role != Variable::Role::afterwards) continue;
    throw Mistake(call.span,
                  fmt::format(R"(`{}` needs `{}` to be declared with (* spread = "bits" *), and to stand in no )"
                              "other arithmetic",
                              call.text, problem_.variables[variable].name));
  }
  Term detail = call.text == "$flags" ? terms_.make({Op::flags, flag_bits, {rounded}})
                                      : terms_.make({Op::tail, numbers::tail_bits, {rounded}});
  if (call.text == "$guard") detail = terms_.top_bit(detail);
  if (call.text == "$sticky") detail = terms_.invert(terms_.is_zero(terms_.slice(detail, 0, numbers::tail_bits - 1)));
  return {.span = call.span,
          .type = integer_type(terms_.width(detail), false),
          .term = detail,
          .undefined = result.undefined};
}

/// `$countbits(x, '0, '1)`. No bit is `x` or `z`.
Value Elaborator::count_of_bits(const Values& arguments, SourceRange span) {
  if (arguments.size() < 2)
    throw Mistake(span, "`$countbits` takes a value and the bits to count, as in `$countbits(x, '1)`");
  const Value word = settled(arguments[0]);
  Term counted = terms_.zero(word.type->width);
  for (const Value& control : std::span(arguments).subspan(1)) {
    if (control.literal.unknown != 0) continue;
    const Term is_one = terms_.slice(settled(control).term, 0, 1);
    counted = terms_.either(counted, terms_.select(is_one, word.term, terms_.invert(word.term)));
  }
  return {.span = span, .type = integer_type(32, true), .term = count_of_ones(counted), .undefined = word.undefined};
}

/// `$pack(format, sign, exponent, mantissa)`.
Value Elaborator::packed_float(const Values& arguments, SourceRange span) {
  require_count("$pack", arguments.size(), 4, span);
  const TypePointer& type = arguments[0].type;
  if (!arguments[0].is(Value::Kind::type) || !type->is(Type::Kind::floating))
    throw Mistake(span, "`$pack` takes a format, a sign, an exponent and a mantissa");
  std::vector<Term> fields, undefined;
  for (const int width : {1, type->format.exponent_bits, type->format.mantissa_bits()}) {
    const Value field = converted(require_integer(arguments[fields.size() + 1]), integer_type(width, false));
    fields.push_back(field.term);
    undefined.push_back(field.undefined);
  }
  return {.span = span, .type = type, .term = terms_.reduce(Op::concat, fields), .undefined = terms_.any(undefined)};
}

}  // namespace sluice::floats::sv
