// OpenCL C for the expressions of one draw.
#pragma once

#include <set>

#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {

/// Source text whose numbers are kept apart, so that draws that differ only in them can be rolled into a loop.
struct Code {
  std::string text{};
  std::vector<std::uint64_t> numbers{};
};

/// Stands for a number in `Code::text`, and turns into a `ulong`.
std::string number(std::uint64_t value);
/// Takes the numbers out of text that has them from `number()`.
Code separated(std::string_view text);
/// The draws in order. Those that repeat, with numbers that grow evenly, become loops.
std::string rolled(const std::vector<Code>& draws);

/// The bits of the narrowest word that holds a range in two's complement.
int word_for(Interval range);
/// The word in which a draw has its key.
int key_word(const Program& program, int slot);
/// An expression changed from one word to another.
std::string resized(const std::string& value, int from, int to);

/// How `attempt()` names the outputs.
struct Outputs {
  std::vector<std::string> columns;
  std::vector<std::string> items;  ///< By column; empty for one whose `dist` items are not wanted
  /// Where the outputs are the cells of a joint draw: that of each column. `items` then names cells too.
  std::vector<int> cells{};
  std::map<int, int> watches{};  ///< By slot: its place in `DrawKernel::watches`
};

/// The place of a slot in one of its column's outputs.
std::string cell(const Program& program, const std::vector<std::string>& outputs, int slot);

class ExpressionWriter {
 public:
  /// `formats` collects those that the code needs.
  ExpressionWriter(const Program& program, const Outputs& outputs, int slot, std::vector<Format>& formats)
      : program_(program), graph_(program.model.graph), outputs_(outputs), slot_(slot), formats_(formats) {}

  /// These two write the lines that an expression needs, and return a short form of it.
  std::string value(Id id, int word);
  std::string condition(Id id);
  void line(const std::string& text) { text_ += "    " + text + '\n'; }
  const std::string& text() const { return text_; }

  /// Makes `roll` or the slot's own variable stand for a name that the caller has declared.
  void bind(Op leaf, std::string name, int word) { bound_[leaf] = {std::move(name), word}; }
  /// The word of the runs that `Op::meets` looks at.
  void set_run_word(int word) { run_word_ = word; }
  bool has_searched() const { return has_searched_; }

 private:
  /// Conditions have word 0.
  struct Name {
    std::string text;
    int word;
  };

  void define(Id root, bool earlier_only = false);
  Name computed(const Node& node);
  Name variable(const Node& node);
  Name float_operation(const Node& node);
  Name search(const Node& node);
  std::string encoding(Id key, const Format& format);
  std::string exact(Id key, const ScalarType& type);
  int word_of(const Node& node) const;

  const Program& program_;
  const Graph& graph_;
  const Outputs& outputs_;
  int slot_;
  std::vector<Format>& formats_;
  std::string text_;
  std::map<Id, Name> names_;
  std::map<Op, Name> bound_;
  int run_word_ = 32;
  int next_name_ = 0;
  bool has_searched_ = false;
};

}  // namespace sluice::floats
