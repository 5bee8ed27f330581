#include "framework/kernel_file/argument_values.hpp"

#include <fmt/format.h>

#include "framework/kernel/kernel_arguments.hpp"
#include "framework/system/keys.hpp"

namespace sluice {
namespace {

template <class Enum>
Enum choose(const Value& value, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, value.as_string());
  if (found == names.end())
    throw InputError(fmt::format("cannot be {}{}", value.to_toml(), did_you_mean(value.as_string(), names)));
  return static_cast<Enum>(found - names.begin());
}

Sampler read_sampler(const Value& value) {
  if (!value.is<Value::Table>())
    throw InputError(
        R"(a sampler is a table such as { addressing = "clamp_to_edge", filter = "linear", normalized = false })");
  require_keys_among(value.as_table(), {"addressing", "filter", "normalized"});
  Sampler sampler;
  for (const auto& entry : value.as_table()) {
    at(entry.first, [&] {
      if (entry.first == "normalized") sampler.normalized = entry.second.as_bool();
      if (entry.first == "filter") sampler.filter = choose<Sampler::Filter>(entry.second, {"nearest", "linear"});
      if (entry.first == "addressing") {
        sampler.addressing =
            choose<Sampler::Addressing>(entry.second, {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"});
      }
    });
  }
  check_sampler(sampler);
  return sampler;
}

/// The type of each item of `{ values = [...] }`. A flat list fills vectors lane by lane, and `void` takes bytes.
DeclaredType item_type(DeclaredType pointee, const Value::List& items) {
  if (items.empty()) throw InputError("values must not be empty");
  if (pointee.spelling == "void") return {element_type_of<std::uint8_t>, false, 1, "uchar"};
  if (!pointee.numbers || pointee.is_3_vector || items[0].is<Value::List>()) return pointee;
  const auto lanes = static_cast<std::size_t>(pointee.numbers->channels);
  if (items.size() % lanes != 0)
    throw InputError(fmt::format("{} values do not fill vectors of {}", items.size(), lanes));
  return {ElementType{pointee.numbers->scalar}, false, pointee.numbers->scalar.bytes(), pointee.spelling};
}

}  // namespace

ArgumentValue::ArgumentValue(DeviceComponent& owner, const Launch::Argument& argument, const DeclaredType& type,
                             const TypeProbe& probe, const Sizes& unmeasured)
    : argument_(argument), buffer_(&owner) {
  if (argument.kind == Kind::values) {
    const DeclaredType item = item_type(type, inner().as_list());
    const ValueLayout layout(item, inner().as_list()[0], probe);
    const Sizes constants{.constants = unmeasured.constants, .is_for_whole_run = true};
    for (const Value& value : inner().as_list())
      std::ranges::copy(layout.encode(value, constants), std::back_inserter(bytes_));
    memory_bytes_ = bytes_.size();
  } else if (argument.kind != Kind::local && argument.kind != Kind::scratch && argument.kind != Kind::sampler) {
    layout_.emplace(type, argument.value, probe);
  }
  if (!argument.value.empty()) work_out(unmeasured, argument.value);
  if (argument.key.empty()) return;
  const auto check = [this, &unmeasured](const Value& value) {
    if (layout_) layout_->encode(value, unmeasured);
  };
  parameter_.emplace(&owner, argument.key, required, "an argument of the kernel", Accepts<Value>{.check = check});
}

void ArgumentValue::fix_unless_changeable() const {
  if (parameter_ && !layout_) static_cast<void>(**parameter_);
}

void ArgumentValue::work_out(const Sizes& sizes, const Value& value) {
  if (layout_) bytes_ = layout_->encode(value, sizes);
  if (argument_.kind == Kind::sampler) sampler_ = read_sampler(value);
  if (argument_.kind == Kind::local) memory_bytes_ = sizes.size(inner(), 1).value_or(0);
  if (argument_.kind == Kind::scratch) memory_bytes_ = sizes.size(inner()).value_or(0);
}

std::string ArgumentValue::describe(const Sizes& sizes) {
  if (argument_.value.empty()) return "";
  work_out(sizes, argument_.value);
  const Value& written = argument_.kind == Kind::local || argument_.kind == Kind::scratch ? inner() : argument_.value;
  const MaybeInteger number = is_expression(written) ? sizes.integer(written) : std::nullopt;
  return number ? std::to_string(*number) : "";
}

void ArgumentValue::upload() {
  if (argument_.kind == Kind::values) buffer_.write(bytes_);
}

Argument ArgumentValue::prepare(const Sizes& sizes, const Value& filled_in) {
  if (argument_.kind == Kind::values) return buffer_;
  if (argument_.kind == Kind::sampler) return sampler_;
  work_out(sizes, parameter_ ? **parameter_ : filled_in);
  if (argument_.kind == Kind::local) return Local{memory_bytes_};
  if (argument_.kind != Kind::scratch) return {bytes_.data(), bytes_.size()};
  buffer_.resize(memory_bytes_);
  return buffer_;
}

}  // namespace sluice
