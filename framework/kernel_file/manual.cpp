#include "framework/kernel_file/manual.hpp"

#include <fmt/format.h>

#include "framework/kernel_file/kernel_program.hpp"

namespace sluice {
namespace {

constexpr const char* unknown = "?";

std::string type_reading(const DeclaredType& type) {
  if (type.numbers) return type.numbers->name();
  return type.spelling == "void" ? "bytes" : fmt::format("a struct of {} bytes", type.bytes);
}

std::string use_reading(const opencl_c::PointerUse& use) {
  if (use.loads && use.stores) return "may be read and written";
  if (use.stores) return "is written";
  return use.loads ? "is read" : "is not used";
}

std::string reading_of(const KernelFacts& kernel, std::size_t index) {
  const Signature::Argument& argument = kernel.signature.arguments[index];
  if (argument.space == "local") return "local memory";
  if (argument.is_sampler()) return "a sampler";
  if (!argument.is_memory()) return type_reading(kernel.types[index]);
  return fmt::format("{}; {}", argument.is_image() ? "an image" : type_reading(kernel.types[index]),
                     use_reading(kernel.uses[index]));
}

/// A component's keys, guessed from what the kernel does with each argument and from their names.
class EntryWriter {
 public:
  explicit EntryWriter(const KernelFacts& kernel) : kernel_(kernel) {
    const std::vector<Signature::Argument>& arguments = kernel.signature.arguments;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i].is_memory()) (kernel.uses[i].stores ? outputs_ : inputs_).push_back(i);
    }
    // With nothing else to read, what may be read and written is.
    if (inputs_.empty() && !outputs_.empty() && kernel.uses[outputs_[0]].loads) inputs_.push_back(outputs_[0]);
    if (outputs_.size() > 1 && !inputs_.empty() && inputs_[0] == outputs_[0]) outputs_.erase(outputs_.begin());
    const std::vector<std::size_t>& measured = outputs_.empty() ? inputs_ : outputs_;
    if (!measured.empty()) range_port_ = arguments[measured[0]].name;
  }

  std::string keys() const {
    const std::vector<Signature::Argument>& arguments = kernel_.signature.arguments;
    std::string text;
    for (const std::size_t input : inputs_) text += line("inputs." + arguments[input].name, unknown);
    for (const std::size_t output : outputs_)
      text += fmt::format("outputs.{} = {}\n", arguments[output].name, output_keys(output));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (!arguments[i].is_memory()) text += line("args." + arguments[i].name, value_for(i));
    }
    return text + range();
  }

 private:
  static std::string line(const std::string& key, const Value& value) {
    return fmt::format("{} = {}\n", key, value.to_toml());
  }

  Value size(const char* measure) const { return range_port_.empty() ? unknown : range_port_ + "." + measure; }

  std::string output_keys(std::size_t index) const {
    if (!inputs_.empty()) return "{}";
    Value::Table keys{{"shape", Value{unknown, unknown}}};
    if (kernel_.signature.arguments[index].is_image()) keys.emplace_back("type", unknown);
    return Value(keys).to_toml();
  }

  Value value_for(std::size_t index) const {
    const Signature::Argument& argument = kernel_.signature.arguments[index];
    const DeclaredType& type = kernel_.types[index];
    if (argument.space == "local") return Value::Table{{"local", unknown}};
    if (argument.is_sampler())
      return Value::Table{{"addressing", unknown}, {"filter", "nearest"}, {"normalized", false}};
    if (!type.numbers) return Value::Table{{"FIELD", unknown}};
    if (type.numbers->channels != 1) return Value::List(type.is_3_vector ? 3 : type.numbers->channels, unknown);
    if (opencl_c::is_one_of(argument.name, {"width", "w", "cols", "columns"})) return size("width");
    if (opencl_c::is_one_of(argument.name, {"height", "h", "rows"})) return size("height");
    return opencl_c::is_one_of(argument.name, {"count", "n"}) ? size("count") : unknown;
  }

  std::string range() const {
    const Value::List global =
        kernel_.reach.is_flat() ? Value::List(1, size("count")) : Value::List{size("width"), size("height")};
    const std::array<std::size_t, 3>& required = kernel_.signature.required_group;
    Value::List local;
    for (std::size_t side = 0; side < global.size(); ++side)
      local.push_back(required[0] != 0 ? Value(required[side]) : unknown);
    const bool needs_local =
        required[0] != 0 || kernel_.reach.waits_for_group() || kernel_.reach.mentions("get_local_id");
    return line("launch.global", global) + (needs_local ? line("launch.local", local) : "");
  }

  const KernelFacts& kernel_;
  std::vector<std::size_t> inputs_, outputs_;
  std::string range_port_;
};

}  // namespace

std::vector<KernelManual> write_manuals(const std::filesystem::path& file, const KernelManualOptions& options,
                                        Compiler& compiler) {
  const Section section = Section{file.string()}.set("options", options.options);
  const KernelProgram program = read_kernel_program(file, read_build_keys(section, {}), true, compiler);
  const TypeProbe probe(program_text(program.code), compiler);
  std::vector<KernelManual> manuals;
  for (const Signature& signature :
       options.entry.empty() ? program.kernels : std::vector{choose_kernel(program, options.entry)}) {
    const KernelFacts kernel = facts_of(program, signature, probe);
    KernelManual& manual = manuals.emplace_back(KernelManual{signature.name, {}, ""});
    for (std::size_t i = 0; i < signature.arguments.size(); ++i)
      manual.arguments.push_back(
          {signature.arguments[i].name, signature.arguments[i].declaration(), reading_of(kernel, i)});
    manual.starting_entry =
        fmt::format("[components.{0}]\nkernel = {1}\nentry = \"{0}\"\n", signature.name, Value(file).to_toml());
    if (!options.options.empty())
      manual.starting_entry += fmt::format("options = {}\n", Value(options.options).to_toml());
    manual.starting_entry += EntryWriter(kernel).keys();
  }
  return manuals;
}

}  // namespace sluice
