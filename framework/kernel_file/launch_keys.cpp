#include "framework/kernel_file/launch_keys.hpp"

#include <fmt/format.h>

#include "framework/system/keys.hpp"

namespace sluice {
namespace {

using Arguments = std::vector<Launch::Argument>;

/// The index of the argument that is this port.
std::size_t find_port(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].kind != Launch::Argument::Kind::port) continue;
    if (arguments[i].name == name) return i;
    names.push_back(arguments[i].name);
  }
  throw InputError(fmt::format("unknown port '{}'{}", name, did_you_mean(name, names)));
}

Launch::Swap read_swap(const Value& pair, const Arguments& arguments) {
  Launch::Swap swap{find_port(arguments, pair.as_list(2)[0].as_string()),
                    find_port(arguments, pair.as_list(2)[1].as_string())};
  if (arguments[swap.input].output) std::swap(swap.input, swap.output);
  const Launch::Argument &input = arguments[swap.input], &output = arguments[swap.output];
  if (input.output || !output.output) throw InputError("must name an input and an output");
  if (input.image != output.image) throw InputError("both must be pointers, or both images of one kind");
  return swap;
}

/// One pair, or a list of them.
std::vector<Launch::Swap> read_swaps(const Value& value, const Arguments& arguments) {
  const bool has_pairs = !value.as_list().empty() && value.as_list()[0].is<Value::List>();
  std::vector<Launch::Swap> swaps;
  std::set<std::size_t> named;
  for (const Value& pair : has_pairs ? value.as_list() : Value::List(1, value)) {
    const Launch::Swap swap = swaps.emplace_back(read_swap(pair, arguments));
    if (!named.insert(swap.input).second || !named.insert(swap.output).second) throw InputError("names a port twice");
  }
  return swaps;
}

Launch::Exact read_exact(const Value::Table& keys, const Arguments& arguments) {
  require_keys_among(keys, {"global", "local", "offset", "repeat", "swap"});
  Launch::Exact exact{.repeat = 1};
  for (const auto& [key, value] : keys) {
    if (key == "global") exact.global = items_of(value);
    if (key == "local") exact.local = items_of(value);
    if (key == "offset") exact.offset = items_of(value);
    if (key == "repeat") exact.repeat = value;
  }
  if (exact.global.empty() || exact.global.size() > 3)
    throw InputError("needs global = [...], with one to three sizes");
  if (const Value* swap = find_entry(keys, "swap"))
    exact.swaps = at("swap", [&] { return read_swaps(*swap, arguments); });
  return exact;
}

void set_output_key(Launch::Output& output, const std::string& key, const Value& value) {
  if (key == "zero") {
    output.asks_for_zeros = value.as_bool();
    output.zeroing = output.asks_for_zeros ? Launch::Zeroing::each_frame : Launch::Zeroing::never;
  } else if (key == "shape") {
    output.shape = items_of(value);
    if (output.shape.empty() || output.shape.size() > 2) throw InputError("must be [width, height] or [count]");
  } else if (key == "type") {
    output.type = ElementType::parse(value.as_string());
    if (!output.type)
      throw InputError(fmt::format("unknown type {}; give one such as f32, u8, f32x4 or rgb8", value.to_toml()));
  } else {
    throw InputError("unknown key" + did_you_mean(key, {"shape", "type", "zero"}));
  }
}

Launch::Output read_output(const Launch::Argument& argument, const opencl_c::PointerUse& use, const Section& section) {
  Launch::Output output{.zeroing =
                            use.loads || use.stores_by_data ? Launch::Zeroing::each_frame : Launch::Zeroing::when_new};
  const std::string key = "outputs." + argument.name;
  const Value keys = find_setting(section, key).value_or(Setting{key, Value::Table()}).value;
  for (const auto& entry : at_key(section, key, [&] { return keys.as_table(); }))
    at_key(section, key + "." + entry.first, [&] { set_output_key(output, entry.first, entry.second); });
  if (!argument.input) return output;
  if (output.asks_for_zeros)
    at_key(section, key, [] { throw InputError("it is updated in place, so it cannot be zeroed"); });
  output.zeroing = Launch::Zeroing::never;
  return output;
}

PortRef read_over(const std::string& name, const Arguments& arguments) {
  const Launch::Argument& port = arguments[find_port(arguments, name)];
  return port.output ? PortRef{PortRef::Side::output, *port.output}
                     : PortRef{PortRef::Side::input, port.input.value_or(0)};
}

/// These keys are told from parameters by their values, so one with a wrong value would be called unknown.
void require_fitting_values(const Signature& kernel, const Section& section) {
  for (const std::string key : {"launch", "args", "defines", "options", "include_dirs"}) {
    const bool is_argument = std::ranges::count(kernel.arguments, key, &Signature::Argument::name) != 0;
    if (section.find(key) == nullptr || find_kernel_key(section, key) != nullptr || is_argument) continue;
    const bool takes_text = key == "options" || key == "include_dirs";
    at_key(section, key,
           [&] { throw InputError(takes_text ? "must be a string, or a list of them" : "must be a table"); });
  }
  if (const Setting* outputs = section.find("outputs")) at_key(section, "outputs", [&] { outputs->value.as_table(); });
}

}  // namespace

Launch read_launch(const KernelFacts& kernel, const Section& section) {
  require_fitting_values(kernel.signature, section);
  Launch launch{bind_arguments(kernel, section)};
  for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
    if (launch.arguments[i].output) launch.outputs.push_back(read_output(launch.arguments[i], kernel.uses[i], section));
  }
  if (const Setting* exact = find_kernel_key(section, "launch")) {
    launch.exact = at_key(section, "launch", [&] { return read_exact(exact->value.as_table(), launch.arguments); });
    for (const char* key : {"work", "over"}) {
      if (section.find(key) != nullptr)
        at_key(section, key, [] { throw InputError("`launch` gives the range and the group; leave this key out"); });
    }
  }
  if (const Setting* over = section.find("over")) {
    at_key(section, "over", [&] {
      if (!over->value.as_string().empty()) launch.range = read_over(over->value.as_string(), launch.arguments);
    });
  }
  return launch;
}

}  // namespace sluice
