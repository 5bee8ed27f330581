// What a method may change, judged from its text alone. In doubt, a name counts as changed.
#pragma once

#include "libraries/constraints/elaboration/values.hpp"

namespace sluice::floats::sv {

/// The names in `this.a.b`, without the `this` or `super`. Nothing for any other kind of expression.
std::optional<std::vector<std::string>> dotted_path(const Expression& written);
/// `new` with no arguments but a name, or the factory's `create`.
bool makes_plain_object(const Expression& written);

const Function* function_named(const Scope& scope, std::string_view name);
/// The nearest that the class or a base class has.
std::pair<const Function*, Frame*> inherited_function(Frame* part, const std::string& name);
/// The object, or its nearest base class, that has a member of that name.
Frame* declaring_frame(Frame& object, const std::string& name);

class Touches {
 public:
  using Names = std::set<std::string>;

  /// Stands among the names where a function of the file is handed `this`.
  static constexpr const char* whole_object = "#object";

  explicit Touches(const Scope& file);

  /// The names that an action may change or calls, and those of the object's functions that it calls. `rand_mode`,
  /// `constraint_mode` and `return` are among them if it has one.
  Names of(const Action& action, const Frame& object) const;
  /// The same, but for the assignment or the call that the action itself is.
  Names in_passing(const Action& action, const Frame& object) const;
  /// Whether any function may change a variable that belongs to no object.
  bool changes_shared(const Scope& owner, const Declaration& variable) const;

 private:
  void index(const Scope& scope);
  void find_handles(const Scope& scope);
  bool is_handle(const Declaration& declaration) const;
  void add_if_handle(const Expression& written, Names& into) const;
  void add_assigned(const Action& assignment, Names& into) const;
  std::span<const Function* const> functions_named(const std::string& name) const;
  bool may_change_arguments(const std::string& function) const;
  bool may_change_its_object(const std::string& method) const;
  void add_arguments(const Expression& call, Names& into) const;
  void add(const Expression& written, Names& into) const;
  void add(const Action& action, Names& into) const;
  Names with_callees(Names touched, const Frame& object) const;

  std::map<std::string, std::vector<const Function*>> functions_;
  Names classes_;
  Names handles_;  ///< The members and arguments, of any class, that hold an object
  Names touched_anywhere_;
  bool constructors_change_arguments_ = false;
};

}  // namespace sluice::floats::sv
