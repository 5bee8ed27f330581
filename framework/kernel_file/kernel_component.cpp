#include "framework/kernel_file/kernel_component.hpp"

#include <fmt/format.h>

#include <deque>

#include "framework/component/ports.hpp"
#include "framework/kernel_file/argument_values.hpp"
#include "framework/kernel_file/launch_keys.hpp"
#include "framework/kernel_file/port_checks.hpp"
#include "framework/kernel_file/port_memory.hpp"
#include "framework/system/keys.hpp"

namespace sluice {
namespace {

/// What a KernelComponent is made from.
struct Ingredients {
  const Section& section;
  const KernelProgram& program;
  const KernelFacts& kernel;
  const TypeProbe& probe;
  const Graph::Device& device;
  Value::Table constants;
};

/// All that decides which elements a kernel stores, if the data does not.
struct Circumstances {
  NDRange range{};
  std::size_t launches = 1;
  std::vector<Shape> shapes{};
  std::vector<std::byte> values{};

  bool operator==(const Circumstances&) const = default;
};

/// Declares its work as a Launch, and follows that in each frame.
class KernelComponent : public DeviceComponent {
 public:
  explicit KernelComponent(const Ingredients& from)
      : kernel_(from.kernel),
        launch_(state_of(*this).declaration.launch.emplace(read_launch(kernel_, from.section))),
        rules_(at(place_of(from.section),
                  [&] {
                    return LaunchRules(kernel_.signature, from.program.code.options, from.device.info,
                                       from.device.limits);
                  })),
        constants_(from.constants),
        file_warnings_(from.program.file.warnings) {
    declare_input_files(from.program.file.included);
    define_kernel(from.program.code);
    at(place_of(from.section), [&] { add_ports(); });
    add_keys(from.section);
    for (std::size_t i = 0; i < launch_.arguments.size(); ++i) {
      const Launch::Argument& argument = launch_.arguments[i];
      if (argument.kind == Kind::port) continue;
      at_key(from.section, argument.key.empty() ? argument.name : argument.key,
             [&] { values_.try_emplace(i, *this, argument, kernel_.types[i], from.probe, unmeasured_); });
    }
    state_of(*this).declaration.shape_outputs = [this] { shape_outputs(); };
  }

 private:
  using Kind = Launch::Argument::Kind;

  /// What a kernel with no inputs has besides.
  struct SourceParameters {
    explicit SourceParameters(Component* owner)
        : count(owner, "count", 0, "How many frames; or, if the outputs have no shape, how many rows"),
          batch(owner, "batch", 1 << 20, "Rows a frame", {.min = 1}),
          width(owner, "width", 0, "Of the outputs, if they are images"),
          height(owner, "height", 0, "Of the outputs, if they are images") {}
    Parameter<Value> count;
    Parameter<std::uint64_t> batch;
    Parameter<Value> width, height;
  };

  void define_kernel(const KernelCode& code) {
    if (launch_.exact) return launched_.define(code.sources, kernel_.signature.name, code.options);
    guarded_.define(code.sources, kernel_.signature.name);
    state_of(*this).declaration.defined_kernels()[0]->code.options = code.options;
  }

  void add_ports() {
    for (std::size_t i = 0; i < launch_.arguments.size(); ++i) {
      const Launch::Argument& argument = launch_.arguments[i];
      if (argument.input) add_input(argument.name, checks_.input_type(i));
      if (argument.output) outputs_.emplace_back(this, argument.name);
      if (const auto type = argument.output ? checks_.declared_output_type(i) : std::nullopt)
        outputs_.back().set_type(*type);
      if (argument.image && argument.input) use_image(*inputs().back(), *argument.image);
      if (argument.image && argument.output) use_image(outputs_.back(), *argument.image);
      if (argument.kind == Kind::port) unmeasured_.ports.push_back({argument.name});
    }
  }

  /// The keys that have been read already are parameters too, so that reports record them.
  void add_keys(const Section& section) {
    keys_.emplace_back(this, "outputs", Value(Value::Table()), "Each output's `shape`, `type` and `zero`");
    for (const char* key : {"launch", "defines", "options", "include_dirs"}) {
      if (find_kernel_key(section, key) != nullptr) keys_.emplace_back(this, key, required, "");
    }
    for (const Launch::Argument& argument : launch_.arguments) {
      if (argument.image && !argument.key.empty()) keys_.emplace_back(this, argument.key, required, "");
    }
    if (inputs().empty()) source_.emplace(this);
  }

  void declare() override {
    for (const Parameter<Value>& key : keys_) static_cast<void>(*key);
    for (const auto& value : values_) value.second.fix_unless_changeable();
    if (source_) declare_length(*source_);
    const bool adds_up =
        !launch_.exact && !source_ && launch_.outputs[0].asks_for_zeros && !launch_.outputs[0].shape.empty();
    if (over_->empty() && adds_up) {
      warn(
          fmt::format("the kernel runs once for each element of '{}', which it seems to add up into; say which port "
                      "with `over`",
                      outputs()[0]->name()));
    }
    for (const std::string& warning : file_warnings_) warn(warning);
  }

  void declare_length(const SourceParameters& source) {
    if (source.width.is_set() != source.height.is_set()) throw InputError("width and height go together");
    const std::uint64_t count = at("count", [&] { return read_count(*source.count); });
    Value::List usual = launch_.outputs.empty() ? Value::List(1, Value(1)) : launch_.outputs[0].shape;
    if (source.width.is_set()) usual = {*source.width, *source.height};
    if (usual.empty() && !source.count.is_set()) {
      throw InputError(
          "a kernel with no inputs needs a count of rows, or a width and height, or outputs.NAME.shape; "
          "only a pointer to const is an input, unless `inputs` names it");
    }
    if (usual.empty()) return declare_rows({0, count}, source.batch);
    if (source.count.is_set()) declare_frames(count);
    for (Launch::Output& output : launch_.outputs) {
      if (output.shape.empty()) output.shape = usual;
    }
  }

  std::uint64_t read_count(const Value& count) const {
    const Sizes sizes{.constants = constants_, .is_for_whole_run = true};
    return is_expression(count) ? sizes.size(count).value_or(0) : count.as_unsigned();
  }

  Sizes present_sizes() const {
    Sizes sizes{constants_};
    sizes.ports.reserve(unmeasured_.ports.size());
    for (const Launch::Argument& argument : launch_.arguments) {
      if (argument.kind != Kind::port) continue;
      const Port& port = checks_.port_of(argument);
      const std::optional<ElementType>& type = type_so_far(port);
      sizes.ports.push_back({port.name(), port.shape(), type ? std::optional(type->bytes()) : std::nullopt});
    }
    if (started_) sizes.frame = frame_info();
    return sizes;
  }

  /// Returns whether the shape is known.
  bool shape_output(std::size_t index) {
    OutputPort& output = outputs_[index];
    const Value::List& written = launch_.outputs[index].shape;
    at("outputs." + output.name() + ".shape", [&] {
      const Sizes sizes = present_sizes();
      const bool may_be_empty = written.size() == 1 && is_expression(written[0]);
      const auto sides = sizes.all(written, may_be_empty ? 0 : 1);
      if (sides)
        set_shape(output, sides->size() == 2 ? Shape::image((*sides)[0], (*sides)[1]) : Shape::batch((*sides)[0]));
    });
    return output.shape().known();
  }

  // One output's shape may use another's, so they are gone through until no more become known.
  void shape_outputs() {
    std::vector<std::size_t> open;
    for (const Launch::Argument& argument : launch_.arguments) {
      if (!argument.output) continue;
      const bool is_written = !launch_.outputs[*argument.output].shape.empty();
      if (is_written) open.push_back(*argument.output);
      if (is_written || argument.input)
        set_shape(outputs_[*argument.output], is_written ? Shape() : checks_.port_of(argument).shape());
    }
    while (std::erase_if(open, [this](std::size_t index) { return shape_output(index); }) != 0) continue;
    if (started_ && !open.empty())
      throw InputError(fmt::format("the shape of '{}' depends on itself", outputs_[open[0]].name()));
  }

  /// Nothing while a shape is unknown.
  std::optional<NDRange> range_for(const Launch::Exact& exact, const Sizes& sizes) const {
    const auto global = at("launch.global", [&] { return sizes.all(exact.global); });
    const auto local = at("launch.local", [&] { return sizes.all(exact.local, 1); });
    const auto offset = at("launch.offset", [&] { return sizes.all(exact.offset); });
    if (!local) return {};
    // An empty range stands for an unknown one, so that all else is checked.
    const std::vector<std::size_t> empty(exact.global.size());
    NDRange range = at("launch", [&] {
      return rules_.checked(
          {global.value_or(empty), *local, offset.value_or(std::vector<std::size_t>(exact.offset.size()))});
    });
    if (!global || !offset) return {};
    at("launch.global", [&] { checks_.check_range(range); });
    return range;
  }

  std::size_t launches_for(const Launch::Exact& exact, const Sizes& sizes) const {
    return at("launch.repeat", [&] { return sizes.size(exact.repeat); }).value_or(1);
  }

  void check_memory_of_values() const {
    std::uint64_t local_bytes = 0;
    for (const auto& entry : values_) {
      const Signature::Argument& declared = kernel_.signature.arguments[entry.first];
      if (declared.space == "local") local_bytes += entry.second.memory_bytes();
      if (declared.space == "constant")
        at(declared.name, [&] { rules_.check_constant_memory(entry.second.memory_bytes()); });
    }
    rules_.check_local_memory(local_bytes);
  }

  void configure() override {
    checks_.settle_types();
    shape_outputs();
    checks_.check_shapes(rules_);
    const Sizes sizes = present_sizes();
    for (auto& entry : values_) {
      Launch::Argument& argument = launch_.arguments[entry.first];
      argument.expected = at(argument.key, [&] { return entry.second.describe(sizes); });
      if (argument.key.empty() && !counts_frames(argument.name) && measured_by(argument).shape().known())
        argument.expected = filled_in(argument).to_toml();
    }
    check_memory_of_values();
    if (!launch_.exact) return;
    launch_.exact->expected = range_for(*launch_.exact, sizes);
    launch_.exact->expected_launches = launches_for(*launch_.exact, sizes);
  }

  void start() override {
    started_ = true;
    for (auto& value : values_) value.second.upload();
  }

  const Port& measured_by(const Launch::Argument& argument) const {
    return checks_.port(argument.measured.value_or(launch_.range));
  }

  Value filled_in(const Launch::Argument& argument) const {
    if (argument.kind == Kind::width) return measured_by(argument).width();
    if (argument.kind == Kind::height) return measured_by(argument).height();
    if (argument.kind == Kind::count) return measured_by(argument).count();
    if (argument.kind == Kind::frame_index) return frame_info().index;
    if (argument.kind == Kind::first_index) return frame_info().first_index;
    return {};
  }

  /// With no memory for the ports yet.
  std::vector<Argument> prepare_arguments(const Sizes& sizes, Circumstances& now) {
    std::vector<Argument> arguments(launch_.arguments.size(), memory_argument(nullptr));
    for (auto& entry : values_) {
      const Launch::Argument& argument = launch_.arguments[entry.first];
      arguments[entry.first] = at(argument.name, [&] { return entry.second.prepare(sizes, filled_in(argument)); });
      if (argument.kind != Kind::values && !counts_frames(argument.name))
        std::ranges::copy(entry.second.bytes(), std::back_inserter(now.values));
    }
    check_memory_of_values();
    return arguments;
  }

  void run() override {
    const Sizes sizes = present_sizes();
    Circumstances now;
    for (const Sizes::Port& port : sizes.ports) now.shapes.push_back(port.shape);
    if (!before_ || before_->shapes != now.shapes) checks_.check_shapes(rules_);
    if (launch_.exact) {
      now.range = range_for(*launch_.exact, sizes).value_or(NDRange());
      now.launches = launches_for(*launch_.exact, sizes);
    }
    std::vector<Argument> arguments = prepare_arguments(sizes, now);
    has_varied_ = has_varied_ || (before_ && *before_ != now);
    memory_.prepare(now.launches, !has_varied_);
    for (std::size_t round = 0; round < now.launches; ++round) {
      state_of(*this).frame.commands.spare_events(round + 1 < now.launches);
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (launch_.arguments[i].kind == Kind::port) arguments[i] = memory_argument(memory_.of(i));
      }
      if (launch_.exact) {
        launched_.launch_list(now.range, arguments);
      } else {
        guarded_.launch_list(Range(checks_.port(launch_.range).shape()), arguments);
      }
      memory_.swap();
    }
    before_ = std::move(now);
  }

  KernelFacts kernel_;
  Launch& launch_;
  LaunchRules rules_;
  Value::Table constants_;
  std::vector<std::string> file_warnings_;
  Sizes unmeasured_{constants_};
  PortChecks checks_{kernel_, launch_, state_of(*this)};
  PortMemory memory_{launch_, state_of(*this)};

  Kernel guarded_{this};
  LaunchedKernel launched_{this};
  std::deque<OutputPort> outputs_;
  std::deque<Parameter<Value>> keys_;
  Parameter<std::string> over_{this, "over", "", "The port whose elements the kernel runs over"};
  std::optional<SourceParameters> source_;
  std::map<std::size_t, ArgumentValue> values_;  ///< By argument

  bool started_ = false, has_varied_ = false;
  std::optional<Circumstances> before_;  ///< Of the last frame
};

/// Items past the range's end skip a kernel that has no `launch`, so the others would wait for them for ever.
void refuse_barrier(KernelCode code, const Signature& kernel, Compiler& compiler) {
  code.entry = kernel.name;
  if (code.as_written || !group_use_of(code, compiler).has_barrier) return;
  throw InputError(fmt::format(
      "kernel '{}' has a barrier, so it needs `launch` with its range and group, or a C++ component with a GroupKernel",
      kernel.name));
}

}  // namespace

std::unique_ptr<Component> make_kernel_component(const Section& section, const Value::Table& vars,
                                                 const Graph::Device& device, Compiler& compiler) {
  const BuildKeys keys = read_build_keys(section, vars);
  const Setting &file = *section.find("kernel"), *entry = section.find("entry");
  const KernelProgram program = at_key(section, "kernel", [&] {
    return read_kernel_program(file.folder / file.value.as_string(), keys, is_launched_as_written(section), compiler);
  });
  const TypeProbe probe(program_text(program.code), compiler);
  const KernelFacts kernel = at_key(section, "kernel", [&] {
    const Signature& signature = choose_kernel(program, entry != nullptr ? entry->value.as_string() : "");
    refuse_barrier(program.code, signature, compiler);
    return facts_of(program, signature, probe);
  });
  Value::Table constants = keys.defines;
  constants.insert(constants.end(), vars.begin(), vars.end());
  return std::make_unique<KernelComponent>(Ingredients{section, program, kernel, probe, device, constants});
}

}  // namespace sluice
