// Which of a file's classes is meant.
#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "libraries/constraints/elaboration/elaborate.hpp"

namespace sluice::floats::sv {
namespace {

using Classes = std::vector<const Scope*>;

void add_classes(const Scope& scope, Classes& into) {
  if (scope.kind == Scope::Kind::class_type) into.push_back(&scope);
  for (const std::unique_ptr<Scope>& inner : scope.scopes) add_classes(*inner, into);
}

bool is_random(const Declaration& member) { return member.randomness != Declaration::Randomness::none; }

bool is_named(const std::shared_ptr<const TypeSyntax>& type, const Scope& scope) {
  return type && type->kind == TypeSyntax::Kind::named && type->name.text == scope.name;
}

/// Its own, or those of a base class.
bool has_random_members(const Scope* scope, const Classes& all) {
  for (std::size_t steps = 0; steps < all.size(); ++steps) {
    if (std::ranges::any_of(scope->declarations, is_random)) return true;
    const auto base = std::ranges::find_if(all, [&](const Scope* other) { return is_named(scope->base, *other); });
    if (base == all.end()) break;
    scope = *base;
  }
  return false;
}

bool is_part_of(const Scope& part, const Scope& whole) {
  const auto holds_it = [&](const Declaration& member) { return is_random(member) && is_named(member.type, part); };
  return &part != &whole && (is_named(whole.base, part) || std::ranges::any_of(whole.declarations, holds_it));
}

std::vector<std::string> names_of(const Classes& classes) {
  std::vector<std::string> names(classes.size());
  std::ranges::transform(classes, names.begin(), &Scope::name);
  return names;
}

}  // namespace

const Scope* choose_class(const SourceFile& source, const Scope& file, const std::string& name) {
  Classes all;
  add_classes(file, all);
  if (!name.empty()) {
    const auto is_wanted = [&](const Scope* one) {
      return one->name == name || one->parent->name + "::" + one->name == name;
    };
    const auto found = std::ranges::find_if(all, is_wanted);
    if (found != all.end()) return *found;
    throw InputError(
        fmt::format("{}: there is no class '{}'{}", source.name(), name, did_you_mean(name, names_of(all))));
  }
  Classes random, outermost;
  for (const Scope* one : all)
    if (has_random_members(one, all)) random.push_back(one);
  for (const Scope* one : random) {
    if (std::ranges::none_of(random, [&](const Scope* other) { return is_part_of(*one, *other); }))
      outermost.push_back(one);
  }
  if (outermost.size() == 1) return outermost[0];
  if (random.empty()) return all.size() == 1 ? all[0] : nullptr;
  throw InputError(fmt::format("{}: several classes have random members: choose one with --class, from {}",
                               source.name(), fmt::join(names_of(random), ", ")));
}

}  // namespace sluice::floats::sv
