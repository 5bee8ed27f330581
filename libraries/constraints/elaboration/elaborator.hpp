// One pass over a class. Types, values and objects lead to each other, so they share this class; each file has a part.
#pragma once

#include <functional>

#include "libraries/constraints/elaboration/elaborate.hpp"
#include "libraries/constraints/elaboration/touched.hpp"
#include "libraries/constraints/elaboration/values.hpp"
#include "libraries/constraints/terms/float_terms.hpp"
#include "libraries/numbers/rounded.hpp"

namespace sluice::floats::sv {

class Elaborator {
 public:
  Elaborator(const Request& request, Knowledge& knowledge, Terms& terms)
      : request_(request), knowledge_(knowledge), terms_(terms) {}

  Elaborated run() &&;

 private:
  using Values = std::vector<Value>;

  /// Where a random value stands in the sample.
  struct Place {
    std::string name{};    ///< With indices
    std::string column{};  ///< Without
    SourceRange span{};
    const Declaration* declaration = nullptr;
    int dimension = 0;  ///< How many of the member's own lie outside it
    bool is_in_array = false;
    int array = -1, size = -1, index = 0;  ///< As in Variable
    Term exists = Terms::yes;
    Value before{};  ///< What it held, if it has fields that are not random and was given a value
  };

  /// What has to hold for a statement to apply.
  struct Guard {
    Term condition = Terms::yes;
    std::vector<syntax::Expression> afterwards{};  ///< The parts of it that are known only afterwards
    bool is_written = false;                       ///< An `if` or a `->` has a part in it
    bool is_soft = false;
    std::vector<int> call_arguments{};  ///< Of the functions that its conditions call
  };

  /// A constructor, or a function that one calls, while it is followed.
  struct Method {
    Frame* frame;                     ///< Its arguments
    std::set<std::string> unknown{};  ///< Its arguments and variables whose values cannot be told
  };

  /// Counts one level of nesting while it lives, which ends names and calls that lead back to themselves.
  class Deeper {
   public:
    Deeper(Elaborator& elaborator, SourceRange span);
    ~Deeper() { --depth_; }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;

   private:
    int& depth_;
  };

  // elaborate.cpp
  void add_constraints(Frame& object);
  void add_lets(Frame& object);
  void pin_defined_members(Frame& object);
  void report_gaps();

  // names.cpp
  Frame& new_frame(Frame frame) { return frames_.emplace_back(std::move(frame)); }
  Frame& frame_of(const Scope& scope);
  Value named(const Expression& name, Frame& frame);
  std::optional<Value> find(const std::string& name, Frame& frame);
  std::optional<Value> find_member(const std::string& name, Frame& frame);
  std::optional<Value> find_declared(const std::string& name, Frame& frame);
  Value parameter(const Declaration& declaration, Frame& frame);
  Value state_member(const Declaration& declaration, Frame& frame);
  std::optional<Frame::Setting> setting_of(const Declaration& declaration, Frame& frame);
  Value set_value(const Declaration& member, Frame& frame);
  void warn_of_empty_map(const std::string& name, SourceRange span);
  std::string hint_for(const std::string& name, const Frame& frame) const;

  // types.cpp
  TypePointer resolve(const TypeSyntax& written, Frame& frame);
  TypePointer base_type(const TypeSyntax& written, Frame& frame);
  TypePointer type_named(const Expression& name, Frame& frame);
  TypePointer enumeration(const TypeSyntax& written, Frame& frame);
  TypePointer structure(const TypeSyntax& written, Frame& frame);
  TypePointer packed_array(const TypePointer& element, const Dimension& dimension, Frame& frame);
  TypePointer unpacked_array(const TypePointer& element, const Dimension& dimension, Frame& frame);
  TypePointer declared_type(const Declaration& declaration, Frame& frame);
  Value initial_value(const TypePointer& type, SourceRange span);
  Value assigned(const Expression& written, const TypePointer& type, Frame& frame);
  Value array_from_pattern(const Expression& pattern, const TypePointer& type, Frame& frame);
  Value structure_from_pattern(const Expression& pattern, const TypePointer& type, Frame& frame);
  Value with_bounds_of(const TypePointer& type, Value array);
  Value converted(const Value& value, const TypePointer& type);

  // objects.cpp
  Frame& object_frame(const Type& type, const std::string& path, SourceRange span);
  void bind_parameters(const Type& type, Frame& object);
  void warn_of_post_randomize(Frame& object);
  void note_static(SourceRange declared, const Frame& object, bool may_differ);
  void add_random_members(Frame& object, const Place& place);
  Value random_object(const TypePointer& type, const Place& place, Frame& owner);

  // construction.cpp
  Frame& frozen_for(const Expression& value, Frame& frame);
  Frame& frozen(Frame& frame);
  void initialise_members(Frame& part);
  Frame& member_object(const Type& type, const Place& place, Frame& owner);
  Frame& plain_object(const Type& type, SourceRange span);
  void construct(Frame& part, std::span<const Expression> arguments, const Method& caller);
  Method enter(const Function& function, Frame& part, std::span<const Expression> arguments, const Method& caller);
  void follow(const Function& function, Frame& part, Method method);
  std::pair<const Function*, Frame*> own_function(const Expression& callee, Frame& part);
  bool is_followed(const Action& action, Frame& part, const Method& method);
  void pass_over(const Touches::Names& touched, Frame& part, SourceRange span);
  void warn_if_bodiless(const Function& function);

  // variables.cpp
  Place member_place(const Place& outer, const Declaration& member) const;
  Value value_before(const Type& type, const Place& member, Frame& object);
  Value random_value(const TypePointer& type, const Place& place, Frame& frame);
  Value random_integer(const TypePointer& type, const Place& place, bool heeds_enum);
  Value random_float(const TypePointer& type, const Place& place);
  Value random_array(const TypePointer& type, const Place& place, Frame& frame);
  Term add_output(const Place& place, const Type& type, Variable::Role role);
  Term add_hidden(std::string name, SourceRange span, int width, bool is_signed, Variable::Role role);
  Term is_enumerated(Term value, const Type& type);
  void require_finite_floats();

  // sizes.cpp
  int kept_length(const Type& type, const Place& place, const std::string& name, Frame& frame);
  /// For a constraint that names it, which lets the array be resized.
  Term asked_size(const Array& array);
  void keep_unasked_sizes();

  // expressions.cpp
  Value value_of(const Expression& written, Frame& frame);
  Values values_of(std::span<const Expression> written, Frame& frame);
  Value unary(const std::string& symbol, const Value& operand, SourceRange span);
  Value binary(const std::string& symbol, Value left, Value right, SourceRange span);
  Value logic(const Expression& written, Frame& frame);
  Value conditional(const Expression& written, Frame& frame);
  Value chosen(Term test, const Value& then, const Value& otherwise);
  Value inside(const Value& subject, std::span<const Expression> items, Frame& frame, SourceRange span);
  Value membership(const Value& subject, const Expression& item, Frame& frame);
  Value cast(const Expression& written, Frame& frame);
  Value concatenation(const Expression& written, Frame& frame);
  Value truth(const Value& value);
  Value condition(Term holds, Term undefined, SourceRange span) const;
  Value integer_constant(Integer number, SourceRange span);
  int constant_int(const Expression& written, Frame& frame, const std::string& what);

  // integers.cpp
  const Value& require_integer(const Value& value) const;
  const Value& require_integer(Value&&) const = delete;
  /// With the width and the sign that its context gives it.
  Value in_context(const Value& value, int width, bool is_signed);
  /// With its own.
  Value settled(const Value& value);
  Value operation_in_context(const Value& operation, int width, bool is_signed);
  Term division(Op op, Term a, Term b, bool is_signed);
  Term power(Term base, const Value& exponent, bool is_signed, Term& undefined);
  void warn_of_other_enum(const Value& subject, const Value& constant, SourceRange span);
  Value integer_comparison(const std::string& symbol, const Value& left, const Value& right, SourceRange span);
  Value reduction(const std::string& symbol, const Value& operand, SourceRange span);
  Term count_of_ones(Term word);
  std::optional<Integer> known(const Value& value);

  // floats.cpp
  Format common_format(const Values& operands, SourceRange span) const;
  Value in_format(const Value& value, const Format& format, numbers::Rounding rounding = numbers::Rounding::nearest);
  Value float_arithmetic(FloatOperation::Kind kind, const Values& operands, Term mode, SourceRange span);
  Value float_binary(const std::string& symbol, const Values& operands, SourceRange span);
  Value float_comparison(const std::string& symbol, const Value& left, const Value& right, SourceRange span);
  std::optional<Value> bound_for_integer(const std::string& symbol, const Value& integer, const Value& real);
  std::optional<Value> very_zero(const Value& subject, const Value& zero);
  Value negated_float(const Value& operand, SourceRange span);
  Value in_corner(const Value& subject, const Value& corner);
  Value float_to_integer(const Value& value, const TypePointer& type);
  std::optional<double> known_real(const Value& value);
  static Value real_literal(double number, SourceRange span);

  // system_calls.cpp
  static std::string hint_for_system_name(const std::string& unknown);
  Value system_call(const Expression& call, Frame& frame);
  std::optional<Value> type_query(const Expression& call, Frame& frame);
  std::optional<Value> bit_function(const std::string& name, const Values& arguments, SourceRange span);
  std::optional<Value> real_function(const std::string& name, const Values& arguments, SourceRange span);
  std::optional<Value> either_function(const std::string& name, const Values& arguments, SourceRange span);
  std::optional<Value> rounding_function(const std::string& name, Values arguments, SourceRange span);
  Value rounding_detail(const Expression& call, Frame& frame);
  Value count_of_bits(const Values& arguments, SourceRange span);
  Value packed_float(const Values& arguments, SourceRange span);

  // selections.cpp
  Value member(const Value& object, const std::string& name, SourceRange span);
  Value element(const Value& array, const Value& index, SourceRange span);
  Value bits(const Value& word, const Value& lowest_index, int count, SourceRange span);
  Value indexed(const Expression& written, Frame& frame);
  Value last_index(SourceRange span, Frame& frame);
  Value part(const Expression& written, Frame& frame);
  Term has_element(const Array& array, int position);

  // arrays.cpp
  Value fixed_array(const TypePointer& type, Values elements, SourceRange span);
  void for_each(const Value& array, std::span<const std::string> indices, Frame& frame, Term exists,
                const std::function<void(Frame&, Term)>& round);
  /// Each scalar in an array, or the value itself. Its `undefined` says where it does not exist.
  void add_scalars(const Value& value, Values& into);
  Value method(const Expression& written, const Expression* with, Frame& frame);
  Value reduced(const Value& array, const std::string& name, const std::string& iterator, const Expression* with,
                Frame& frame);
  Value arrays_equal(const Value& left, const Value& right, SourceRange span);

  // functions.cpp
  std::pair<const Function*, Frame*> find_function(const Expression& callee, Frame& frame);
  static const Expression* actual_argument(const Declaration& formal, std::size_t position,
                                           std::span<const Expression> arguments);
  Value call(const Function& function, Frame& owner, std::span<const Expression> arguments, Frame& caller,
             SourceRange span);
  void perform(const std::vector<Action>& actions, Frame& locals);
  void perform(const Action& action, Frame& locals);
  Term tested(const Expression& written, Frame& locals);
  void perform_block(const Action& block, Frame& locals);
  void perform_loop(const Action& loop, Frame& locals);
  void assign_local(const Expression& target, const Expression& written, Frame& locals);
  Value with_element(const Value& whole, int index, const Value& part, SourceRange span);
  void merge_locals(Term test, const std::map<std::string, Value>& then, Frame& otherwise);

  // statements.cpp
  void add(const std::vector<Statement>& statements, Frame& frame, const Guard& guard);
  void add(const Statement& statement, Frame& frame, Guard guard);
  void add_branch(const Statement& statement, Frame& frame, const Guard& guard);
  void require(const Expression& written, Frame& frame, const Guard& guard, SourceRange span);
  void post(Term condition, const Guard& guard, SourceRange span);
  void require_defined(const Value& value, const Guard& guard, SourceRange span);
  void add_unique(const Statement& statement, Frame& frame, const Guard& guard);
  bool exists_only_under(int variable, Term guard) const;
  void add_ordering(const Statement& statement, Frame& frame);
  void disable_soft(const Value& value);

  // dists.cpp
  void add_dist(const Statement& statement, Frame& frame, const Guard& guard);
  Term item_weight(const Value& subject, const DistItem& item, Frame& frame);
  std::vector<int> staged_subject(const Statement& statement, const Value& subject);

  // afterwards.cpp
  bool is_afterwards(const Value& value) const { return value.afterwards && !is_computing_; }
  bool any_is_afterwards(const Values& values) const;
  bool needs_solving_afterwards(const Values& operands) const;
  void draw_afterwards(int variable);
  Value declare_afterwards(Value value, const Place& place, bool by_bits);
  syntax::Expression for_afterwards(const Value& value);
  syntax::Expression given(const Value& value);
  Value afterwards(syntax::Expression::Kind kind, const std::string& text, const Values& operands, SourceRange span);
  Value cast_afterwards(const Value& value, const Type& type, SourceRange span);
  Value item_afterwards(const Expression& item, Frame& frame);
  void post_afterwards(syntax::Statement statement, const Guard& guard);
  void add_dist_afterwards(const Statement& statement, const Value& subject, Frame& frame, const Guard& guard);
  void defer_defined_integer(const Value& integer, const Value& other);
  void warn_of_exact_integers(const std::string& symbol, const Value& left, const Value& right, SourceRange span);
  Value inside_afterwards(const Value& subject, std::span<const Expression> items, Frame& frame, SourceRange span);
  Value conditional_afterwards(const Values& parts, SourceRange span);
  void put_givens_first();

  const Request& request_;
  Knowledge& knowledge_;
  Terms& terms_;
  const Touches touches_{*request_.file};
  Elaborated result_;
  Problem& problem_ = result_.problem;

  std::deque<Frame> frames_;
  std::map<const Scope*, Frame*> static_frames_;
  std::vector<Frame*> random_objects_;  ///< Inner ones first
  std::vector<const Scope*> classes_in_making_;
  struct StaticCopies {
    std::set<std::string> objects;
    bool may_differ = false;
  };
  std::map<SourceRange, StaticCopies> static_copies_;
  std::map<std::string, int> column_numbers_;
  int arrays_ = 0;
  int soft_ranks_ = 0;
  int depth_ = 0;
  int calls_in_progress_ = 0;

  /// An array that has a variable for its size.
  struct Resizable {
    int size;                ///< That variable
    std::string length_key;  ///< In `Knowledge::lengths`
    TypePointer type;
    Place place;
    Frame* frame;
  };
  std::vector<Resizable> resizables_;
  std::set<int> asked_sizes_;

  /// A float that is spread by bits, and where a corner lets it be other than finite.
  struct Encoding {
    Format format;
    SourceRange span;
    Term may_be_special;
  };
  std::map<Term, Encoding> encodings_;
  std::map<std::string, Term> givens_;  ///< By their names in `Afterwards`

  // These belong to the statement that is being read.
  Term guard_ = Terms::yes;
  std::map<Term, int> known_elements_;  ///< By size: a position that the loops around it vouch for
  bool has_met_open_array_ = false;
  bool is_computing_ = false;      ///< In a `let` or a `$guard`, where floats are worked out and not solved for
  Term last_rounded_ = Terms::no;  ///< The latest float operation, which its result may have been folded from
  std::string why_undefined_;
  std::vector<int> call_arguments_;
};

}  // namespace sluice::floats::sv
