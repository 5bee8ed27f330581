// A group of functions as a list of *values*, each of which is some words at every pixel.
#pragma once

#include "framework/loops/fused_code.hpp"

namespace sluice::loops {

/// One argument of a stage that is another value.
struct Read {
  std::size_t value;
  std::optional<Sides> radius;
  Border border;
};

/// An input's pixels, or a stage's results.
struct PixelValue {
  Words words;
  std::optional<std::size_t> loaded_from{}, stored_in{};  ///< Slots
  std::optional<std::size_t> kept_in{};                   ///< A slot of scratch memory, which a pass of its own fills

  const FunctionCode* function = nullptr;
  const FunctionCode::Stage* stage = nullptr;
  std::vector<std::optional<Read>> reads{};  ///< By argument
  std::vector<std::string> others{};         ///< By argument that is no read: an expression for it
};

class Values {
 public:
  Values(const Graph& graph, const Group& group, Loops loops);

  /// Each comes after those that it reads.
  const std::vector<PixelValue>& all() const { return values_; }
  const PixelValue& operator[](std::size_t index) const { return values_[index]; }
  std::vector<std::size_t> stored() const;
  std::vector<std::size_t> kept() const;
  bool has_neighbourhoods() const;

  const std::vector<KernelSlot>& slots() const { return slots_; }
  /// The slots as a function declares them, and as a call passes them on.
  std::string parameters() const;
  std::string passed_on() const;
  const std::string& options() const { return values_.back().function->options; }

 private:
  std::size_t add_slot(KernelSlot slot, const std::string& type, std::string name = "");
  void add_stage(std::size_t node, const FunctionCode& function, const FunctionCode::Stage& stage);
  void keep_costly_values();
  std::size_t value_of_input(std::size_t node, const FunctionCode::Argument& argument);
  std::string expression_for(std::size_t node, const FunctionCode::Argument& argument, const std::string& type);

  const Graph& graph_;
  std::vector<PixelValue> values_;
  std::vector<KernelSlot> slots_;
  std::vector<std::string> slot_types_, slot_names_;
  std::map<Group::Output, std::size_t> results_;
};

/// "uchar", "ushort", "uint" or "ulong".
std::string word_type(const Words& words);
std::string slot_name(std::size_t slot);
/// A typedef for the type of a stage's argument, which holds outside its file.
std::string type_name(std::size_t value, std::size_t argument);

}  // namespace sluice::loops
