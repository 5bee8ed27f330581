// The steps from a file to its program, under the standard's meaning.
#include <fmt/format.h>
#include <algorithm>
#include <sluice/error.hpp>
#include <utility>

#include "libraries/constraints/elaboration/elaborate.hpp"
#include "libraries/constraints/joint/solve.hpp"
#include "libraries/constraints/meaning/constraints.hpp"
#include "libraries/constraints/meaning/warnings.hpp"
#include "libraries/constraints/reader/parser.hpp"
#include "libraries/constraints/reader/preprocessor.hpp"
#include "libraries/constraints/terms/float_terms.hpp"

namespace sluice::floats {
namespace {

using sv::Afterwards, sv::Bits, sv::Contradiction, sv::Definition, sv::Diagnostics, sv::Elaborated, sv::FloatTerms,
    sv::JointSolver, sv::Knowledge, sv::Mistake, sv::OpenArray, sv::Parser, sv::PartTooLarge, sv::Preprocessor,
    sv::Request, sv::Scope, sv::Statement, sv::Term, sv::Terms, sv::TooLarge, sv::Variable;

class StandardCompiler {
 public:
  StandardCompiler(SourceFile source, const Reading& reading)
      : result_{.source = std::move(source), .standard = std::make_unique<StandardProgram>()},
        source_(result_.source),
        program_(*result_.standard),
        terms_(program_.terms),
        reading_(reading),
        preprocessor_(source_),
        solver_(terms_) {}

  Constraints compile(const std::filesystem::path& folder) && {
    read(folder);
    try {
      const Elaborated whole = solved();
      lay_out_cells(whole);
      for (std::string& warning : warn_of_uneven_plan(source_, program_.plan, whole.problem.variables, result_.columns))
        result_.warnings.push_back(std::move(warning));
    } catch (const Mistake& mistake) {
      source_.refuse(mistake.span, mistake.what());
    } catch (const Contradiction& found) {
      refuse(source_.point_at(found.spans,
                              found.spans.size() > 1 ? "this constraint cannot hold" : "no value meets this constraint",
                              "together with this one"));
    } catch (const PartTooLarge& part) {
      const std::string advice = part.helpful_order.empty() ? "narrow its variables, or link fewer of them"
                                                            : fmt::format("try `{}`", part.helpful_order);
      throw InputError(
          source_.point_at(part.spans, "no exact way to draw from this was found within the solver's limits: " + advice,
                           "it is linked with this one"));
    } catch (const TooLarge&) {
      throw InputError(fmt::format("{}: the constraints are too large once their loops are unrolled", source_.name()));
    }
    result_.included = preprocessor_.included();
    result_.meaning = fmt::format("{} with the standard's meaning",
                                  request_.chosen != nullptr ? "class " + request_.chosen->name + " read" : "read");
    return std::move(result_);
  }

 private:
  void read(const std::filesystem::path& folder) {
    const SourceRange main_text{0, source_.text().size()};
    std::map<std::string, SourceRange> values;
    for (const std::string& define : reading_.defines) {
      const std::size_t sign = define.find('=');
      const std::string name = define.substr(0, sign);
      values[name] = source_.append("--define " + name, sign == std::string::npos ? "1" : define.substr(sign + 1));
      preprocessor_.impose(name, values[name]);
    }
    file_ = Parser(preprocessor_.expand(main_text, folder)).file();
    for (const auto& [name, text] : values)
      request_.defines[name] = Parser(preprocessor_.expand(text, folder)).lone_value(*file_);
    for (const std::string& where : reading_.where) {
      const SourceRange text = source_.append("--where", where + "\n;");
      for (Statement& statement : Parser(preprocessor_.expand(text, folder)).inline_constraints(*file_))
        request_.where.push_back(std::move(statement));
    }
    request_.file = file_.get();
    request_.chosen = choose_class(source_, *file_, reading_.class_name);
  }

  /// A `soft` size keeps an array's columns few. It has to give way if the elements need more room.
  Elaborated solved() {
    while (true) {
      Elaborated whole = elaborated();
      refuse_unused_defines(whole);
      compile_afterwards(whole);
      try {
        program_.plan = solver_.plan(whole.problem);
        return whole;
      } catch (const Contradiction&) {
        if (!std::exchange(soft_sizes_bound_, false) || !has_soft_sizes_) throw;
      }
    }
  }

  /// Unrolls the class again until the largest size of each array is known.
  Elaborated elaborated() {
    Knowledge knowledge;
    Diagnostics early;
    while (true) {
      Elaborated pass = elaborate(request_, knowledge, terms_);
      if (pass.has_learnt) continue;
      result_.warnings = pass.diagnostics.warnings(source_);
      if (pass.diagnostics.has_errors()) early = pass.diagnostics;
      if (pass.open_arrays.empty()) {
        early.refuse_errors(source_);
        if (pass.columns.empty())
          refuse(source_.name() + ": there is nothing to draw: declare a variable, as in `rand f32 x;`");
        return pass;
      }
      // With a mistake in the file, one element is enough to find the others.
      for (const OpenArray& array : pass.open_arrays) knowledge.lengths[array.name] = 1;
      if (!early.has_errors()) learn_lengths(pass, knowledge);
    }
  }

  void learn_lengths(const Elaborated& pass, Knowledge& knowledge) {
    std::vector<int> sizes;
    for (const OpenArray& array : pass.open_arrays) sizes.insert(sizes.end(), array.sizes.begin(), array.sizes.end());
    std::ranges::sort(sizes);
    std::map<int, Integer> largest = solver_.largest_sizes(pass.problem, sizes);
    sv::Problem hard = pass.problem;
    has_soft_sizes_ |=
        std::erase_if(hard.constraints, [](const sv::Constraint& one) { return one.soft_rank >= 0; }) > 0;
    if (!soft_sizes_bound_) {
      for (const auto& [size, most] : solver_.largest_sizes(hard, sizes))
        if (most <= max_values) largest[size] = most;
    }
    Diagnostics unbounded;
    for (const OpenArray& array : pass.open_arrays) {
      std::optional<Integer> length;
      for (const int size : array.sizes)
        if (const auto found = largest.find(size); found != largest.end())
          length = std::max(length.value_or(0), found->second);
      if (length > max_values)
        unbounded.error({array.span, fmt::format("`{0}` needs a largest size, of {1} at most: write `{0}.size() <= 8;` "
                                                 "or the like, here or with --where",
                                                 array.name, max_values)});
      knowledge.lengths[array.name] = length ? std::optional(static_cast<int>(*length)) : std::nullopt;
    }
    unbounded.refuse_errors(source_);
  }

  /// The warnings may well say why, as when a member has no value.
  [[noreturn]] void refuse(std::string message) const {
    for (const std::string& warning : result_.warnings) message += "\nwarning: " + warning;
    throw InputError(message);
  }

  void refuse_unused_defines(const Elaborated& whole) const {
    for (const auto& entry : request_.defines) {
      if (!whole.used_defines.contains(entry.first) && !preprocessor_.was_used(entry.first))
        throw InputError(
            fmt::format("--define {}: the class uses no parameter, macro or member of that name", entry.first));
    }
  }

  /// What that solver finds that its given values must be is a constraint on the joint draw.
  void compile_afterwards(Elaborated& whole) {
    const Afterwards& later = whole.afterwards;
    if (later.variables.size() == later.given.size() && later.syntax.statements.empty()) return;
    const tree::Tree tree = tree::bind(source_, later.syntax);
    const Program& program = program_.afterwards.emplace(floats::compile(source_, tree));
    program_.afterwards_cells = later.variables;
    for (std::string& warning : warn_of_lost_results(source_, tree, program))
      result_.warnings.push_back(std::move(warning));
    for (std::size_t slot = 0; slot < program.draws.size(); ++slot) {
      const Slot& drawn = program.model.slots[slot];
      if (!drawn.is_given) continue;
      const Term fits = is_within(later.given[drawn.column], drawn.type, program.draws[slot].range);
      whole.problem.constraints.push_back({fits, program.model.columns[drawn.column].span});
    }
  }

  Term is_within(Term value, const ScalarType& type, Interval keys) {
    if (!type.is_float()) {
      const bool is_signed = type.kind == ScalarType::Kind::signed_integer;
      const auto constant = [&](Integer key) { return terms_.constant(static_cast<Bits>(key), type.bits); };
      return keys == all_keys(type) ? Terms::yes
                                    : terms_.both(terms_.at_most(constant(keys.low), value, is_signed),
                                                  terms_.at_most(value, constant(keys.high), is_signed));
    }
    FloatTerms floats(terms_, type);
    const Interval ordered = keys & ordered_keys(type);
    return terms_.both(floats.at_most(floats.constant(bits_of(type, ordered.low)), value),
                       floats.at_most(value, floats.constant(bits_of(type, ordered.high))));
  }

  void lay_out_cells(const Elaborated& whole) {
    const std::vector<Variable>& variables = whole.problem.variables;
    for (const Definition& one : program_.plan.definitions) program_.defined.push_back({one.variable, one.value});
    for (const Definition& one : whole.givens)
      program_.defined.push_back({one.variable, one.value, variables[one.variable].is_signed});
    for (const Definition& one : whole.lets)
      program_.lets.push_back({one.variable, one.value, variables[one.variable].is_signed});
    program_.first_work_cell = program_.plan.variable_cells;
    const std::map<int, int> item_cells = lay_out_items(whole);
    for (const sv::Column& column : whole.columns) {
      floats::Column& output = result_.columns.emplace_back(
          floats::Column{column.name, column.type, column.length(), column.is_array, column.size_column, column.span});
      const bool is_signed = column.type.kind == ScalarType::Kind::signed_integer;
      for (const auto& [name, code] : column.enum_names)
        output.enum_names[static_cast<Integer>(
            is_signed && code >> (column.type.bits - 1) != 0 ? code | ~numbers::low_bits(column.type.bits) : code)] =
            name;
      program_.value_cells.push_back(column.variables);
      std::vector<int>& cells = program_.item_cells.emplace_back();
      for (std::size_t i = 0; i < column.variables.size(); i += column.variables.size() / column.length())
        cells.push_back(item_cells.contains(column.variables[i]) ? item_cells.at(column.variables[i]) : -1);
      result_.has_items.push_back(std::ranges::max(cells) >= 0);
    }
  }

  /// The items of the floats that are drawn afterwards come first. Returns the cell of each variable's item.
  std::map<int, int> lay_out_items(const Elaborated& whole) {
    std::map<int, int> cells;
    if (const std::optional<Program>& later = program_.afterwards) {
      for (const floats::Item& item : later->items)
        result_.items.push_back({item.span, whole.problem.variables[program_.afterwards_cells[item.column]].column});
      const std::vector<bool> has_items = columns_with_items(*later);
      for (std::size_t column = 0; column < has_items.size(); ++column) {
        program_.afterwards_item_cells.push_back(has_items[column] ? program_.first_work_cell++ : -1);
        if (has_items[column]) cells[program_.afterwards_cells[column]] = program_.afterwards_item_cells.back();
      }
    }
    const Term earlier_items = terms_.constant(result_.items.size(), 32);
    for (const sv::Item& item : whole.items) result_.items.push_back({item.span, item.column});
    for (const auto& [variable, picked] : whole.picked_items) {
      cells[variable] = program_.first_work_cell++;
      const Term counted_on =
          terms_.select(terms_.is_zero(picked), picked, terms_.make(sv::Op::add, picked, earlier_items));
      program_.picked_items.push_back({cells[variable], counted_on});
    }
    return cells;
  }

  Constraints result_;
  SourceFile& source_;
  StandardProgram& program_;
  Terms& terms_;
  const Reading& reading_;
  Preprocessor preprocessor_;
  JointSolver solver_;
  std::unique_ptr<Scope> file_;
  Request request_;
  bool soft_sizes_bound_ = true, has_soft_sizes_ = false;
};

}  // namespace

Constraints compile_standard(SourceFile source, const std::filesystem::path& folder, const Reading& reading) {
  return StandardCompiler(std::move(source), reading).compile(folder);
}

}  // namespace sluice::floats
