#include "framework/loops/values.hpp"

#include <fmt/format.h>

#include "libraries/numbers/opencl_types.hpp"

namespace sluice::loops {

std::string word_type(const Words& words) {
  return std::string(numbers::opencl_bits_name(ScalarType::unsigned_integer(8 * static_cast<int>(words.bytes))));
}

std::string slot_name(std::size_t slot) { return fmt::format("slot{}", slot); }

std::string type_name(std::size_t value, std::size_t argument) {
  return fmt::format("sluice_type{}_{}", value, argument);
}

Values::Values(const Graph& graph, const Group& group, Loops loops) : graph_(graph) {
  using Kind = KernelSlot::Kind;
  for (const auto& [kind, name] : {std::pair(Kind::width, "width"), {Kind::height, "height"}, {Kind::band, "band"}})
    add_slot({kind}, "long", name);
  for (const std::size_t node : group.nodes) {
    const std::optional<FunctionCode>& function = graph.nodes[node].function;
    if (!function) continue;
    for (const FunctionCode::Stage& stage : function->stages) {
      add_stage(node, *function, stage);
      if (!stage.output) continue;
      results_[{node, *stage.output}] = values_.size() - 1;
      if (!group.stored.contains({node, *stage.output})) continue;
      values_.back().stored_in = add_slot({Kind::output, node, *stage.output},
                                          fmt::format("global {}* restrict", word_type(stage.result.words)));
    }
  }
  if (loops == Loops::pixels) keep_costly_values();
}

/// The loop over pixels computes each neighbour again, so the work of neighbourhoods that follow each other multiplies.
void Values::keep_costly_values() {
  constexpr std::size_t most_loads = 25;
  std::vector<std::size_t> loads(values_.size(), 1);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    for (const std::optional<Read>& read : values_[i].reads) {
      if (!read) continue;
      const std::size_t neighbours = neighbours_within(read->radius);
      if (neighbours > 1 && loads[read->value] > 1 && neighbours * loads[read->value] > most_loads) {
        const Words& words = values_[read->value].words;
        values_[read->value].kept_in = add_slot({.kind = KernelSlot::Kind::scratch, .bytes = words.bytes * words.count},
                                                fmt::format("global {}*", word_type(words)));
        loads[read->value] = 1;
      }
      loads[i] = std::max(loads[i], neighbours * loads[read->value]);
    }
  }
  if (!kept().empty()) add_slot({KernelSlot::Kind::pass}, "long", "pass");
}

std::size_t Values::add_slot(KernelSlot slot, const std::string& type, std::string name) {
  slot_names_.push_back(name.empty() ? slot_name(slots_.size()) : std::move(name));
  slot_types_.push_back(type);
  slots_.push_back(slot);
  return slots_.size() - 1;
}

void Values::add_stage(std::size_t node, const FunctionCode& function, const FunctionCode::Stage& stage) {
  using Kind = FunctionCode::Argument::Kind;
  const std::size_t previous = values_.size() - 1;
  PixelValue value{.words = stage.result.words, .function = &function, .stage = &stage};
  for (const FunctionCode::Argument& argument : stage.arguments) {
    std::optional<Read>& read = value.reads.emplace_back();
    if (argument.kind == Kind::previous) read = {previous, argument.radius, function.border};
    if (argument.kind == Kind::pixel) read = {value_of_input(node, argument), argument.radius, function.border};
  }
  for (std::size_t i = 0; i < stage.arguments.size(); ++i)
    value.others.push_back(value.reads[i] ? ""
                                          : expression_for(node, stage.arguments[i], type_name(values_.size(), i)));
  values_.push_back(std::move(value));
}

/// The result of a function of this group, or else a load, which readers of the same port share.
std::size_t Values::value_of_input(std::size_t node, const FunctionCode::Argument& argument) {
  const auto edge_of = [this](std::size_t reader, std::size_t input) {
    const Graph::Edge edge = graph_.nodes[reader].inputs[input].from.value_or(Graph::Edge{reader, 0, 0});
    return std::tuple(edge.node, edge.port, edge.delay);
  };
  const auto edge = edge_of(node, argument.index);
  const Group::Output producer{std::get<0>(edge), std::get<1>(edge)};
  if (std::get<2>(edge) == 0 && results_.contains(producer)) return results_.at(producer);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const std::optional<std::size_t>& slot = values_[i].loaded_from;
    if (slot && values_[i].words == argument.type.words && edge_of(slots_[*slot].node, slots_[*slot].index) == edge)
      return i;
  }
  const std::string type = fmt::format("global const {}* restrict", word_type(argument.type.words));
  values_.push_back({argument.type.words, add_slot({KernelSlot::Kind::input, node, argument.index}, type)});
  return values_.size() - 1;
}

std::string Values::expression_for(std::size_t node, const FunctionCode::Argument& argument, const std::string& type) {
  using Kind = FunctionCode::Argument::Kind;
  const auto new_slot = [&](KernelSlot::Kind kind, const std::string& declared) {
    return slot_name(
        add_slot({kind, node, argument.index, argument.type.words.bytes * argument.type.words.count}, declared));
  };
  switch (argument.kind) {
    case Kind::table:
      return new_slot(KernelSlot::Kind::input, fmt::format("{} const {}*", argument.space, type));
    case Kind::own_table:
      return new_slot(KernelSlot::Kind::own_table, fmt::format("global const {}*", type));
    case Kind::parameter:
      return new_slot(KernelSlot::Kind::parameter, type);
    case Kind::table_width:
      return new_slot(KernelSlot::Kind::input_width, "long");
    case Kind::table_height:
      return new_slot(KernelSlot::Kind::input_height, "long");
    case Kind::table_count:
      return new_slot(KernelSlot::Kind::input_count, "long");
    case Kind::frame_index:
      return new_slot(KernelSlot::Kind::frame_index, "long");
    case Kind::first_index:
      return new_slot(KernelSlot::Kind::first_index, "long");
    case Kind::count:
      return "width * height";
    default:
      return argument.name;
  }
}

std::vector<std::size_t> Values::stored() const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].stored_in) found.push_back(i);
  }
  return found;
}

std::vector<std::size_t> Values::kept() const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].kept_in) found.push_back(i);
  }
  return found;
}

bool Values::has_neighbourhoods() const {
  const auto is_neighbourhood = [](const std::optional<Read>& read) { return read && read->radius; };
  return std::ranges::any_of(
      values_, [&](const PixelValue& value) { return std::ranges::any_of(value.reads, is_neighbourhood); });
}

std::string Values::parameters() const {
  std::vector<std::string> declared;
  declared.reserve(slots_.size());
  for (std::size_t i = 0; i < slots_.size(); ++i) declared.push_back(slot_types_[i] + " " + slot_names_[i]);
  return fmt::format("{}", fmt::join(declared, ", "));
}

std::string Values::passed_on() const { return fmt::format("{}", fmt::join(slot_names_, ", ")); }

}  // namespace sluice::loops
