// The steps of a pass.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"

namespace sluice::floats::sv {

Elaborated elaborate(const Request& request, Knowledge& knowledge, Terms& terms) {
  return Elaborator(request, knowledge, terms).run();
}

Elaborator::Deeper::Deeper(Elaborator& elaborator, SourceRange span) : depth_(elaborator.depth_) {
  elaborator.terms_.spend(2);
  if (depth_ > 3 * max_nesting) throw Mistake(span, "this leads back to itself, or is nested too deeply");
  ++depth_;
}

Elaborated Elaborator::run() && {
  Frame& file = frame_of(*request_.file);
  Frame* top = &file;
  try {
    initialise_members(file);
    add_random_members(file, {});
    if (request_.chosen != nullptr) {
      const auto type = std::make_shared<const Type>(Type{.kind = Type::Kind::object, .scope = request_.chosen});
      top = random_object(type, {.span = request_.chosen->span}, file).frame;
    }
    random_objects_.push_back(&file);
    for (Frame* object : random_objects_) add_lets(*object);
    for (Frame* object : random_objects_) add_constraints(*object);
    pin_defined_members(*top);
    add(request_.where, *top, {});
    keep_unasked_sizes();
    require_finite_floats();
    put_givens_first();
  } catch (const Mistake& mistake) {
    result_.diagnostics.error(mistake);
  }
  report_gaps();
  return std::move(result_);
}

/// Those of a base class come first, unless the derived class has a block of the same name.
void Elaborator::add_constraints(Frame& object) {
  if (object.base != nullptr) add_constraints(*object.base);
  for (const Mistake& mistake : object.scope->mistakes) result_.diagnostics.error(mistake);
  for (const ConstraintBlock& block : object.scope->constraints) {
    bool is_replaced = object.switched_off.contains(block.name);
    if (block.is_static) note_static(block.span, object, is_replaced);
    for (const Frame* later = object.derived; later != nullptr && !block.name.empty(); later = later->derived) {
      is_replaced |= std::ranges::count(later->scope->constraints, block.name, &ConstraintBlock::name) != 0;
    }
    if (is_replaced) continue;
    if (block.awaits_body) result_.diagnostics.error({block.span, "this `extern` constraint has no body in the file"});
    add(block.statements, object, {.condition = object.exists});
  }
}

void Elaborator::add_lets(Frame& object) {
  if (object.base != nullptr) add_lets(*object.base);
  for (const Declaration& let : object.scope->declarations) {
    if (let.kind != Declaration::Kind::let) continue;
    is_computing_ = true;
    try {
      Value value = value_of(*let.value, object);
      value = value.is_float() ? in_format(value, common_format({value}, let.span)) : settled(value);
      if (value.type->width > Terms::word_bits) throw Mistake(let.span, "a `let` is at most 128 bits wide");
      if (object.path.find('[') != std::string::npos) throw Mistake(let.span, "a `let` cannot stand in an array");
      const std::string name = object.path + let.name;
      int low = 0;
      const std::size_t first = problem_.variables.size();
      add_output({name, name, let.span, &let}, *value.type, Variable::Role::computed);
      const Term defined = terms_.select(value.undefined, terms_.zero(terms_.width(value.term)), value.term);
      for (std::size_t part = first; part < problem_.variables.size(); low += problem_.variables[part++].width)
        result_.lets.push_back({static_cast<int>(part), terms_.slice(defined, low, problem_.variables[part].width)});
      object.names[let.name] = {.span = let.span, .type = value.type, .term = defined, .text = "let"};
    } catch (const Mistake& mistake) {
      result_.diagnostics.error(mistake);
    }
    is_computing_ = false;
  }
}

/// `--define` on a `rand` member is `--where` with that value.
void Elaborator::pin_defined_members(Frame& object) {
  for (const auto& [name, written] : request_.defines) {
    const auto variable = std::ranges::find(result_.columns, name, &Column::name);
    if (variable == result_.columns.end() || name.find('.') != std::string::npos) continue;
    result_.used_defines.insert(name);
    const Expression member{.kind = Expression::Kind::name, .span = written.span, .text = name};
    const Expression equality{
        .kind = Expression::Kind::binary, .span = written.span, .text = "==", .operands = {member, written}};
    add(std::vector<Statement>{{.span = written.span, .subject = equality}}, object, {});
  }
}

/// With no class, what is missing stood among the constraints themselves.
void Elaborator::report_gaps() {
  for (const Mistake& gap : request_.file->gaps) {
    if (request_.chosen == nullptr) {
      result_.diagnostics.error(gap);
    } else {
      result_.diagnostics.warn(gap.span, gap.what());
    }
  }
  const bool has_errors = result_.diagnostics.has_errors();
  for (const std::unique_ptr<Scope>& scope : request_.file->scopes) {
    if (scope->kind != Scope::Kind::package || !static_frames_.contains(scope.get())) continue;
    for (const Mistake& gap : scope->gaps) result_.diagnostics.warn(gap.span, gap.what());
    // A declaration that could not be read may be why a name is unknown.
    for (const Mistake& mistake : scope->mistakes)
      if (has_errors) result_.diagnostics.error(mistake);
  }
}

}  // namespace sluice::floats::sv
