#include "libraries/opencl_c/pointer_use.hpp"

#include "libraries/opencl_c/data_flow.hpp"

namespace sluice::opencl_c {
namespace {

/// One place where a pointer's name stands.
struct Mention {
  bool loads = false, stores = false;
  bool escapes = false;      ///< The address goes somewhere else
  TokenSpan index{};         ///< What says which element
  std::string call{};        ///< The function that it is passed to
  std::size_t position = 0;  ///< Among that call's arguments
};

/// The tokens from `first` to `last`, both included.
struct Extent {
  std::size_t first, last;
};

Extent with_parentheses(TokenSpan tokens, Extent extent) {
  while (token_at(tokens, extent.first - 1) == "(" && token_at(tokens, extent.last + 1) == ")" &&
         !is_name(token_at(tokens, extent.first - 2))) {
    extent = {extent.first - 1, extent.last + 1};
  }
  return extent;
}

/// For `p[i]` or `*p`, with any members after it.
Mention use_of_element(TokenSpan tokens, Extent element, TokenSpan index) {
  element = with_parentheses(tokens, element);
  while (token_at(tokens, element.last + 1) == ".")
    element = with_parentheses(tokens, {element.first, element.last + 2});
  const std::string_view before = token_at(tokens, element.first - 1), after = token_at(tokens, element.last + 1);
  if ((before == "&" && may_be_unary(tokens, element.first - 1)) || is_one_of(after, {"[", "->"}))
    return {.escapes = true};
  if (after == "=") return {.stores = true, .index = index};
  return {.loads = true, .stores = is_assignment(after) || is_one_of(before, {"++", "--"}), .index = index};
}

/// For a pointer that begins an argument of a call.
Mention use_as_argument(TokenSpan tokens, std::size_t at) {
  const std::size_t open = enclosing(tokens, at);
  if (token_at(tokens, open) != "(") return {.escapes = true};
  const std::string call(token_at(tokens, open - 1));
  const std::vector<TokenSpan> arguments = split(inside(tokens, open), ",");
  if (call.starts_with("get_image_")) return {};
  if (call.starts_with("read_image")) return {.loads = true, .call = call};
  if (call.starts_with("write_image") && arguments.size() == 3)
    return {.stores = true, .index = arguments[1], .call = call};
  if (call.starts_with("vload")) return {.loads = true};
  if (call.starts_with("vstore") && arguments.size() == 3 && arguments[2].size() == 1)
    return {.stores = true, .index = arguments[1], .call = call};
  const std::size_t position = split(tokens.first(at).subspan(open + 1), ",").size() - 1;
  return {.escapes = true, .call = call, .position = position};
}

Mention mention_at(TokenSpan tokens, std::size_t at) {
  const Extent name = with_parentheses(tokens, {at, at});
  const std::string_view before = token_at(tokens, name.first - 1), after = token_at(tokens, name.last + 1);
  if (after == "[")
    return use_of_element(tokens, {name.first, closing(tokens, name.last + 1)}, inside(tokens, name.last + 1));
  if (before == "*" && !is_one_of(after, {"++", "--"}) && may_be_unary(tokens, name.first - 1))
    return use_of_element(tokens, {name.first - 1, name.last}, {});
  if (is_one_of(before, {"(", ","})) return use_as_argument(tokens, name.first);
  return {.escapes = true};
}

/// Whether the program's own function, to which a pointer is passed, surely does nothing but load through it.
bool callee_only_loads(const Outline& outline, const Mention& passing, int depth) {
  constexpr int max_call_depth = 4;
  const auto callee = outline.functions.find(passing.call);
  if (callee == outline.functions.end() || depth == max_call_depth) return false;
  for (const Function& function : callee->second) {
    const std::vector<TokenSpan> parameters = split(function.parameters, ",");
    if (passing.position >= parameters.size() || parameters[passing.position].empty()) return false;
    const std::string& name = parameters[passing.position].back();
    if (!is_name(name)) return false;
    for (std::size_t at = 0; at < function.body.size(); ++at) {
      if (function.body[at] != name) continue;
      const Mention mention = mention_at(function.body, at);
      if (mention.stores || (mention.escapes && !callee_only_loads(outline, mention, depth + 1))) return false;
    }
  }
  return true;
}

bool has_branch(TokenSpan tokens) {
  return std::ranges::any_of(tokens, [](const std::string& token) { return is_one_of(token, {"?", "&&", "||"}); });
}

bool is_first_id(TokenSpan tokens) { return std::ranges::equal(tokens, Tokens{"get_global_id", "(", "0", ")"}); }

class KernelReader {
 public:
  KernelReader(const Outline& outline, const Function& kernel, const std::vector<Statement>& statements,
               const std::set<std::string>& pointers)
      : outline_(outline), kernel_(kernel), statements_(statements), flow_(kernel, statements, pointers) {}

  PointerUse use_of(const std::string& pointer) const {
    if (std::ranges::count(kernel_.parameters, pointer) == 0) return PointerUse::anything();
    PointerUse use;
    for (const Statement& statement : statements_) {
      const TokenSpan tokens = statement.tokens;
      for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] != pointer || is_one_of(token_at(tokens, at - 1), {".", "->"})) continue;
        const Mention mention = mention_at(tokens, at);
        if (mention.escapes && !callee_only_loads(outline_, mention, 0)) return PointerUse::anything();
        if (mention.escapes) use.loads = true;
        add(mention, statement, has_branch(tokens.first(at)), use);
      }
    }
    return use;
  }

 private:
  void add(const Mention& mention, const Statement& statement, bool follows_branch, PointerUse& use) const {
    use.loads = use.loads || mention.loads;
    use.stores = use.stores || mention.stores;
    if (mention.stores && (follows_branch || flow_.runs_by_data(statement) || flow_.depends_on_data(mention.index)))
      use.stores_by_data = true;
    if (mention.call.starts_with("read_image") || mention.call.starts_with("write_image"))
      use.image_calls.insert(mention.call);
    if (mention.call.empty() && !follows_branch && always_runs(statement) && is_own_index(mention.index))
      use.touches_own_element = true;
  }

  bool always_runs(const Statement& statement) const {
    const auto jumps = [](const std::string& token) { return is_one_of(token, {"return", "goto"}); };
    return statement.conditions.empty() && !kernel_.has_alternatives && std::ranges::none_of(kernel_.body, jumps);
  }

  /// `get_global_id(0)`, or a variable that is given that and nothing else.
  bool is_own_index(TokenSpan index) const {
    if (index.size() != 1) return is_first_id(index);
    if (flow_.depends_on_data(index)) return false;
    std::ptrdiff_t assignments = 0;
    bool is_given_id = false;
    for (const Statement& statement : statements_) {
      assignments += std::ranges::count(assigned_names(statement.tokens), index[0]);
      const std::vector<TokenSpan> sides = split(statement.tokens, "=");
      if (sides.size() != 2 || sides[0].empty() || sides[0].back() != index[0]) continue;
      const bool is_narrow = sides[0].size() > 1 && is_one_of(sides[0].end()[-2], {"char", "uchar", "short", "ushort"});
      is_given_id = is_first_id(sides[1]) && statement.conditions.empty() && !is_narrow;
    }
    return is_given_id && assignments == 1;
  }

  const Outline& outline_;
  const Function& kernel_;
  const std::vector<Statement>& statements_;
  DataFlow flow_;
};

/// Where either of two definitions may be the one that is compiled.
PointerUse either(PointerUse a, const PointerUse& b) {
  a.image_calls.insert(b.image_calls.begin(), b.image_calls.end());
  return {a.loads || b.loads, a.stores || b.stores, a.stores_by_data || b.stores_by_data,
          a.touches_own_element && b.touches_own_element, a.image_calls};
}

}  // namespace

std::map<std::string, PointerUse> pointer_uses(const Outline& outline, const std::string& kernel,
                                               const std::set<std::string>& pointers) {
  std::map<std::string, PointerUse> unknown, uses;
  for (const std::string& pointer : pointers) unknown[pointer] = PointerUse::anything();
  if (!outline.is_whole || !outline.functions.contains(kernel)) return unknown;
  for (const Function& function : outline.functions.at(kernel)) {
    const std::optional<std::vector<Statement>> statements = statements_of(function.body);
    if (!statements) return unknown;
    const KernelReader reader(outline, function, *statements, pointers);
    for (const std::string& pointer : pointers) {
      const PointerUse use = reader.use_of(pointer);
      uses[pointer] = uses.contains(pointer) ? either(uses[pointer], use) : use;
    }
  }
  return uses;
}

}  // namespace sluice::opencl_c
