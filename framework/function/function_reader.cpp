#include "framework/function/function_reader.hpp"

#include <fmt/format.h>

#include "framework/system/keys.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "libraries/opencl_c/reach.hpp"
#include "libraries/opencl_c/returns.hpp"
#include "libraries/opencl_c/subscripts.hpp"

namespace sluice {
namespace {

using opencl_c::FunctionHead;
using ArgumentKind = FunctionCode::Argument::Kind;

constexpr std::size_t max_radius = 15, max_neighbourhood_bytes = 16 << 10;

std::string text_of(const std::vector<Source>& sources) {
  std::string text;
  for (const Source& source : sources) text += source.text + "\n";
  return text;
}

/// With typedefs before them for the names of formats, such as `f32` or `bf16`, that they use as types.
std::vector<Source> with_format_names(std::vector<Source> sources) {
  const std::string text = text_of(sources);
  const opencl_c::Tokens code = opencl_c::lex(text).code;
  const std::set<std::string> declared = opencl_c::declarations_of(text).names;
  std::set<std::string> typedefs;
  for (std::size_t at = 0; at + 1 < code.size(); ++at) {
    const std::optional<ScalarType> format =
        opencl_c::is_name(code[at + 1]) ? ScalarType::parse(code[at]) : std::nullopt;
    if (format && !declared.contains(code[at]))
      typedefs.insert(fmt::format("typedef {} {};\n", numbers::opencl_storage_name(*format), code[at]));
  }
  sources.insert(sources.begin(), {"formats", fmt::format("{}", fmt::join(typedefs, ""))});
  return sources;
}

/// Neither a port nor a kernel's argument can be one of these, and C converts them on the way.
std::string storable(const std::string& spelling) {
  return spelling == "bool" ? "uchar" : spelling == "size_t" ? "ulong" : spelling;
}

}  // namespace

FunctionReader::FunctionReader(std::vector<Source> sources, std::string options, std::function<Compiler&()> compiler,
                               FunctionTerms terms)
    : terms_(std::move(terms)),
      code_{with_format_names(std::move(sources)), std::move(options)},
      text_(text_of(code_.sources)),
      declarations_(opencl_c::declarations_of(text_)),
      outline_(opencl_c::outline_of(text_)),
      probe_(program_text({.sources = code_.sources, .options = code_.options}), std::move(compiler)) {
  code_.names = declarations_.names;
  code_.macros = declarations_.macros;
}

// A file that does not build may well be misread, and the compiler's message is then the better one.
void FunctionReader::refuse(const std::string& cause) const {
  probe_.evaluate("", {"0"});
  throw InputError(cause);
}

const FunctionHead& FunctionReader::choose(const std::string& wanted, const std::string& usual) const {
  const std::vector<FunctionHead>& functions = declarations_.functions;
  const auto named = std::ranges::find(functions, wanted.empty() ? usual : wanted, &FunctionHead::name);
  if (named != functions.end()) return *named;
  if (wanted.empty() && functions.size() == 1) return functions[0];
  std::vector<std::string> names;
  names.reserve(functions.size());
  for (const FunctionHead& function : functions) names.push_back(function.name);
  const std::string& file = code_.sources.back().name;
  if (names.empty()) refuse(fmt::format("{} has no plain function; a kernel is named with the key `kernel`", file));
  if (!wanted.empty()) refuse(fmt::format("{} has no function '{}'{}", file, wanted, did_you_mean(wanted, names)));
  refuse(fmt::format("{} has the functions {}; pick one with entry = \"NAME\"", file, fmt::join(names, ", ")));
}

DeclaredType FunctionReader::declared(const std::string& spelling) const {
  if (spelling == "void") refuse("a function takes and returns values, and no void");
  if (const auto term = terms_.types.find(spelling); term != terms_.types.end())
    return {.numbers = term->second, .bytes = term->second.bytes(), .spelling = spelling};
  const bool is_own = !ScalarType::parse(spelling) &&
                      (declarations_.names.contains(spelling) || declarations_.macros.contains(spelling));
  const std::optional<DeclaredType> known = is_own ? std::nullopt : type_by_name(storable(spelling));
  return known ? *known : probe_.types({spelling}).at(0);
}

ElementType FunctionReader::port_type(const std::string& spelling) const {
  const DeclaredType type = declared(spelling);
  if (type.numbers) return type.is_3_vector ? ElementType{type.numbers->scalar, 3} : *type.numbers;
  if (type.bytes > ElementType::max_channels)
    throw InputError(
        fmt::format("{} has {} bytes, over the limit of {}", spelling, type.bytes, ElementType::max_channels));
  return {scalar_type_of<std::uint8_t>(), static_cast<int>(type.bytes)};
}

ValueLayout FunctionReader::layout_for(const std::string& spelling, const Value& sample) const {
  return {declared(spelling), sample, probe_};
}

// A struct's padding is found by giving each of its numbers a value none of whose bytes is zero.
FunctionCode::Type FunctionReader::type_of(const std::string& spelling) const {
  const ElementType port = port_type(spelling);
  const std::size_t word = std::min<std::size_t>(port.scalar.bytes(), 8);
  FunctionCode::Type type{storable(spelling), {word, port.bytes() / word}};
  if (!is_struct(spelling)) return type;
  std::vector<std::string> questions{fmt::format("__alignof__({})", spelling)};
  for (std::size_t i = 0; i < port.bytes(); ++i)
    questions.push_back(fmt::format("((__constant unsigned char*)&sluice_full)[{}]", i));
  const std::vector<std::string> values(port.bytes(), "0x7FEDCBA987654321");
  const std::vector<std::uint32_t> answers = probe_.evaluate(
      fmt::format("__constant {} sluice_full = {{{}}};\n", spelling, fmt::join(values, ", ")), questions);
  type.words.bytes = std::min<std::size_t>(answers[0], 8);
  type.words.count = port.bytes() / type.words.bytes;
  if (std::ranges::count(answers, 0U) == 0) return type;
  type.masks.resize(type.words.count);
  for (std::size_t i = 0; i < port.bytes(); ++i) {
    if (answers[1 + i] != 0) type.masks[i / type.words.bytes] |= std::uint64_t{0xFF} << (8 * (i % type.words.bytes));
  }
  return type;
}

/// 0 if it is negative.
std::size_t FunctionReader::side_of(const std::string& written) const {
  if (terms_.constants.contains(written)) return std::max<std::int64_t>(terms_.constants.at(written), 0);
  const bool is_arithmetic = written.find_first_not_of("0123456789 +-*()") == std::string::npos;
  return is_arithmetic ? std::max<std::int64_t>(evaluate(written, {}).value_or(0), 0)
                       : probe_.evaluate("", {written}).at(0);
}

Sides FunctionReader::radius_of(const FunctionHead::Parameter& parameter) const {
  const std::string form =
      fmt::format("a neighbourhood is an array of rows with odd sides up to {}, such as {} {}[3][3]",
                  2 * max_radius + 1, parameter.type, parameter.name);
  if (parameter.sides.size() != 2 || std::ranges::count(parameter.sides, "") != 0) refuse(form);
  Sides radius{};
  for (std::size_t i = 0; i < 2; ++i) {
    const std::size_t side = side_of(parameter.sides[1 - i]);
    if (side % 2 != 1 || side / 2 > max_radius) refuse(form);
    radius[i] = side / 2;
  }
  if ((2 * radius[0] + 1) * (2 * radius[1] + 1) * port_type(parameter.type).bytes() > max_neighbourhood_bytes)
    throw InputError(fmt::format("the neighbourhood is over the limit of {} bytes", max_neighbourhood_bytes));
  return radius;
}

FunctionCode::Argument FunctionReader::read_input(const FunctionHead::Parameter& parameter) const {
  FunctionCode::Argument argument{parameter.name, ArgumentKind::pixel, type_of(parameter.type)};
  if (parameter.space.empty()) {
    if (!parameter.sides.empty()) argument.radius = radius_of(parameter);
    return argument;
  }
  if (parameter.space != "global" && parameter.space != "constant")
    refuse("a pointer is an input as a whole, so it has to be `global const` or `constant`");
  if (declared(parameter.type).is_3_vector)
    refuse(fmt::format("behind a pointer, {} takes the room of four values; use rgb8 or its kin", parameter.type));
  argument.kind = ArgumentKind::table;
  argument.space = parameter.space;
  return argument;
}

std::optional<FunctionCode::Argument> FunctionReader::filled_in(const std::string& name,
                                                                const std::map<std::string, std::size_t>& tables) {
  static const std::map<std::string, ArgumentKind> own{{"x", ArgumentKind::x},
                                                       {"y", ArgumentKind::y},
                                                       {"width", ArgumentKind::width},
                                                       {"height", ArgumentKind::height},
                                                       {"count", ArgumentKind::count},
                                                       {"frame_index", ArgumentKind::frame_index},
                                                       {"first_index", ArgumentKind::first_index}};
  if (own.contains(name)) return FunctionCode::Argument{name, own.at(name)};
  for (const auto& [table, index] : tables) {
    if (name == table + "_width")
      return FunctionCode::Argument{.name = name, .kind = ArgumentKind::table_width, .index = index};
    if (name == table + "_height")
      return FunctionCode::Argument{.name = name, .kind = ArgumentKind::table_height, .index = index};
    if (name == table + "_count")
      return FunctionCode::Argument{.name = name, .kind = ArgumentKind::table_count, .index = index};
  }
  return {};
}

/// Such a function would give whatever a register holds, and not every driver's compiler can be made to say so.
void FunctionReader::require_results() const {
  const auto can_end = [this](const opencl_c::Function& function) {
    const auto is_macro = [this](const std::string& token) { return declarations_.macros.contains(token); };
    return std::ranges::none_of(function.body, is_macro) && opencl_c::can_end_without_return(function);
  };
  for (const FunctionHead& head : declarations_.functions) {
    const auto definitions = outline_.functions.find(head.name);
    if (head.result == "void" || !outline_.is_whole || definitions == outline_.functions.end()) continue;
    if (std::ranges::all_of(definitions->second, can_end))
      refuse(fmt::format("{}: '{}' can end without a result; add a return at its end", code_.sources.back().name,
                         head.name));
  }
}

/// What a work-item is depends on the device, and on what the function is fused with.
void FunctionReader::require_plain(const FunctionHead& head) const {
  const opencl_c::Reach reach(outline_, head.name);
  for (const char* name : {"get_global_id", "get_local_id", "get_group_id", "get_global_size", "get_local_size",
                           "get_num_groups", "get_work_dim", "get_global_offset", "get_global_linear_id",
                           "get_local_linear_id", "barrier", "work_group_barrier"}) {
    if (reach.mentions(name))
      refuse(fmt::format("'{}' calls {}, but a function has no work-item; take x, y, width or height as arguments",
                         head.name, name));
  }
}

/// Counting from the middle is an easy mistake, and would read whatever lies beside the array.
void FunctionReader::require_inside(const FunctionHead& head, const std::string& name, Sides radius) const {
  const std::array sides{2 * radius[1] + 1, 2 * radius[0] + 1};
  const auto definitions = outline_.functions.find(head.name);
  if (definitions == outline_.functions.end() || definitions->second.size() != 1) return;
  if (const auto stray = opencl_c::stray_subscript(definitions->second[0], name, sides))
    refuse(
        fmt::format("{} has the subscript {}, outside the neighbourhood; they count from 0, so the pixel is {}[{}][{}]",
                    stray->written, stray->value, name, radius[1], radius[0]));
}

FunctionCode::Argument FunctionReader::read_argument(const FunctionHead::Parameter& parameter,
                                                     const std::map<std::string, std::size_t>& inputs,
                                                     const FindParameter& find_parameter) const {
  if (const auto index = find_parameter(parameter)) {
    const FunctionCode::Type type{storable(parameter.type), {1, declared(parameter.type).bytes}};
    return {parameter.name, ArgumentKind::parameter, type, *index};
  }
  if (const auto table = std::ranges::find(terms_.tables, parameter.name); table != terms_.tables.end()) {
    if (parameter.space != "global") refuse("a table is taken by a `global const` pointer");
    const auto index = static_cast<std::size_t>(table - terms_.tables.begin());
    return {parameter.name, ArgumentKind::own_table, {parameter.type}, index, {}, parameter.space};
  }
  if (!inputs.contains(parameter.name)) {
    if (const auto filled = filled_in(parameter.name, inputs)) return *filled;
    throw InputError("it is no input, and nothing is bound to it");
  }
  FunctionCode::Argument argument = read_input(parameter);
  argument.index = inputs.at(parameter.name);
  return argument;
}

FunctionCode::Argument FunctionReader::read_previous(const FunctionHead::Parameter& parameter,
                                                     const FunctionCode::Stage& previous) const {
  FunctionCode::Argument argument = read_input(parameter);
  if (argument.type.words != previous.result.words) throw InputError("it cannot take the result of " + previous.entry);
  argument.kind = ArgumentKind::previous;
  return argument;
}

FunctionCode FunctionReader::describe(const std::vector<std::vector<std::string>>& entries,
                                      const std::vector<InputPort*>& inputs,
                                      const FindParameter& find_parameter) const {
  std::map<std::string, std::size_t> input_names;
  for (std::size_t i = 0; i < inputs.size(); ++i) input_names[inputs[i]->name()] = i;
  require_results();
  FunctionCode code = code_;
  for (std::size_t output = 0; output < entries.size(); ++output) {
    for (std::size_t link = 0; link < entries[output].size(); ++link) {
      const FunctionHead& head = choose(entries[output][link]);
      require_plain(head);
      FunctionCode::Stage stage{head.name, type_of(head.result), {}, std::nullopt};
      for (const FunctionHead::Parameter& parameter : head.parameters) {
        at(fmt::format("argument '{}'", parameter.name), [&] {
          const bool takes_previous = link != 0 && stage.arguments.empty();
          const FunctionCode::Argument argument = takes_previous
                                                      ? read_previous(parameter, code.stages.back())
                                                      : read_argument(parameter, input_names, find_parameter);
          if (argument.radius) require_inside(head, parameter.name, *argument.radius);
          stage.arguments.push_back(argument);
        });
      }
      code.stages.push_back(std::move(stage));
    }
    code.stages.back().output = output;
  }
  return code;
}

void check_function_shapes(const Declaration& declared) {
  const Shape& shape = declared.outputs[0]->shape();
  if (!declared.function || !shape.known()) return;
  for (const OutputPort* output : declared.outputs) {
    if (output->shape() != shape) throw Error("the outputs of a FunctionComponent have one shape");
  }
  for (const FunctionCode::Stage& stage : declared.function->stages) {
    for (const FunctionCode::Argument& argument : stage.arguments) {
      if (argument.radius && !shape.is_image())
        throw InputError(fmt::format("'{}' is a neighbourhood, which a batch has none of", argument.name));
      if (argument.kind != ArgumentKind::pixel) continue;
      const InputPort& input = *declared.inputs[argument.index];
      if (!input.shape().known() || input.shape() == shape) continue;
      throw InputError(fmt::format("{} is {} and the result is {}; the sizes must match unless '{}' is a pointer",
                                   input.producer(), input.shape().name(), shape.name(), argument.name));
    }
  }
}

}  // namespace sluice
