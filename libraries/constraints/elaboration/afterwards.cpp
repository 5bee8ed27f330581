// Floats that are spread by value, or stand in arithmetic, are drawn after the integers by release 1's solver. This
// writes their constraints as that solver's syntax. Each part that holds no such float becomes a given value.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::floats::sv {
namespace {

using Older = syntax::Expression;

Older older_node(Older::Kind kind, const std::string& text, std::vector<Older> operands, SourceRange span) {
  Older node{.kind = kind, .span = span, .text = text, .operands = std::move(operands)};
  for (const Older& operand : node.operands) node.height = std::max(node.height, operand.height + 1);
  if (node.height > 2 * max_nesting) throw Mistake(span, "this expression of floats is too long");
  return node;
}

Older older_cast(Older operand, const ScalarType& type) {
  const SourceRange span = operand.span;
  Older cast = older_node(Older::Kind::cast, type.name(), {std::move(operand)}, span);
  cast.type = type;
  return cast;
}

Older older_integer(Integer number, SourceRange span) {
  return {.span = span, .text = fmt::format("{}", number), .value = number, .negated = number < 0, .type = int_type};
}

Value as_value(Older expression, Term undefined) {
  return {.kind = Value::Kind::afterwards,
          .span = expression.span,
          .undefined = undefined,
          .afterwards = std::make_shared<const Older>(std::move(expression))};
}

ScalarType scalar_of(const Type& type) {
  return type.is(Type::Kind::floating) ? type.format : integer_of(type.width, type.is_signed);
}

}  // namespace

bool Elaborator::any_is_afterwards(const Values& values) const {
  return std::ranges::any_of(values, [&](const Value& value) { return is_afterwards(value); });
}

/// Whether arithmetic on these, in a constraint, would have to be solved for a float.
bool Elaborator::needs_solving_afterwards(const Values& operands) const {
  const auto is_encoding = [&](int variable) { return problem_.variables[variable].role == Variable::Role::encoding; };
  return !is_computing_ && std::ranges::any_of(operands, [&](const Value& operand) {
    return operand.has_format() && std::ranges::any_of(terms_.support(operand.term), is_encoding);
  });
}

void Elaborator::draw_afterwards(int variable) {
  result_.has_learnt |= knowledge_.afterwards.insert(problem_.variables[variable].name).second;
}

Value Elaborator::declare_afterwards(Value value, const Place& place, bool by_bits) {
  const Older name{.kind = Older::Kind::name, .span = place.span, .text = place.name};
  result_.afterwards.syntax.declarations.push_back({place.name, place.span, {scalar_of(*value.type)}, by_bits});
  result_.afterwards.variables.push_back(terms_.support(value.term)[0]);
  value.afterwards = std::make_shared<const Older>(name);
  const Value zero =
      value.has_format() ? Value{.kind = Value::Kind::corner, .text = "$zero"} : integer_constant(0, place.span);
  const Value is_zero = afterwards(Older::Kind::inside, "inside", {value, zero}, place.span);
  post_afterwards({.span = place.span, .subject = *is_zero.afterwards}, {.condition = terms_.invert(place.exists)});
  return value;
}

syntax::Expression Elaborator::for_afterwards(const Value& value) {
  if (value.afterwards) {
    Older written = *value.afterwards;
    written.span = value.span;
    terms_.spend(written.height);
    return written;
  }
  if (value.is(Value::Kind::literal) || value.is(Value::Kind::corner)) {
    const bool is_corner = value.is(Value::Kind::corner);
    return {.kind = is_corner ? Older::Kind::corner : Older::Kind::real,
            .span = value.span,
            .text = value.text,
            .negated = is_corner ? value.negated : value.text.starts_with('-')};
  }
  if (const std::optional<Integer> number = known(value)) return older_integer(*number, value.span);
  if (!value.has_format()) return given(settled(value));
  const Format& format = value.type->format;
  if (const std::optional<Bits> bits = terms_.constant_value(value.term); bits && numbers::is_finite(format, *bits))
    return older_cast({.kind = Older::Kind::real, .span = value.span, .text = numbers::to_text(format, *bits)}, format);
  for (const int variable : terms_.support(value.term))
    if (problem_.variables[variable].role == Variable::Role::encoding) draw_afterwards(variable);
  return given(value);
}

syntax::Expression Elaborator::given(const Value& value) {
  if (value.is_integer() && value.type->width > cell_bits)
    throw Mistake(value.span, "an integer beside a float has at most 64 bits");
  const std::string name = fmt::format("#{}{}", value.term, scalar_of(*value.type).name());
  if (givens_.emplace(name, value.term).second) {
    result_.afterwards.syntax.declarations.push_back(
        {.name = name, .span = value.span, .type = {scalar_of(*value.type)}, .is_given = true});
    result_.afterwards.variables.push_back(static_cast<int>(problem_.variables.size()));
    for (int low = 0; low < value.type->width; low += cell_bits) {
      const int width = std::min(value.type->width - low, cell_bits);
      const Term cell = add_hidden(name, value.span, width, value.type->is_signed, Variable::Role::computed);
      result_.givens.push_back({*terms_.variable_number(cell), terms_.slice(value.term, low, width)});
    }
  }
  return {.kind = Older::Kind::name, .span = value.span, .text = name};
}

Value Elaborator::afterwards(Older::Kind kind, const std::string& text, const Values& operands, SourceRange span) {
  std::vector<Older> parts;
  std::vector<Term> undefined;
  for (const Value& operand : operands) {
    parts.push_back(for_afterwards(operand));
    undefined.push_back(operand.is(Value::Kind::operation) ? settled(operand).undefined : operand.undefined);
  }
  return as_value(older_node(kind, text, std::move(parts), span), terms_.any(undefined));
}

/// That solver rounds a tie to even, so a tie that it rounded toward zero is moved on by one.
Value Elaborator::cast_afterwards(const Value& value, const Type& type, SourceRange span) {
  Older operand = for_afterwards(value);
  if (type.is(Type::Kind::floating)) return as_value(older_cast(std::move(operand), type.format), value.undefined);
  if (!type.is(Type::Kind::integer) || type.width > cell_bits)
    throw Mistake(span, "a float is cast to a float, or to an integer of at most 64 bits");
  const auto binary_node = [&](const std::string& symbol, Older a, Older b) {
    return older_node(Older::Kind::binary, symbol, {std::move(a), std::move(b)}, span);
  };
  const Older nearest = older_cast(operand, ScalarType::signed_integer(cell_bits));
  const Older excess = binary_node("-", older_cast(operand, ScalarType::floating(15, 112)), nearest);
  const auto goes_on = [&](const std::string& half, const std::string& side) {
    return binary_node("&&", binary_node("==", excess, {.kind = Older::Kind::real, .span = span, .text = half}),
                       binary_node(side, operand, older_integer(0, span)));
  };
  const Older away = binary_node("-", binary_node("+", nearest, goes_on("0.5", ">")), goes_on("-0.5", "<"));
  return as_value(older_cast(away, scalar_of(type)), value.undefined);
}

Value Elaborator::item_afterwards(const Expression& item, Frame& frame) {
  if (item.kind == Expression::Kind::open_end)
    return as_value({.kind = Older::Kind::open_end, .span = item.span}, Terms::no);
  if (item.kind != Expression::Kind::range) return value_of(item, frame);
  return afterwards(Older::Kind::range, "",
                    {item_afterwards(item.operands[0], frame), item_afterwards(item.operands[1], frame)}, item.span);
}

void Elaborator::post_afterwards(syntax::Statement statement, const Guard& guard) {
  if (guard.condition == Terms::no) return;
  const SourceRange span = statement.span;
  if (guard.is_soft)
    throw Mistake(span, "`soft` takes only what is drawn jointly, and no float that is spread by value");
  std::vector<Older> tests = guard.afterwards;
  if (guard.condition != Terms::yes) tests.insert(tests.begin(), given(condition(guard.condition, Terms::no, span)));
  for (auto test = tests.rbegin(); test != tests.rend(); ++test)
    statement = {
        .kind = syntax::Statement::Kind::condition, .span = span, .subject = *test, .body = {std::move(statement)}};
  result_.afterwards.syntax.statements.push_back(std::move(statement));
}

void Elaborator::add_dist_afterwards(const Statement& statement, const Value& subject, Frame& frame,
                                     const Guard& guard) {
  if (!is_afterwards(subject)) {
    const std::optional<int> variable =
        subject.is(Value::Kind::scalar) ? terms_.variable_number(subject.term) : std::nullopt;
    if (!variable || !subject.type->enum_names.empty() || problem_.variables[*variable].role == Variable::Role::size)
      throw Mistake(statement.span, "this `dist` depends on a float, which is drawn after its variable");
    return draw_afterwards(*variable);
  }
  if (knowledge_.from_floats.contains(subject.afterwards->text))
    throw Mistake(statement.span, "an equation gives this integer from a float, so weigh that float's ranges instead");
  require_defined(subject, guard, statement.span);
  syntax::Statement dist{
      .kind = syntax::Statement::Kind::dist, .span = statement.span, .subject = for_afterwards(subject)};
  for (const DistItem& item : statement.items)
    dist.items.push_back({for_afterwards(item_afterwards(item.values, frame)),
                          for_afterwards(value_of(item.weight, frame)), item.per_value});
  post_afterwards(std::move(dist), guard);
}

/// In `n == int'(x)`, `n` has to wait for `x`. A field of `x` can be solved for, and so `n` need not wait for that.
void Elaborator::defer_defined_integer(const Value& integer, const Value& other) {
  if (!is_afterwards(other) || !integer.is(Value::Kind::scalar) || !integer.is_integer() ||
      !integer.type->enum_names.empty())
    return;
  const Older& written = *other.afterwards;
  const bool is_solvable = written.kind == Older::Kind::name ||
                           (written.kind == Older::Kind::call && written.operands[0].kind == Older::Kind::name);
  const std::optional<int> variable = terms_.variable_number(integer.term);
  if (!variable || is_solvable || problem_.variables[*variable].role != Variable::Role::integer) return;
  draw_afterwards(*variable);
  knowledge_.from_floats.insert(problem_.variables[*variable].name);
}

/// That solver's integers have no width, so say where the standard's could give another answer.
void Elaborator::warn_of_exact_integers(const std::string& symbol, const Value& left, const Value& right,
                                        SourceRange span) {
  if (!left.is_integer() || !right.is_integer()) return;
  const auto may_be_negative = [&](const Value& side) { return side.type->is_signed && known(side).value_or(-1) < 0; };
  const bool mixes_signs =
      left.type->is_signed != right.type->is_signed && (may_be_negative(left) || may_be_negative(right));
  if (mixes_signs || symbol == "+" || symbol == "-" || symbol == "*" || symbol == "<<" || symbol == "<<<")
    result_.diagnostics.warn(
        span, "this integer is drawn after a float, so it is exact here: it does not wrap, or lose its sign");
}

/// The elements that may be missing cannot be items, so each is a comparison of its own.
Value Elaborator::inside_afterwards(const Value& subject, std::span<const Expression> items, Frame& frame,
                                    SourceRange span) {
  Values parts{subject}, ways;
  for (const Expression& item : items) {
    const Value whole = item_afterwards(item, frame);
    Values scalars;
    add_scalars(whole, scalars);
    for (Value& one : scalars) {
      if (!whole.array || one.undefined == Terms::no) {
        parts.push_back(one);
        continue;
      }
      const Value exists = condition(terms_.invert(std::exchange(one.undefined, Terms::no)), whole.undefined, span);
      ways.push_back(afterwards(Older::Kind::binary, "&&", {exists, binary("==", subject, one, span)}, span));
    }
  }
  if (parts.size() > 1) ways.push_back(afterwards(Older::Kind::inside, "inside", parts, span));
  if (ways.empty()) return condition(Terms::no, subject.undefined, span);
  Value any = ways[0];
  for (const Value& way : std::span(ways).subspan(1)) any = afterwards(Older::Kind::binary, "||", {any, way}, span);
  return any;
}

/// Where the test is drawn jointly, only the arm that it takes has to be defined.
Value Elaborator::conditional_afterwards(const Values& parts, SourceRange span) {
  Value value = afterwards(Older::Kind::conditional, "?", parts, span);
  if (is_afterwards(parts[0])) return value;
  const auto undefined = [&](const Value& arm) {
    return arm.is(Value::Kind::operation) ? settled(arm).undefined : arm.undefined;
  };
  value.undefined =
      terms_.either(parts[0].undefined, terms_.select(parts[0].term, undefined(parts[1]), undefined(parts[2])));
  return value;
}

/// Then the floats, in the order of their declarations, and last the integers that wait for them.
void Elaborator::put_givens_first() {
  Afterwards& later = result_.afterwards;
  std::vector<floats::Declaration> declarations;
  std::vector<int> variables;
  const auto rank = [](const floats::Declaration& one) {
    return one.is_given ? 0 : one.type.scalar.is_float() ? 1 : 2;
  };
  for (int wanted = 0; wanted < 3; ++wanted) {
    for (std::size_t i = 0; i < later.variables.size(); ++i) {
      const floats::Declaration& declaration = later.syntax.declarations[i];
      if (rank(declaration) != wanted) continue;
      declarations.push_back(declaration);
      variables.push_back(later.variables[i]);
      if (declaration.is_given) later.given.push_back(givens_.at(declaration.name));
    }
  }
  later.syntax.declarations = std::move(declarations);
  later.variables = std::move(variables);
}

}  // namespace sluice::floats::sv
