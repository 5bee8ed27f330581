#include "libraries/opencl_c/macros.hpp"

#include <set>

namespace sluice::opencl_c {
namespace {

constexpr std::size_t max_tokens = 1 << 20, max_depth = 200;

void append(Tokens& tokens, TokenSpan more) { tokens.insert(tokens.end(), more.begin(), more.end()); }

/// What a call gives for the parameter that `name` may be.
std::optional<TokenSpan> argument_for(const std::string& name, const Tokens& parameters, TokenSpan arguments) {
  const auto place = static_cast<std::size_t>(std::ranges::find(parameters, name) - parameters.begin());
  if (place == parameters.size()) return {};
  const std::vector<TokenSpan> parts = split(arguments, ",");
  if (place >= parts.size()) return TokenSpan();
  return name == "__VA_ARGS__" ? TokenSpan(parts[place].begin(), arguments.end()) : parts[place];
}

Tokens paste(const Tokens& tokens) {
  Tokens pasted;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != "##") {
      pasted.push_back(tokens[at]);
    } else if (!pasted.empty() && pasted.back() != "," && at + 1 < tokens.size()) {
      pasted.back() += tokens[++at];
    }
  }
  std::erase(pasted, "");
  return pasted;
}

class Expander {
 public:
  explicit Expander(const Macros& macros) : macros_(macros) {}

  bool gave_up() const { return gave_up_; }

  Tokens expand(TokenSpan code) {
    spent_ += code.size();
    gave_up_ = gave_up_ || spent_ > max_tokens || depth_ == max_depth;
    ++depth_;
    Tokens result;
    for (std::size_t at = 0; at < code.size() && !gave_up_; ++at) {
      const auto found = macros_.find(code[at]);
      if (found == macros_.end() || active_.contains(code[at])) {
        result.push_back(code[at]);
        continue;
      }
      const bool is_called = token_at(code, at + 1) == "(" && closing(code, at + 1) < code.size();
      const TokenSpan call = is_called ? code.subspan(at + 1, closing(code, at + 1) - at) : TokenSpan();
      for (const Macro& macro : found->second) {
        if (found->second.size() > 1) result.emplace_back(alternative_mark);
        append(result, expand_use(code[at], macro, call));
      }
      at += call.size();
    }
    --depth_;
    return result;
  }

 private:
  /// `call` is the parenthesis after the name, if there is one.
  Tokens expand_use(const std::string& name, const Macro& macro, TokenSpan call) {
    if (macro.parameters && call.empty()) return {name};
    Tokens replaced = paste(macro.parameters ? substitute(macro.body, *macro.parameters, inside(call, 0)) : macro.body);
    // The body may be the name of a macro that takes them.
    if (!macro.parameters) append(replaced, expand(call));
    active_.insert(name);
    Tokens result = expand(replaced);
    active_.erase(name);
    return result;
  }

  Tokens substitute(const Tokens& body, const Tokens& parameters, TokenSpan arguments) {
    Tokens result;
    for (std::size_t at = 0; at < body.size(); ++at) {
      const std::optional<TokenSpan> argument = argument_for(body[at], parameters, arguments);
      if (!argument) {
        result.push_back(body[at]);
      } else if (token_at(body, at - 1) == "#") {
        result.back() = "\"\"";
      } else if (token_at(body, at - 1) != "##" && token_at(body, at + 1) != "##") {
        append(result, expand(*argument));
      } else if (argument->empty()) {
        result.emplace_back();
      } else {
        append(result, *argument);
      }
    }
    return result;
  }

  const Macros& macros_;
  std::set<std::string> active_;
  std::size_t spent_ = 0, depth_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::optional<Tokens> expand_macros(TokenSpan code, const Macros& macros) {
  Expander expander(macros);
  Tokens expanded = expander.expand(code);
  if (expander.gave_up()) return {};
  return expanded;
}

}  // namespace sluice::opencl_c
