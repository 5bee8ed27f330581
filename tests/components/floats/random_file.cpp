#include "tests/components/floats/random_file.hpp"

#include <cmath>

#include "tests/components/floats/samples.hpp"
#include "tests/libraries/numbers/mpfr_oracle.hpp"

namespace sluice::test {
namespace {

using Whole = numbers::Ordinal;
/// An integer or a float's bits. Nothing for a division by zero, or an element past its array's size.
using Maybe = std::optional<Whole>;

struct Term {
  std::string text;
  std::function<Maybe(const Sample&)> of;
  bool is_float = false;
  std::optional<double> literal{};  ///< A float literal, which is rounded as its place says
};

struct Truth {
  std::string text;
  std::function<bool(const Sample&)> of;
};

template <class Compute>
Whole rounded(const ScalarType& format, Compute compute, mpfr_rnd_t rounding = MPFR_RNDN) {
  oracle::Number result(256);
  const int inexact = compute(result);
  return static_cast<Whole>(oracle::encode(format, result, inexact, rounding));
}

Whole from_real(const ScalarType& format, long double real, mpfr_rnd_t rounding = MPFR_RNDN) {
  return rounded(
      format, [&](mpfr_ptr result) { return mpfr_set_ld(result, real, MPFR_RNDZ); }, rounding);
}

Whole float_operation(const ScalarType& format, char symbol, Whole first, Whole second) {
  oracle::Number a(format, first), b(format, second);
  return rounded(format, [&](mpfr_ptr r) {
    if (symbol == 'a') return mpfr_abs(r, a, MPFR_RNDZ);
    if (symbol == 's') return mpfr_sqrt(r, a, MPFR_RNDZ);
    if (symbol == 'f') return mpfr_fma(r, a, b, a, MPFR_RNDZ);
    if (symbol == 'm')
      return mpfr_nan_p(a) || mpfr_nan_p(b) ? mpfr_add(r, a, b, MPFR_RNDZ) : mpfr_min(r, a, b, MPFR_RNDZ);
    return (symbol == '+'   ? mpfr_add
            : symbol == '-' ? mpfr_sub
            : symbol == '*' ? mpfr_mul
                            : mpfr_div)(r, a, b, MPFR_RNDZ);
  });
}

Maybe integer_operation(char symbol, Whole a, Whole b) {
  if (symbol == '/' || symbol == '%') return b == 0 ? Maybe() : symbol == '/' ? a / b : a % b;
  if (symbol == '&' || symbol == '|' || symbol == '^') return symbol == '&' ? a & b : symbol == '|' ? a | b : a ^ b;
  return symbol == '+' ? a + b : symbol == '-' ? a - b : a * b;
}

class Maker {
 public:
  Maker(const std::function<int(int)>& pick, bool is_tiny, std::string prefix)
      : pick_(pick), is_tiny_(is_tiny), prefix_(std::move(prefix)) {
    format_ = oracle::format_named(
        is_tiny ? one_of<const char*>({"e2m1fn", "e2m2", "e3m1"})
                : one_of<const char*>({"f16", "bf16", "f32", "f64", "e4m3fn", "e5m2fnuz", "e7m30"}));
  }

  RandomFile make() {
    const bool has_array = pick_(4) == 0;
    for (int i = 0; i < (is_tiny_ ? 3 - 2 * has_array : 4); ++i) declare(prefix_ + static_cast<char>('a' + i), false);
    if (has_array) declare(prefix_ + "x", true);
    std::vector<Truth> statements;
    for (int count = 1 + pick_(3); count > 0; --count) statements.push_back(statement(1));
    if (pick_(3) == 0) statements.push_back(dist());
    for (const Truth& each : statements) file_.constraints += each.text + "\n";
    file_.holds = [statements](const Sample& s) {
      return std::ranges::all_of(statements, [&](const Truth& each) { return each.of(s); });
    };
    return file_;
  }

 private:
  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices[pick_(static_cast<int>(choices.size()))];
  }

  void declare(const std::string& name, bool is_array) {
    // Three floats would be too many samples to try.
    const bool has_two_floats = std::ranges::count(file_.types, format_) == 2 ||
                                (is_array && !file_.types.empty() && file_.types[0] == format_);
    const bool is_float = pick_(2) == 0 && !(is_tiny_ && has_two_floats), is_signed = pick_(2) == 0;
    const int bits = is_tiny_ ? 1 + pick_(has_two_floats ? 2 : 3) : one_of<int>({3, 8, 17, 31, 32, 33, 40});
    const ScalarType type = is_float    ? format_
                            : is_signed ? ScalarType::signed_integer(bits)
                                        : ScalarType::unsigned_integer(bits);
    const std::string spread = is_float && pick_(2) == 0 ? "(* spread = \"bits\" *) " : "";
    const std::string type_name =
        is_float ? format_.name() : (is_signed ? "bit signed [" : "bit [") + std::to_string(bits - 1) + ":0]";
    file_.declarations +=
        spread + "rand " + type_name + " " + name + (is_array ? "[];\n" + name + ".size() <= 2;\n" : ";\n");
    const std::size_t place = file_.types.size();
    if (is_array) {
      file_.size_value = static_cast<int>(place);
      file_.columns.push_back(name + "_size");
      file_.types.insert(file_.types.end(), {ScalarType::signed_integer(32), type});
      variables_.push_back({name + ".size()", [place](const Sample& s) { return s[place]; }});
      for (const std::size_t i : {0, 1})
        variables_.push_back({name + "[" + std::to_string(i) + "]",
                              [=](const Sample& s) { return i < s[place] ? Maybe(s[place + 1 + i]) : Maybe(); },
                              is_float});
    } else {
      variables_.push_back({name, [place](const Sample& s) { return s[place]; }, is_float});
    }
    file_.columns.push_back(name);
    file_.types.push_back(type);
  }

  Term constant(bool is_float) {
    if (!is_float) {
      const int value = pick_(9) - 3;
      return {"(" + std::to_string(value) + ")", [value](const Sample&) { return value; }};
    }
    const auto value = one_of<double>({-3, -1.25, -0.375, 0, 0.125, 0.5, 0.875, 1, 1.625, 2.75});
    return {"(" + std::to_string(value) + ")", [bits = from_real(format_, value)](const Sample&) { return bits; }, true,
            value};
  }

  /// A float has a variable in it, and so has the file's format.
  Term term(bool is_float, int depth) {
    if (depth == 0) {
      Term variable = one_of(variables_);
      if (variable.is_float == is_float) return variable;
      if (!is_float && pick_(2) == 0)
        return unary("$mantissa(", variable, ")", false,
                     [f = format_](Whole x) { return x & ((1 << f.mantissa_bits()) - 1); });
      if (!is_float)
        return unary("$exponent(", variable, ")", false,
                     [f = format_](Whole x) { return x >> f.mantissa_bits() & ((1 << f.exponent_bits) - 1); });
      return unary(format_.name() + "'(", variable, ")", true,
                   [f = format_](Whole x) { return from_real(f, static_cast<long double>(x)); });
    }
    const Term a = term(is_float, pick_(depth)), b = pick_(2) == 0 ? constant(is_float) : term(is_float, pick_(depth));
    if (pick_(12) == 0) {
      const Truth test = comparison(0);
      return {"(" + test.text + " ? " + a.text + " : " + b.text + ")",
              [=](const Sample& s) { return test.of(s) ? a.of(s) : b.of(s); }, is_float};
    }
    const std::string symbols = is_float ? "++--**/asfm" : depth > 1 ? "++--/%&|^" : "++--**/%&|^>";
    const char symbol = symbols[pick_(static_cast<int>(symbols.size()))];
    if (symbol == '>') return unary("(", a, " >> 1)", false, [](Whole x) { return x >> 1; });
    if (symbol == 'a' || symbol == 's')
      return unary(symbol == 'a' ? "$abs(" : "$sqrt(", a, ")", true,
                   [=, f = format_](Whole x) { return float_operation(f, symbol, x, x); });
    const std::string text = symbol == 'f'   ? "$fma(" + a.text + ", " + b.text + ", " + a.text + ")"
                             : symbol == 'm' ? "$min(" + a.text + ", " + b.text + ")"
                                             : "(" + a.text + " " + symbol + " " + b.text + ")";
    return {
        text,
        [=, f = format_](const Sample& s) {
          const Maybe x = a.of(s), y = b.of(s);
          return !x || !y ? Maybe() : is_float ? float_operation(f, symbol, *x, *y) : integer_operation(symbol, *x, *y);
        },
        is_float};
  }

  static Term unary(const std::string& before, const Term& a, const char* after, bool is_float,
                    const std::function<Whole(Whole)>& apply) {
    return {before + a.text + after,
            [=](const Sample& s) {
              const Maybe x = a.of(s);
              return x ? Maybe(apply(*x)) : x;
            },
            is_float};
  }

  Truth compare(const Term& a, const std::string& symbol, Term b) {
    if (b.literal && (symbol == "<=" || symbol == ">="))
      b.of = [bits = from_real(format_, *b.literal, symbol == "<=" ? MPFR_RNDD : MPFR_RNDU)](const Sample&) {
        return bits;
      };
    return {"(" + a.text + " " + symbol + " " + b.text + ")", [=, f = format_](const Sample& s) {
              const Maybe x = a.of(s), y = b.of(s);
              if (!x || !y) return false;
              const auto real = [&](const Term& side, Whole value) {
                return side.is_float ? value_of(f, value) : static_cast<long double>(value);
              };
              const std::partial_ordering order =
                  a.is_float || b.is_float ? real(a, *x) <=> real(b, *y) : std::partial_ordering(*x <=> *y);
              if (symbol == "!=") return order != 0;
              return (symbol.back() == '=' && order == 0) || (symbol[0] == '<' && order < 0) ||
                     (symbol[0] == '>' && order > 0);
            }};
  }

  Truth comparison(int depth) {
    const bool is_float = one_of(variables_).is_float;
    const Term a = term(is_float, pick_(depth + 1));
    const Term b = pick_(3) == 0   ? constant(is_float)
                   : pick_(8) == 0 ? term(!is_float, 0)
                                   : term(is_float, pick_(depth + 1));
    return compare(a, one_of<std::string>({"<", "<=", "==", "==", "!=", ">=", ">"}), b);
  }

  Truth item(const Term& subject, bool is_constant) {
    const auto end = [&] {
      return is_constant || pick_(2) == 0 ? constant(subject.is_float) : term(subject.is_float, pick_(2));
    };
    if (subject.is_float && format_.specials == ScalarType::Specials::ieee && pick_(4) == 0) {
      const auto corner = one_of<std::pair<std::string, double>>(
          {{"$inf", INFINITY}, {"-$inf", -INFINITY}, {"$nan", NAN}, {"-$zero", -0.0}});
      return {corner.first, [=, f = format_](const Sample& s) {
                const Maybe x = subject.of(s);
                const double value = x ? value_of(f, *x) : 1;
                return std::signbit(value) == std::signbit(corner.second) &&
                       (std::isnan(corner.second) ? std::isnan(value) : value == corner.second);
              }};
    }
    const Term low = end(), high = end();
    if (pick_(2) == 0) return {low.text, compare(subject, "==", low).of};
    const Truth above = compare(subject, ">=", low), below = compare(subject, "<=", high);
    return {"[" + low.text + " : " + high.text + "]", [=](const Sample& s) { return above.of(s) && below.of(s); }};
  }

  Truth dist() {
    const Term subject = one_of(variables_);
    const Truth a = item(subject, true), b = item(subject, true);
    return {subject.text + " dist {" + a.text + " := 1, " + b.text + " :/ 2};",
            [=](const Sample& s) { return a.of(s) || b.of(s); }};
  }

  Truth condition(int depth) {
    const int kind = depth == 0 ? 0 : pick_(8);
    if (kind < 4) return comparison(2);
    if (kind == 4) {
      const Term subject = term(one_of(variables_).is_float, pick_(2));
      const Truth a = item(subject, false), b = item(subject, false);
      return {"(" + subject.text + " inside {" + a.text + ", " + b.text + "})",
              [=](const Sample& s) { return a.of(s) || b.of(s); }};
    }
    const Truth a = condition(depth - 1), b = condition(depth - 1);
    if (kind == 5) return {"!" + a.text, [=](const Sample& s) { return !a.of(s); }};
    return {"(" + a.text + (kind == 6 ? " && " : " || ") + b.text + ")",
            [=](const Sample& s) { return kind == 6 ? a.of(s) && b.of(s) : a.of(s) || b.of(s); }};
  }

  Truth statement(int depth) {
    if (depth == 0 || pick_(3) > 0) {
      const Truth required = condition(2);
      return {required.text + ";", required.of};
    }
    const Truth test = comparison(1), then = statement(depth - 1), otherwise = statement(depth - 1);
    if (pick_(2) == 0)
      return {test.text + " -> " + then.text, [=](const Sample& s) { return !test.of(s) || then.of(s); }};
    return {"if (" + test.text + ") " + then.text + " else " + otherwise.text,
            [=](const Sample& s) { return test.of(s) ? then.of(s) : otherwise.of(s); }};
  }

  const std::function<int(int)>& pick_;
  bool is_tiny_;
  std::string prefix_;
  ScalarType format_;
  std::vector<Term> variables_;
  RandomFile file_;
};

}  // namespace

RandomFile random_file(const std::function<int(int)>& pick, bool is_tiny, const std::string& prefix) {
  return Maker(pick, is_tiny, prefix).make();
}

}  // namespace sluice::test
