#include <fmt/format.h>

#include <sluice/function.hpp>

#include "framework/component/ports.hpp"
#include "framework/function/function_reader.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

void require_size(const Port& port, const FunctionCode::Type& type) {
  if (port.type().bytes() == type.words.bytes * type.words.count) return;
  throw InputError(fmt::format("'{}' has elements of {}, which the function's {} cannot hold", port.name(),
                               port.type().name(), type.spelling));
}

}  // namespace

void FunctionComponent::bind(std::string name, std::function<Value()> value) {
  state_of(*this).declaration.bound_values[std::move(name)] = std::move(value);
}

void FunctionComponent::bind_table(const std::string& name, std::span<const std::byte> bytes) {
  detail::ComponentState& state = state_of(*this);
  std::vector<std::string>& tables = state.declaration.function_terms.tables;
  const auto index = static_cast<std::size_t>(std::ranges::find(tables, name) - tables.begin());
  if (index == tables.size()) {
    if (state.declaration.function) throw Error(fmt::format("bind_table(\"{}\") comes before define_function()", name));
    tables.push_back(name);
  }
  state.frame.new_tables[index].assign(bytes.begin(), bytes.end());
}

void FunctionComponent::define_constant(const std::string& name, std::int64_t value) {
  FunctionTerms& terms = state_of(*this).declaration.function_terms;
  terms.constants[name] = value;
  terms.text += fmt::format("#define {} ({})\n", name, value);
}

void FunctionComponent::define_scalar(const std::string& name, ScalarType type) {
  FunctionTerms& terms = state_of(*this).declaration.function_terms;
  terms.types[name] = {type};
  terms.text += fmt::format("typedef {} {};\n", numbers::opencl_storage_name(type), name);
}

void FunctionComponent::define_pixel(const std::string& name, ElementType type) {
  FunctionTerms& terms = state_of(*this).declaration.function_terms;
  terms.types[name] = type;
  terms.text += fmt::format("typedef struct {{ {} c[{}]; }} {};\n", numbers::opencl_storage_name(type.scalar),
                            type.channels, name);
}

void FunctionComponent::define_function(std::vector<Source> sources, const std::vector<std::string>& entries,
                                        Border border) {
  define_functions(std::move(sources), {entries}, border);
}

void FunctionComponent::define_functions(std::vector<Source> sources,
                                         const std::vector<std::vector<std::string>>& entries, Border border) {
  detail::ComponentState& state = state_of(*this);
  Declaration& declared = state.declaration;
  const bool has_entries = !entries.empty() && entries.size() == outputs().size() &&
                           std::ranges::none_of(entries, [](const auto& chain) { return chain.empty(); });
  if (!has_entries || !declared.statuses.empty() || !declared.images.empty() || state.wiring.context != nullptr)
    throw Error(
        "define_function() is called in configure(), with an entry for each output, by a component with no Status or "
        "image");
  if (!declared.function_terms.text.empty()) sources.insert(sources.begin(), {"terms", declared.function_terms.text});
  const FunctionReader reader(std::move(sources), "", state.wiring.compiler, declared.function_terms);
  const auto find_parameter = [&](const opencl_c::FunctionHead::Parameter& parameter) -> std::optional<std::size_t> {
    if (!declared.bound_values.contains(parameter.name)) return {};
    const std::function<Value()>& value = declared.bound_values.at(parameter.name);
    // Reading a parameter now fixes it, so only a struct's is read, for the names of its fields.
    const ValueLayout layout = reader.layout_for(parameter.type, reader.is_struct(parameter.type) ? value() : Value());
    declared.function_parameters.emplace_back([layout, value, name = parameter.name] {
      static const Value::Table no_constants;
      return at(name, [&] { return layout.encode(value(), {no_constants}); });
    });
    return declared.function_parameters.size() - 1;
  };
  FunctionCode& function = declared.function.emplace(reader.describe(entries, inputs(), find_parameter));
  function.border = border;
  for (const FunctionCode::Argument& argument : function.arguments()) {
    using Kind = FunctionCode::Argument::Kind;
    if (argument.kind != Kind::pixel && argument.kind != Kind::table) continue;
    const InputPort& input = *inputs()[argument.index];
    if (!input.connected())
      throw InputError(fmt::format("the function reads '{}', which is not connected", input.name()));
    if (argument.kind == Kind::pixel) require_size(input, argument.type);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    OutputPort& output = *outputs()[i];
    if (!type_so_far(output)) output.set_type(reader.port_type(reader.choose(entries[i].back()).result));
    require_size(output, function.result_for(i));
  }
}

// The launch is left to the executor, which may have joined this function with others.
void FunctionComponent::run() {
  detail::ComponentState& state = state_of(*this);
  if (!state.declaration.function) throw Error("a FunctionComponent calls define_function() in configure()");
  check_frame();
  check_function_shapes(state.declaration);
  state.frame.function_values.clear();
  for (const auto& bytes_of : state.declaration.function_parameters) state.frame.function_values.push_back(bytes_of());
}

}  // namespace sluice
