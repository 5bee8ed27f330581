#include "libraries/constraints/reader/preprocessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/files.hpp>

namespace sluice::floats::sv {
namespace {

constexpr int max_expansion_depth = 64;
constexpr std::size_t max_tokens = 2'000'000;

/// They and the rest of their line change no constraint.
constexpr std::string_view idle_directives[] = {
    "timescale",         "default_nettype",     "resetall",       "celldefine",  "endcelldefine", "pragma", "line",
    "unconnected_drive", "nounconnected_drive", "begin_keywords", "end_keywords"};

bool belongs_to_uvm(std::string_view name) { return name.starts_with("uvm_") || name.starts_with("ovm_"); }

Token problem_at(const Token& token, std::string message) {
  return {Token::Kind::problem, std::move(message), token.span};
}

bool is_symbol(const Token& token, std::string_view text) {
  return token.kind == Token::Kind::symbol && token.text == text;
}

/// Joins the tokens on either side of each pair of backticks.
std::vector<Token> pasted(const std::vector<Token>& tokens) {
  std::vector<Token> result;
  bool joins = false;
  for (const Token& token : tokens) {
    const auto is_word = [](const Token& one) { return one.kind != Token::Kind::symbol; };
    if (joins && !token.follows_space && !result.empty() && is_word(result.back()) && is_word(token)) {
      result.back().text += token.text;
    } else if (!is_symbol(token, "``")) {
      result.push_back(token);
    }
    joins = is_symbol(token, "``") && !token.follows_space;
  }
  return result;
}

}  // namespace

class Preprocessor::Input {
 public:
  explicit Input(Tokens tokens) : tokens_(std::move(tokens)) {}

  bool is_at_end() const { return at_ == tokens_.size(); }
  const Token& peek() const { return is_at_end() ? end_ : tokens_[at_]; }
  const Token& take() { return is_at_end() ? end_ : tokens_[at_++]; }

  Tokens rest_of_line() {
    Tokens line;
    while (!is_at_end() && !peek().starts_line) line.push_back(take());
    return line;
  }

  /// From an opening parenthesis to its partner, cut at the outer commas.
  std::vector<Tokens> arguments(const SourceFile& source) {
    std::vector<Tokens> all(1);
    const SourceRange opening = take().span;
    for (int depth = 0; !is_at_end();) {
      const Token& token = take();
      depth += is_symbol(token, "(") || is_symbol(token, "[") || is_symbol(token, "{");
      depth -= is_symbol(token, ")") || is_symbol(token, "]") || is_symbol(token, "}");
      if (depth < 0) return all;
      if (depth == 0 && is_symbol(token, ",")) {
        all.emplace_back();
      } else {
        all.back().push_back(token);
      }
    }
    source.refuse(opening, "this has no `)`");
  }

 private:
  Tokens tokens_;
  std::size_t at_ = 0;
  Token end_;
};

void Preprocessor::impose(const std::string& name, SourceRange value) {
  macros_[name] = {.body = tokens_of(source_, value)};
  imposed_.insert(name);
}

std::vector<Token> Preprocessor::expand(SourceRange part, const std::filesystem::path& folder) {
  if (tokens_seen_ == 0) first_folder_ = folder;
  Tokens output;
  process(tokens_of(source_, part), folder, output);
  output.push_back({.span = {part.end, part.end}});
  return output;
}

void Preprocessor::process(Tokens tokens, const std::filesystem::path& folder, Tokens& output) {
  if (tokens.empty()) return;
  tokens_seen_ += tokens.size();
  if (depth_ > max_expansion_depth) source_.refuse(tokens[0].span, "a macro or an include leads back to itself");
  if (tokens_seen_ > max_tokens) source_.refuse(tokens[0].span, "the macros and includes make too much text");
  ++depth_;
  std::vector<Condition> conditions;
  for (Input input(std::move(tokens)); !input.is_at_end();) {
    const Token& token = input.take();
    const bool is_directive = token.kind == Token::Kind::directive;
    if (is_directive && follow_condition(token, input, conditions)) continue;
    if (!conditions.empty() && !conditions.back().is_open) continue;
    if (!is_directive) {
      output.push_back(token);
    } else if (token.text == "define") {
      define(input);
    } else if (token.text == "undef") {
      if (const std::string& name = input.take().text; !imposed_.contains(name)) macros_.erase(name);
    } else if (token.text == "include") {
      include(token, input, folder, output);
    } else if (std::ranges::count(idle_directives, token.text) != 0) {
      input.rest_of_line();
    } else if (is_defined(token)) {
      process(replacement(token, macros_.at(token.text), input), folder, output);
    } else {
      pass_over_macro(token, input, output);
    }
  }
  if (!conditions.empty()) source_.refuse(conditions.back().span, "this has no `endif");
  --depth_;
}

/// One of UVM's leaves an empty statement, so that an `if` before it does not take the next.
void Preprocessor::pass_over_macro(const Token& use, Input& input, Tokens& output) const {
  const bool has_arguments = is_symbol(input.peek(), "(");
  if (has_arguments) input.arguments(source_);
  if (!belongs_to_uvm(use.text)) {
    output.push_back(
        problem_at(use, fmt::format("the macro `{0} is not defined: give it with --define {0}=VALUE", use.text)));
  } else if (has_arguments && !is_symbol(input.peek(), ";")) {
    output.push_back({Token::Kind::symbol, ";", use.span});
  }
}

/// False for any other directive.
bool Preprocessor::follow_condition(const Token& directive, Input& input, std::vector<Condition>& conditions) {
  const std::string& word = directive.text;
  if (word == "ifdef" || word == "ifndef") {
    const bool is_read = conditions.empty() || conditions.back().is_open;
    const bool holds = is_defined(input.take()) == (word == "ifdef");
    conditions.push_back({directive.span, is_read && holds, !is_read || holds});
    return true;
  }
  if (word != "else" && word != "elsif" && word != "endif") return false;
  if (conditions.empty()) source_.refuse(directive.span, "this has no `ifdef");
  if (word == "endif") {
    conditions.pop_back();
    return true;
  }
  Condition& condition = conditions.back();
  condition.is_open = (word == "else" || is_defined(input.take())) && !condition.is_spent;
  condition.is_spent |= condition.is_open;
  return true;
}

bool Preprocessor::is_defined(const Token& name) {
  used_.insert(name.text);
  return macros_.contains(name.text);
}

void Preprocessor::define(Input& input) {
  if (input.peek().starts_line) return;
  const std::string name = input.take().text;
  const Token& next = input.peek();
  Macro macro{.takes_arguments = is_symbol(next, "(") && !next.follows_space && !next.starts_line};
  // Simulators let the parameters go on over lines that end in no backslash.
  for (const Tokens& parameter : macro.takes_arguments ? input.arguments(source_) : std::vector<Tokens>()) {
    if (parameter.empty()) continue;
    macro.parameters.push_back(parameter[0].text);
    macro.fallbacks.emplace_back(parameter.begin() + std::min<std::ptrdiff_t>(2, std::ssize(parameter)),
                                 parameter.end());
  }
  macro.body = input.rest_of_line();
  if (!imposed_.contains(name)) macros_[name] = std::move(macro);
}

void Preprocessor::include(const Token& directive, Input& input, const std::filesystem::path& folder, Tokens& output) {
  const Tokens line = input.peek().kind == Token::Kind::string ? Tokens{input.take()} : input.rest_of_line();
  if (line.size() != 1 || line[0].kind != Token::Kind::string)
    return output.push_back(problem_at(directive, "`include takes a file's name in quotes"));
  const std::filesystem::path name = line[0].text.substr(1, line[0].text.size() - 2);
  if (belongs_to_uvm(name.filename().string())) return;
  for (const std::filesystem::path& path : {folder / name, first_folder_ / name}) {
    if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable)) continue;
    if (std::ranges::count(included_, path) == 0) included_.push_back(path);
    const SourceRange text = source_.append(path.string(), read_text_file(path));
    return process(tokens_of(source_, text), path.parent_path(), output);
  }
  output.push_back(problem_at(line[0], fmt::format("there is no file {} beside this one", line[0].text)));
}

/// The body stands where the macro is used, so that messages point there.
Preprocessor::Tokens Preprocessor::replacement(const Token& use, const Macro& macro, Input& input) const {
  std::vector<Tokens> arguments;
  if (macro.takes_arguments) {
    if (!is_symbol(input.peek(), "(")) return {problem_at(use, fmt::format("`{} takes arguments", use.text))};
    arguments = input.arguments(source_);
    if (arguments.size() > std::max<std::size_t>(macro.parameters.size(), 1))
      return {problem_at(use, fmt::format("`{} takes {} arguments", use.text, macro.parameters.size()))};
    arguments.resize(macro.parameters.size());
  }
  Tokens body;
  for (const Token& token : macro.body) {
    const auto which =
        static_cast<std::size_t>(std::ranges::find(macro.parameters, token.text) - macro.parameters.begin());
    if (token.kind != Token::Kind::name || which == macro.parameters.size()) {
      body.push_back(token);
      body.back().span = use.span;
      continue;
    }
    const Tokens& argument = arguments[which].empty() ? macro.fallbacks[which] : arguments[which];
    const auto first = body.insert(body.end(), argument.begin(), argument.end());
    if (first != body.end()) first->follows_space = token.follows_space;
    if (body.size() > max_tokens) break;
  }
  return pasted(body);
}

}  // namespace sluice::floats::sv
