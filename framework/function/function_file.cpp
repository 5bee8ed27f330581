#include "framework/function/function_file.hpp"

#include <fmt/format.h>

#include <deque>

#include "framework/component/ports.hpp"
#include "framework/function/function_reader.hpp"
#include "framework/kernel_file/arguments.hpp"
#include "framework/system/keys.hpp"

namespace sluice {
namespace {

using Declared = opencl_c::FunctionHead::Parameter;

class FunctionFile : public FunctionComponent {
 public:
  FunctionFile(const Section& section, const FunctionReader& reader, const KernelFile& file, Value::Table constants)
      : section_(section), constants_(std::move(constants)), file_warnings_(file.warnings) {
    const Setting* entry = section.find("entry");
    const opencl_c::FunctionHead& head = at_key(section, "function", [&]() -> const opencl_c::FunctionHead& {
      return reader.choose(entry != nullptr ? entry->value.as_string() : "", section.name);
    });
    declare_input_files(file.included);
    require_known_arguments(head);
    at_key(section, "function", [&] { add_ports(head, reader); });
    for (const Declared& argument : head.parameters) {
      if (const std::optional<Setting> given = setting_for(argument))
        at_key(section, given->key, [&] { add_parameter(argument, *given, reader); });
    }
    add_keys();
    const auto find_parameter = [this](const Declared& argument) {
      return parameter_numbers_.contains(argument.name) ? std::optional(parameter_numbers_.at(argument.name))
                                                        : std::nullopt;
    };
    declaration().function = at_key(
        section, "function", [&] { return reader.describe({std::vector{head.name}}, inputs(), find_parameter); });
    declaration().shape_outputs = [this] { shape_output(); };
  }

 private:
  using Kind = FunctionCode::Argument::Kind;

  Declaration& declaration() const { return state_of(*this).declaration; }

  /// `args.NAME`, or else `NAME` unless that key means something else.
  std::optional<Setting> setting_for(const Declared& argument) const {
    const std::string& name = argument.name;
    if (!argument.space.empty() || !argument.sides.empty()) return {};
    if (std::optional<Setting> in_args = find_setting(section_, "args." + name)) return in_args;
    const bool is_build_key = opencl_c::is_one_of(name, {"args", "defines", "options", "include_dirs"}) &&
                              find_kernel_key(section_, name) != nullptr;
    const bool is_taken = is_reserved_key(name) || is_build_key || name == "function" || name == "border" ||
                          std::ranges::count(source_keys, name) != 0;
    return is_taken ? std::nullopt : find_setting(section_, name);
  }

  /// A value under a wrong name would leave its argument an input, which is the less helpful thing to be told.
  void require_known_arguments(const opencl_c::FunctionHead& head) const {
    std::vector<std::string> values;
    for (const Declared& argument : head.parameters) {
      if (argument.space.empty() && argument.sides.empty()) values.push_back(argument.name);
    }
    if (const Setting* args = section_.find("args"); args != nullptr && std::ranges::count(values, "args") == 0)
      at_key(section_, "args", [&] { require_keys_among(args->value.as_table(), values); });
    for (const Setting& setting : section_.settings) {
      const bool is_usual = is_reserved_key(setting.key) || std::ranges::count(source_keys, setting.key) != 0 ||
                            opencl_c::is_one_of(setting.key, {"function", "args", "radius", "border", "defines",
                                                              "options", "include_dirs"});
      const std::string hint = did_you_mean(setting.key, values);
      if (!is_usual && std::ranges::count(values, setting.key) == 0 && hint.ends_with('?'))
        throw InputError(fmt::format("{}: unknown key '{}'{}", place_of(section_, setting.key), setting.key, hint));
    }
  }

  bool is_named_input(const std::string& name) const { return find_setting(section_, "inputs." + name).has_value(); }

  void add_ports(const opencl_c::FunctionHead& head, const FunctionReader& reader) {
    std::map<std::string, std::size_t> tables;
    for (const Declared& argument : head.parameters) {
      if (!argument.space.empty()) tables[argument.name] = 0;
    }
    for (const Declared& argument : head.parameters) {
      const bool is_value = argument.space.empty() && argument.sides.empty();
      const bool is_filled =
          is_value && !is_named_input(argument.name) && FunctionReader::filled_in(argument.name, tables);
      if (is_filled || setting_for(argument)) continue;
      // A struct takes any port of its size.
      add_input(argument.name,
                reader.is_struct(argument.type) ? std::nullopt : std::optional(reader.port_type(argument.type)));
      unmeasured_.ports.push_back({inputs().back()->name()});
      if (argument.space.empty()) pixel_inputs_.push_back(inputs().back());
    }
    out_.set_type(reader.port_type(head.result));
    unmeasured_.ports.push_back({out_.name()});
  }

  void add_parameter(const Declared& argument, const Setting& given, const FunctionReader& reader) {
    const ValueLayout layout = reader.layout_for(argument.type, given.value);
    const auto check = [this, layout](const Value& value) { layout.encode(value, unmeasured_); };
    const Parameter<Value>& parameter = parameters_.emplace_back(
        this, given.key, required, "an argument of the function", Accepts<Value>{.check = check});
    parameter_numbers_[argument.name] = parameters_.size() - 1;
    declaration().function_parameters.emplace_back([this, layout, &parameter] {
      return at(parameter.declaration().name, [&] { return layout.encode(*parameter, present_sizes()); });
    });
  }

  /// Those that are given, so that reports record them.
  void add_keys() {
    std::vector<std::string> names{"defines", "options", "include_dirs", "radius"};
    if (pixel_inputs_.empty()) names.insert(names.end(), {"width", "height"});
    if (inputs().empty()) names.insert(names.end(), {"count", "batch"});
    for (const std::string& name : names) {
      const bool is_parameter =
          std::ranges::any_of(parameters_, [&](const Parameter<Value>& one) { return one.declaration().name == name; });
      if (section_.find(name) != nullptr && !is_parameter) keys_.try_emplace(name, this, name, required, "");
    }
  }

  std::uint64_t whole_number(const std::string& key, std::int64_t least) const {
    const Sizes sizes{.constants = constants_, .is_for_whole_run = true};
    return at(key, [&] { return sizes.size(*keys_.at(key), least).value_or(0); });
  }

  void declare() override {
    for (const auto& key : keys_) static_cast<void>(*key.second);
    for (const std::string& warning : file_warnings_) warn(warning);
    if (std::optional<FunctionCode>& function = declaration().function) {
      function->border = *border_ == "clamp" ? Border::clamp : *border_ == "mirror" ? Border::mirror : Border::zero;
      check_radius(*function);
    }
    if (keys_.contains("width") != keys_.contains("height")) throw InputError("width and height go together");
    if (!inputs().empty()) return;
    if (section_.find("inputs") != nullptr)
      throw InputError(
          "no argument is left for an input; x and y are a pixel's place, unless a table of inputs names them");
    if (!keys_.contains("width") && !keys_.contains("count"))
      throw InputError("a function with no inputs needs a count of rows, or a width and height");
    if (!keys_.contains("count")) return;
    if (keys_.contains("width")) return declare_frames(whole_number("count", 0));
    constexpr std::size_t usual_batch = 1 << 20;
    declare_rows({0, whole_number("count", 0)}, keys_.contains("batch") ? whole_number("batch", 1) : usual_batch);
  }

  void check_radius(const FunctionCode& function) const {
    if (!keys_.contains("radius")) return;
    std::size_t widest = 0;
    for (const FunctionCode::Argument& argument : function.arguments())
      widest = std::max(widest, std::ranges::max(argument.radius.value_or(Sides{})));
    if (widest == whole_number("radius", 0)) return;
    throw InputError(fmt::format(
        "radius: the function's neighbourhoods reach {}; declare one as TYPE NAME[2 * RADIUS + 1][2 * RADIUS + 1]",
        widest));
  }

  Sizes present_sizes() const {
    Sizes sizes{constants_};
    for (const Port* input : inputs()) {
      const std::optional<ElementType>& type = type_so_far(*input);
      sizes.ports.push_back({input->name(), input->shape(), type ? std::optional(type->bytes()) : std::nullopt});
    }
    sizes.ports.push_back({out_.name(), out_.shape(), out_.type().bytes()});
    if (started_) sizes.frame = frame_info();
    return sizes;
  }

  void shape_output() {
    const auto is_live = [this](const InputPort* input) { return input == state_of(*this).wiring.first_input; };
    if (!pixel_inputs_.empty() && std::ranges::none_of(pixel_inputs_, is_live))
      set_shape(out_, pixel_inputs_[0]->shape());
    if (!keys_.contains("width")) return;
    set_shape(out_, {});
    const auto sides = at("width and height", [&] {
      return present_sizes().all({*keys_.at("width"), *keys_.at("height")}, 1);
    });
    if (sides) set_shape(out_, Shape::image((*sides)[0], (*sides)[1]));
  }

  void configure() override {
    for (const FunctionCode::Argument& argument : declaration().function.value_or(FunctionCode()).arguments()) {
      if (argument.kind != Kind::pixel && argument.kind != Kind::table) continue;
      const std::size_t bytes = argument.type.words.bytes * argument.type.words.count;
      const InputPort& input = *inputs()[argument.index];
      if (input.type().bytes() != bytes)
        input.refuse_type(fmt::format("elements of {} bytes, as {} has", bytes, argument.type.spelling));
    }
    check_function_shapes(declaration());
  }

  void start() override { started_ = true; }

  const Section section_;
  Value::Table constants_;
  std::vector<std::string> file_warnings_;
  Sizes unmeasured_{constants_};
  OutputPort out_{this, "out"};
  std::vector<const InputPort*> pixel_inputs_;
  std::deque<Parameter<Value>> parameters_;
  std::map<std::string, std::size_t> parameter_numbers_;  ///< By argument
  std::map<std::string, Parameter<Value>> keys_;
  Parameter<std::string> border_{this,
                                 "border",
                                 "clamp",
                                 "What a neighbourhood holds outside the frame",
                                 {.choices = {"clamp", "mirror", "zero"}}};
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Component> make_function_component(const Section& section, const Value::Table& vars,
                                                   std::function<Compiler&()> compiler) {
  BuildKeys keys = read_build_keys(section, vars);
  const Setting &path = *section.find("function"), *radius = section.find("radius");
  const KernelFile file =
      at_key(section, "function", [&] { return read_kernel_file(path.folder / path.value.as_string(), keys); });
  const bool needs_radius =
      file.source.text.find("RADIUS") != std::string::npos && find_entry(keys.defines, "RADIUS") == nullptr;
  if (radius != nullptr && needs_radius) {
    const Sizes sizes{.constants = vars, .is_for_whole_run = true};
    keys.defines.emplace_back("RADIUS",
                              at_key(section, "radius", [&] { return sizes.size(radius->value).value_or(0); }));
  }
  Value::Table constants = keys.defines;
  constants.insert(constants.end(), vars.begin(), vars.end());
  const FunctionReader reader({{"defines", keys.as_source()}, file.source}, keys.options, std::move(compiler));
  return std::make_unique<FunctionFile>(section, reader, file, constants);
}

}  // namespace sluice
