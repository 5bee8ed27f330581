#include "framework/kernel_file/arguments.hpp"

#include <fmt/format.h>

#include "framework/system/keys.hpp"

namespace sluice {
namespace {

constexpr std::array<std::pair<const char*, Launch::Argument::Kind>, 3> size_names{
    {{"width", Launch::Argument::Kind::width},
     {"height", Launch::Argument::Kind::height},
     {"count", Launch::Argument::Kind::count}}};

Value::Table table_under(const Section& section, std::string_view key) {
  const Setting* setting = section.find(key);
  return setting != nullptr && setting->value.is<Value::Table>() ? setting->value.as_table() : Value::Table();
}

class ArgumentBinder {
 public:
  ArgumentBinder(const KernelFacts& kernel, const Section& section)
      : kernel_(kernel),
        declared_(kernel.signature.arguments),
        section_(section),
        is_launched_(is_launched_as_written(section)),
        inputs_(table_under(section, "inputs")),
        outputs_(table_under(section, "outputs")),
        args_(table_under(section, "args")) {}

  std::vector<Launch::Argument> bind() {
    require_known_names();
    for (const Signature::Argument& declared : declared_) arguments_.push_back({declared.name, declared.declaration()});
    for (std::size_t i = 0; i < declared_.size(); ++i) {
      if (declared_[i].is_memory()) at(place_of_argument(i), [&] { bind_memory(i); });
    }
    for (std::size_t i = 0; i < declared_.size(); ++i) {
      if (!declared_[i].is_memory()) at(place_of_argument(i), [&] { bind_value(i); });
    }
    if (!missing_.empty())
      throw InputError(fmt::format("{}: kernel '{}' still needs {}", place_of(section_), kernel_.signature.name,
                                   fmt::join(missing_, "; and ")));
    if (output_count_ == 0 && !is_launched_)
      throw InputError(place_of(section_, "kernel") +
                       ": the kernel has no output, which is a global pointer that is not const");
    return arguments_;
  }

 private:
  using Kind = Launch::Argument::Kind;

  std::string place_of_argument(std::size_t index) const {
    const bool is_in_args = find_entry(args_, declared_[index].name) != nullptr;
    return fmt::format("{}: argument '{}'", place_of(section_, is_in_args ? "args" : "kernel"), declared_[index].name);
  }

  void require_known_names() const {
    std::vector<std::string> all, ports;
    for (const Signature::Argument& declared : declared_) {
      all.push_back(declared.name);
      if (declared.is_memory()) ports.push_back(declared.name);
    }
    require_among("args", args_, "argument", all);
    require_among("outputs", outputs_, "port", ports);
    if (is_launched_) require_among("inputs", inputs_, "port", ports);
  }

  void require_among(const char* key, const Value::Table& table, const char* what,
                     const std::vector<std::string>& known) const {
    for (const std::string& name : keys_of(table)) {
      if (std::ranges::count(known, name) != 0) continue;
      at_key(section_, key,
             [&] { throw InputError(fmt::format("unknown {} '{}'{}", what, name, did_you_mean(name, known))); });
    }
  }

  bool is_output_by_name(std::size_t index) const { return find_entry(outputs_, declared_[index].name) != nullptr; }

  /// A pointer or an image that neither `outputs` nor `args` accounts for.
  bool is_left_over(std::size_t index) const {
    const bool is_own_memory = !declared_[index].is_image() && find_entry(args_, declared_[index].name) != nullptr;
    return declared_[index].is_memory() && !is_own_memory && !is_output_by_name(index);
  }

  /// Under `launch`, where `inputs` names only components. If nothing is left over, an only output is updated in place.
  bool takes_unnamed_input(std::size_t index) const {
    const Setting* inputs = section_.find("inputs");
    if (inputs == nullptr || inputs->value.is<Value::Table>() || declared_[index].access == "write_only") return false;
    std::size_t left_over = 0;
    for (std::size_t i = 0; i < declared_.size(); ++i) left_over += is_left_over(i) ? 1 : 0;
    if (is_output_by_name(index)) return left_over == 0 && outputs_.size() == 1;
    return left_over == 1 || !kernel_.uses[index].stores;
  }

  void bind_memory(std::size_t index) {
    const Signature::Argument& declared = declared_[index];
    Launch::Argument& argument = arguments_[index];
    const Value* given = find_entry(args_, declared.name);
    if (given != nullptr) take_from_args(argument, *given);
    if (declared.is_image()) argument.image = read_image_use(declared, given);
    if (given != nullptr && !declared.is_image()) return bind_own_memory(argument);

    const bool is_named_input = find_entry(inputs_, declared.name) != nullptr;
    const bool is_input = is_named_input || (is_launched_ ? takes_unnamed_input(index) : declared.is_const);
    const bool is_output = is_output_by_name(index) || (!is_launched_ && !is_input);
    if (is_output && declared.is_const) throw InputError("the kernel cannot write it, so it is no output");
    if (is_input && !is_output && declared.access == "write_only")
      throw InputError("the kernel cannot read it, so it is no input");
    if (!is_input && !is_output)
      missing_.push_back(fmt::format("'{}' ({}) in inputs or outputs", declared.name, argument.type));
    argument.kind = Kind::port;
    argument.may_write = kernel_.uses[index].stores;
    if (is_input) argument.input = input_count_++;
    if (is_output) argument.output = output_count_++;
  }

  static void take_from_args(Launch::Argument& argument, const Value& given) {
    argument.key = "args." + argument.name;
    argument.value = given;
  }

  static ImageUse read_image_use(const Signature::Argument& declared, const Value* given) {
    if (declared.type.starts_with("image") && declared.type.ends_with("_t") && declared.type != "image2d_t")
      throw InputError(fmt::format("a port has two dimensions, so it can be an image2d_t and no {}", declared.type));
    if (given == nullptr) return {};
    require_keys_among(given->as_table(), {"normalized"});
    const Value* normalized = find_entry(given->as_table(), "normalized");
    return {normalized != nullptr && normalized->as_bool()};
  }

  /// The one key of a table such as `{ local = 256 }`; empty for any other value.
  static std::string only_key(const Value& value) {
    return value.is<Value::Table>() && value.as_table().size() == 1 ? value.as_table()[0].first : "";
  }

  void bind_own_memory(Launch::Argument& argument) const {
    if (find_entry(inputs_, argument.name) != nullptr || find_entry(outputs_, argument.name) != nullptr)
      throw InputError("it is a port, so it cannot be in args too");
    const std::string key = only_key(argument.value);
    if (key != "scratch" && key != "values")
      throw InputError("a pointer in args takes { scratch = BYTES } or { values = [...] }");
    argument.kind = key == "scratch" ? Kind::scratch : Kind::values;
  }

  bool is_taken(const std::string& key) const {
    const bool is_of_source = input_count_ == 0 && std::ranges::count(source_keys, key) != 0;
    const bool is_of_kernel = opencl_c::is_one_of(key, {"launch", "args", "defines", "options", "include_dirs"}) &&
                              find_kernel_key(section_, key) != nullptr;
    return is_reserved_key(key) || key == "outputs" || key == "over" || is_of_source || is_of_kernel;
  }

  void bind_value(std::size_t index) {
    const Signature::Argument& declared = declared_[index];
    Launch::Argument& argument = arguments_[index];
    if (declared.space == "local" && !is_launched_)
      throw InputError("local memory needs `launch`, or a C++ component with a GroupKernel");
    argument.kind = declared.space == "local" ? Kind::local : declared.is_sampler() ? Kind::sampler : Kind::parameter;
    const Setting* own_key = is_taken(declared.name) ? nullptr : section_.find(declared.name);
    if (const Value* given = find_entry(args_, declared.name)) {
      if (own_key != nullptr)
        throw InputError(fmt::format("both {0} and args.{0} are given; keep the second", declared.name));
      take_from_args(argument, *given);
    } else if (!is_launched_ && fill_in(argument)) {
      if (own_key != nullptr)
        throw InputError(fmt::format("Sluice fills it in; to give it yourself, write args.{}", declared.name));
    } else if (own_key != nullptr || (!is_launched_ && !is_taken(declared.name))) {
      argument.key = declared.name;
      if (own_key != nullptr) argument.value = own_key->value;
    } else {
      missing_.push_back(fmt::format("args.{} ({})", declared.name, argument.type));
      return;
    }
    if (argument.kind == Kind::local && only_key(argument.value) != "local")
      throw InputError("local memory takes { local = BYTES }");
  }

  /// Makes a value a size or an index, if it is named like one.
  bool fill_in(Launch::Argument& value) const {
    if (value.kind != Kind::parameter) return false;
    if (value.name == "frame_index") value.kind = Kind::frame_index;
    if (value.name == "first_index") value.kind = Kind::first_index;
    for (const auto& [size_name, size] : size_names) {
      if (value.name == size_name) value.kind = size;
      for (const Launch::Argument& port : arguments_) {
        if (port.kind != Kind::port || value.name != port.name + "_" + size_name) continue;
        value.kind = size;
        value.measured = port.input ? PortRef{PortRef::Side::input, *port.input}
                                    : PortRef{PortRef::Side::output, port.output.value_or(0)};
      }
    }
    return value.kind != Kind::parameter;
  }

  const KernelFacts& kernel_;
  const std::vector<Signature::Argument>& declared_;
  const Section& section_;
  bool is_launched_;
  Value::Table inputs_, outputs_, args_;
  std::vector<Launch::Argument> arguments_;
  std::size_t input_count_ = 0, output_count_ = 0;
  std::vector<std::string> missing_;
};

}  // namespace

std::vector<Launch::Argument> bind_arguments(const KernelFacts& kernel, const Section& section) {
  return ArgumentBinder(kernel, section).bind();
}

}  // namespace sluice
