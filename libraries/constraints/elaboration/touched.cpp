#include "libraries/constraints/elaboration/touched.hpp"

#include <algorithm>

namespace sluice::floats::sv {
namespace {

bool is_the_object(const Expression& written) {
  return written.kind == Expression::Kind::name && (written.text == "this" || written.text == "super");
}

/// The member that `a[i].b` or `this.a.sort()` begins with.
std::string root_name(const Expression& written) {
  const bool is_own = written.kind == Expression::Kind::member && is_the_object(written.operands[0]);
  if (written.kind == Expression::Kind::name || is_own) return written.text;
  return written.operands.empty() || written.kind == Expression::Kind::system ? "" : root_name(written.operands[0]);
}

/// These give their results through their arguments, as `uvm_config_db::get` does.
bool fills_arguments(const std::string& function) {
  return function == "get" || function == "randomize" || function == "$value$plusargs" || function == "$cast" ||
         function == "$sscanf" || function == "$fscanf";
}

void add_touched(const Expression& written, std::set<std::string>& into) {
  const bool is_call = written.kind == Expression::Kind::call;
  const std::string& name = is_call ? written.operands[0].text : written.text;
  if (name == "rand_mode" || name == "constraint_mode") into.insert(name);
  if (is_call && dotted_path(written.operands[0]) == std::vector{name}) into.insert(name);
  for (const Expression& operand : written.operands) {
    if ((is_call || written.kind == Expression::Kind::system) && fills_arguments(name)) into.insert(root_name(operand));
    add_touched(operand, into);
  }
}

void add_touched(const Action& action, std::set<std::string>& into) {
  if (action.kind == Action::Kind::assign && !makes_plain_object(action.value)) into.insert(root_name(action.target));
  if (action.kind == Action::Kind::evaluate) into.insert(root_name(action.value));
  if (action.kind == Action::Kind::give) into.insert("return");
  into.insert(action.words.begin(), action.words.end());
  add_touched(action.value, into);
  for (const Action& inner : action.body) add_touched(inner, into);
  for (const Action& inner : action.otherwise) add_touched(inner, into);
}

}  // namespace

std::optional<std::vector<std::string>> dotted_path(const Expression& written) {
  if (is_the_object(written)) return std::vector<std::string>();
  if (written.kind == Expression::Kind::name) return std::vector{written.text};
  if (written.kind != Expression::Kind::member) return std::nullopt;
  std::optional<std::vector<std::string>> path = dotted_path(written.operands[0]);
  if (path) path->push_back(written.text);
  return path;
}

bool makes_plain_object(const Expression& written) {
  if (written.kind == Expression::Kind::call) return written.operands[0].text == "create";
  const auto is_text = [](const Expression& argument) {
    return argument.kind == Expression::Kind::unreadable || argument.text == "$sformatf";
  };
  return written.kind == Expression::Kind::new_object && std::ranges::all_of(written.operands, is_text);
}

std::set<std::string> touched_by(const Action& action, const Frame& object) {
  std::set<std::string> touched;
  add_touched(action, touched);
  const Frame* whole = &object;
  while (whole->derived != nullptr) whole = whole->derived;
  for (std::vector<std::string> callees(touched.begin(), touched.end()); !callees.empty();) {
    const std::string callee = std::move(callees.back());
    callees.pop_back();
    std::set<std::string> inner;
    for (const Frame* part = whole; part != nullptr && callee != "new"; part = part->base) {
      if (const Function* function = function_named(*part->scope, callee))
        for (const Action& one : function->body) add_touched(one, inner);
    }
    for (const std::string& name : inner)
      if (name != "return" && touched.insert(name).second) callees.push_back(name);
  }
  return touched;
}

const Function* function_named(const Scope& scope, std::string_view name) {
  const auto found = std::ranges::find(scope.functions, name, &Function::name);
  return found == scope.functions.end() ? nullptr : &*found;
}

Frame* declaring_frame(Frame& object, const std::string& name) {
  for (Frame* part = &object; part != nullptr; part = part->base)
    if (std::ranges::count(part->scope->declarations, name, &Declaration::name) != 0) return part;
  return nullptr;
}

}  // namespace sluice::floats::sv
