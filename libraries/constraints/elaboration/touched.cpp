#include "libraries/constraints/elaboration/touched.hpp"

#include <algorithm>

namespace sluice::floats::sv {
namespace {

using Kind = Expression::Kind;

// Of the language and of UVM. Any other function that is not in the file may change all that it is given.
const Touches::Names methods_that_only_read{
    "size", "num",  "exists",     "sum",        "product",   "and",          "or",       "xor",          "min",
    "max",  "find", "find_index", "find_first", "find_last", "unique_index", "unique",   "len",          "substr",
    "name", "atoi", "first",      "last",       "next",      "prev",         "get_name", "get_full_name"};
const Touches::Names functions_with_only_inputs{"create", "set",    "push_back", "push_front", "insert",
                                                "delete", "exists", "put",       "write",      "sample"};
const Touches::Names system_functions_with_outputs{"$value$plusargs", "$cast",  "$sscanf",   "$fscanf",
                                                   "$fread",          "$fgets", "$readmemh", "$readmemb"};

bool is_the_object(const Expression& written) {
  return written.kind == Kind::name && (written.text == "this" || written.text == "super");
}

/// The member that `a[i].b` or `this.a.sort()` begins with, or each of those in `{a, b}`. For `p::a` it is `::a`.
void add_roots(const Expression& written, Touches::Names& into) {
  if (written.kind == Kind::name || (written.kind == Kind::member && is_the_object(written.operands[0]))) {
    into.insert(written.text);
  } else if (written.kind == Kind::scoped) {
    into.insert("::" + written.text);
  } else if (written.kind == Kind::concatenation || written.kind == Kind::pattern) {
    for (const Expression& part : written.operands) add_roots(part, into);
  } else if (!written.operands.empty() && written.kind != Kind::system) {
    add_roots(written.operands[0], into);
  }
}

bool has_call(const Expression& written) {
  return written.kind == Kind::call || std::ranges::any_of(written.operands, has_call);
}

bool only_returns(const Function* function) {
  return std::ranges::all_of(function->body, [](const Action& action) {
    return action.kind == Action::Kind::give && !has_call(action.value);
  });
}

}  // namespace

std::optional<std::vector<std::string>> dotted_path(const Expression& written) {
  if (is_the_object(written)) return std::vector<std::string>();
  if (written.kind == Kind::name) return std::vector{written.text};
  if (written.kind != Kind::member) return std::nullopt;
  std::optional<std::vector<std::string>> path = dotted_path(written.operands[0]);
  if (path) path->push_back(written.text);
  return path;
}

bool makes_plain_object(const Expression& written) {
  if (written.kind == Kind::call) return written.operands[0].text == "create";
  const auto is_text = [](const Expression& argument) {
    return argument.kind == Kind::unreadable || argument.text == "$sformatf";
  };
  return written.kind == Kind::new_object && std::ranges::all_of(written.operands, is_text);
}

const Function* function_named(const Scope& scope, std::string_view name) {
  const auto found = std::ranges::find(scope.functions, name, &Function::name);
  return found == scope.functions.end() ? nullptr : &*found;
}

std::pair<const Function*, Frame*> inherited_function(Frame* part, const std::string& name) {
  for (; part != nullptr; part = part->base)
    if (const Function* found = part->scope != nullptr ? function_named(*part->scope, name) : nullptr)
      return {found, part};
  return {};
}

Frame* declaring_frame(Frame& object, const std::string& name) {
  for (Frame* part = &object; part != nullptr; part = part->base)
    if (std::ranges::count(part->scope->declarations, name, &Declaration::name) != 0) return part;
  return nullptr;
}

Touches::Touches(const Scope& file) {
  index(file);
  find_handles(file);
  for (const Function* constructor : functions_named("new")) {
    Names touched;
    for (const Action& action : constructor->body) add(action, touched);
    for (const Declaration& formal : constructor->arguments)
      constructors_change_arguments_ |= is_handle(formal) && touched.contains(formal.name);
  }
  for (const auto& [name, functions] : functions_)
    for (const Function* function : functions)
      for (const Action& action : function->body) add(action, touched_anywhere_);
}

Touches::Names Touches::of(const Action& action, const Frame& object) const {
  Names touched;
  add(action, touched);
  return with_callees(std::move(touched), object);
}

Touches::Names Touches::in_passing(const Action& action, const Frame& object) const {
  Names touched = action.words;
  if (action.kind == Action::Kind::assign) {
    add_assigned(action, touched);
    add(action.value, touched);
  } else if (action.value.kind == Kind::call) {
    add_arguments(action.value, touched);
  }
  return with_callees(std::move(touched), object);
}

bool Touches::changes_shared(const Scope& owner, const Declaration& variable) const {
  const auto is_touched = [&](const char* prefix) { return touched_anywhere_.contains(prefix + variable.name); };
  if (variable.is_static) return is_touched("::") || is_touched("") || is_touched(".");
  return is_touched("::") || (owner.kind != Scope::Kind::class_type && is_touched(""));
}

void Touches::index(const Scope& scope) {
  if (scope.kind == Scope::Kind::class_type) classes_.insert(scope.name);
  for (const Function& function : scope.functions) functions_[function.name].push_back(&function);
  for (const std::unique_ptr<Scope>& inner : scope.scopes) index(*inner);
}

void Touches::find_handles(const Scope& scope) {
  for (const Declaration& member : scope.declarations)
    if (member.kind == Declaration::Kind::variable && is_handle(member)) handles_.insert(member.name);
  for (const Function& function : scope.functions)
    for (const Declaration& formal : function.arguments)
      if (is_handle(formal)) handles_.insert(formal.name);
  for (const std::unique_ptr<Scope>& inner : scope.scopes) find_handles(*inner);
}

bool Touches::is_handle(const Declaration& declaration) const {
  return declaration.type && classes_.contains(declaration.type->name.text);
}

/// An object may be changed through any copy of its handle.
void Touches::add_if_handle(const Expression& written, Names& into) const {
  const Expression* last = &written;
  while (last->kind == Kind::index || (last->kind == Kind::keyed && !last->operands.empty())) last = &last->operands[0];
  if (is_the_object(*last)) into.insert(whole_object);
  if ((last->kind == Kind::name || last->kind == Kind::member) && handles_.contains(last->text)) add_roots(*last, into);
}

/// A handle that is put into another object is warned of there.
void Touches::add_assigned(const Action& assignment, Names& into) const {
  const std::optional<std::vector<std::string>> path = dotted_path(assignment.target);
  if (path && path->size() > 1) {
    into.insert("." + path->back());
  } else {
    add_if_handle(assignment.value, into);
  }
}

/// In any class or package.
std::span<const Function* const> Touches::functions_named(const std::string& name) const {
  const auto found = functions_.find(name);
  if (found == functions_.end()) return {};
  return found->second;
}

bool Touches::may_change_arguments(const std::string& function) const {
  if (function == "new") return false;
  if (functions_named(function).empty()) return !functions_with_only_inputs.contains(function);
  return std::ranges::any_of(functions_named(function), [&](const Function* one) {
    return one->has_outputs ||
           std::ranges::any_of(one->arguments, [&](const Declaration& formal) { return is_handle(formal); });
  });
}

bool Touches::may_change_its_object(const std::string& method) const {
  if (functions_named(method).empty()) return !methods_that_only_read.contains(method);
  return !std::ranges::all_of(functions_named(method), only_returns);
}

void Touches::add_arguments(const Expression& call, Names& into) const {
  const std::string& function = call.operands[0].text;
  const bool are_changed = may_change_arguments(function);
  for (const Expression& argument : std::span(call.operands).subspan(1)) {
    if (are_changed) add_roots(argument, into);
    if (are_changed && is_the_object(argument) && !functions_named(function).empty()) into.insert(whole_object);
    add(argument, into);
  }
}

void Touches::add(const Expression& written, Names& into) const {
  if (written.text == "rand_mode" || written.text == "constraint_mode") into.insert(written.text);
  if (written.kind == Kind::call) {
    const Expression& callee = written.operands[0];
    if (callee.kind != Kind::member || may_change_its_object(callee.text)) add_roots(callee, into);
    add(callee, into);
    return add_arguments(written, into);
  }
  const bool pops = written.kind == Kind::member && (written.text == "pop_front" || written.text == "pop_back");
  const bool has_outputs = written.kind == Kind::system && system_functions_with_outputs.contains(written.text);
  for (const Expression& operand : written.operands) {
    if (pops || has_outputs) add_roots(operand, into);
    if (written.kind == Kind::new_object && constructors_change_arguments_) add_if_handle(operand, into);
    add(operand, into);
  }
}

void Touches::add(const Action& action, Names& into) const {
  if (action.kind == Action::Kind::assign && !makes_plain_object(action.value)) add_roots(action.target, into);
  if (action.kind == Action::Kind::assign) add_assigned(action, into);
  if (action.kind == Action::Kind::evaluate) add_roots(action.value, into);
  if (action.kind == Action::Kind::give) into.insert("return");
  into.insert(action.words.begin(), action.words.end());
  add(action.target, into);
  add(action.value, into);
  for (const Declaration& local : action.declarations) {
    if (!local.value) continue;
    add_if_handle(*local.value, into);
    add(*local.value, into);
  }
  for (const Action& inner : action.body) add(inner, into);
  for (const Action& inner : action.otherwise) add(inner, into);
}

Touches::Names Touches::with_callees(Names touched, const Frame& object) const {
  const Frame* whole = &object;
  while (whole->derived != nullptr) whole = whole->derived;
  for (std::vector<std::string> callees(touched.begin(), touched.end()); !callees.empty();) {
    const std::string callee = callees.back().substr(callees.back().starts_with("::") ? 2 : 0);
    callees.pop_back();
    Names inner;
    for (const Frame* part = whole; part != nullptr && callee != "new"; part = part->base) {
      if (const Function* function = function_named(*part->scope, callee))
        for (const Action& one : function->body) add(one, inner);
    }
    for (const std::string& name : inner)
      if (name != "return" && touched.insert(name).second) callees.push_back(name);
  }
  return touched;
}

}  // namespace sluice::floats::sv
