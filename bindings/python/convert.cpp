#include "convert.hpp"

#include <nanobind/stl/optional.h>

#include <array>
#include <memory>

namespace sluice::python {
namespace {

using namespace nb::literals;

template <class... Entries>
nb::dict dict_of(Entries&&... entries) {
  return nb::borrow<nb::dict>(nb::handle(reinterpret_cast<PyObject*>(&PyDict_Type))(std::forward<Entries>(entries)...));
}

template <class Items, class Convert>
nb::list list_of(const Items& items, Convert convert) {
  nb::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

nb::list texts_of(const std::vector<std::string>& texts) { return list_of(texts, text_of); }

template <class Byte>
nb::tuple pack_bytes(const ElementType& type, const Shape& shape, std::span<Byte> bytes, nb::handle owner) {
  using Number = std::conditional_t<std::is_const_v<Byte>, const std::uint8_t, std::uint8_t>;
  const nb::ndarray<nb::numpy, Number> array(reinterpret_cast<Number*>(bytes.data()), {bytes.size()}, owner);
  const nb::tuple sides = shape.is_image() ? nb::make_tuple(shape.height, shape.width) : nb::make_tuple(shape.width);
  return nb::make_tuple(text_of(type.name()), sides, array);
}

nb::dict crossing_of(const Plan::Crossing& crossing) {
  return dict_of("name"_a = text_of(crossing.name), "from"_a = text_of(crossing.from), "to"_a = texts_of(crossing.to),
                 "direction"_a = text_of(crossing.direction == Plan::Direction::to_device ? "to-device" : "to-host"),
                 "method"_a = text_of(crossing.method == Plan::Method::copy ? "copy" : "map"),
                 "device"_a = crossing.device);
}

nb::dict input_of(const Plan::Input& input) {
  return dict_of("name"_a = text_of(input.name), "from"_a = text_of(input.from), "delay"_a = input.delay);
}

nb::dict output_of(const Plan::Output& output) {
  nb::list sides;
  sides.append(output.shape.width);
  if (output.shape.is_image()) sides.append(output.shape.height);
  return dict_of("name"_a = text_of(output.name), "type"_a = text_of(output.type.name()),
                 "shape"_a = output.shape.known() ? nb::object(sides) : nb::object(nb::none()));
}

nb::dict component_of(const Plan::Component& component) {
  return dict_of("name"_a = text_of(component.name), "type"_a = text_of(component.type), "device"_a = component.device,
                 "constant"_a = component.constant, "inputs"_a = list_of(component.inputs, input_of),
                 "outputs"_a = list_of(component.outputs, output_of));
}

nb::dict argument_of(const PlanDetails::Argument& argument) {
  return dict_of("name"_a = text_of(argument.name), "type"_a = text_of(argument.type),
                 "binding"_a = text_of(argument.binding));
}

nb::dict kernel_of(const PlanDetails::Kernel& kernel) {
  return dict_of("component"_a = text_of(kernel.component), "entry"_a = text_of(kernel.entry),
                 "range"_a = text_of(kernel.range), "arguments"_a = list_of(kernel.arguments, argument_of));
}

nb::dict conversion_of(const PlanDetails::Conversion& conversion) {
  return dict_of("port"_a = text_of(conversion.port), "to"_a = text_of(conversion.to_image ? "image" : "buffer"),
                 "copies"_a = conversion.copies);
}

nb::dict planned_device_of(const Plan::Device& device) {
  return dict_of("name"_a = text_of(device.info.name), "memory"_a = text_of(device.memory));
}

nb::dict step_of(const Summary::Step& step) {
  return dict_of("name"_a = text_of(step.name), "on_device"_a = step.on_device, "seconds"_a = step.seconds,
                 "bytes"_a = step.bytes);
}

nb::dict variant_of(const Verification::Variant& variant) {
  constexpr std::array verdicts{"same", "different", "failed", "unfinished"};
  return dict_of("device"_a = text_of(variant.device_name), "memory"_a = text_of(variant.memory),
                 "work"_a = text_of(variant.work),
                 "verdict"_a = text_of(verdicts.at(static_cast<std::size_t>(variant.verdict))),
                 "detail"_a = text_of(variant.detail));
}

}  // namespace

std::string string_of(nb::handle bytes) {
  const auto text = nb::cast<nb::bytes>(bytes);
  return {text.c_str(), text.size()};
}

std::vector<std::string> strings_of(nb::handle list) {
  std::vector<std::string> strings;
  for (const nb::handle item : list) strings.push_back(string_of(item));
  return strings;
}

Value value_from(nb::handle plain) {
  if (nb::isinstance<nb::bool_>(plain)) return nb::cast<bool>(plain);
  if (nb::isinstance<nb::int_>(plain)) return nb::cast<std::int64_t>(plain);
  if (nb::isinstance<nb::float_>(plain)) return nb::cast<double>(plain);
  if (nb::isinstance<nb::bytes>(plain)) return string_of(plain);
  if (nb::isinstance<nb::dict>(plain)) {
    Value::Table table;
    for (const auto& [key, item] : nb::borrow<nb::dict>(plain)) table.emplace_back(string_of(key), value_from(item));
    return table;
  }
  Value::List list;
  for (const nb::handle item : plain) list.push_back(value_from(item));
  return list;
}

nb::object to_python(const Value& value) {
  if (value.is<bool>()) return nb::bool_(value.as_bool());
  if (value.is<std::int64_t>()) return nb::int_(value.as_integer());
  if (value.is<double>()) return nb::float_(value.as_number());
  if (value.is<std::string>()) {
    const std::string& text = value.as_string();
    return nb::module_::import_("os").attr("fsdecode")(nb::bytes(text.data(), text.size()));
  }
  if (value.is<Value::List>()) return list_of(value.as_list(), [](const Value& item) { return to_python(item); });
  nb::dict table;
  for (const auto& [key, item] : value.as_table()) table[to_python(Value(key))] = to_python(item);
  return table;
}

Overrides overrides_from(const nb::tuple& overrides) {
  return {strings_of(overrides[0]), strings_of(overrides[1]), string_of(overrides[2]), string_of(overrides[3])};
}

nb::tuple pack(Array array) {
  using Bytes = std::vector<std::byte>;
  auto bytes = std::make_unique<Bytes>(std::move(array.bytes));
  const nb::capsule owner(bytes.get(), [](void* owned) noexcept { delete static_cast<Bytes*>(owned); });
  return pack_bytes(array.type, array.shape, std::span(*bytes.release()), owner);
}

nb::tuple pack(const ElementType& type, const Shape& shape, std::span<const std::byte> bytes, nb::handle owner) {
  return pack_bytes(type, shape, bytes, owner);
}

nb::tuple pack(const ElementType& type, const Shape& shape, std::span<std::byte> bytes, nb::handle owner) {
  return pack_bytes(type, shape, bytes, owner);
}

Shape shape_from(nb::handle sides) {
  const auto first = nb::cast<std::size_t>(sides[0]);
  return nb::len(sides) == 1 ? Shape::batch(first) : Shape::image(nb::cast<std::size_t>(sides[1]), first);
}

nb::dict to_python(const DeviceInfo& device) {
  const std::string opencl = std::to_string(device.opencl / 10) + "." + std::to_string(device.opencl % 10);
  return dict_of("name"_a = text_of(device.name), "platform"_a = text_of(device.platform), "opencl"_a = text_of(opencl),
                 "modes"_a = texts_of(memory_modes(device)), "driver"_a = text_of(device.driver),
                 "unified_memory"_a = device.unified_memory, "memory_bytes"_a = device.memory_bytes,
                 "max_group_size"_a = device.max_group_size);
}

nb::dict to_python(const Plan& plan, const PlanDetails& details) {
  return dict_of("device"_a = text_of(plan.devices[0].info.name), "memory"_a = text_of(plan.devices[0].memory),
                 "adapters"_a = list_of(plan.adapters, crossing_of), "maps"_a = list_of(plan.maps, crossing_of),
                 "devices"_a = list_of(plan.devices, planned_device_of),
                 "components"_a = list_of(plan.components, component_of), "in_flight"_a = plan.in_flight,
                 "frames"_a = plan.frames, "rows"_a = plan.rows, "device_bytes"_a = plan.device_bytes,
                 "host_bytes"_a = plan.host_bytes, "all_shapes_known"_a = plan.all_shapes_known,
                 "kernels"_a = list_of(details.kernels, kernel_of),
                 "conversions"_a = list_of(details.conversions, conversion_of),
                 "groups"_a = list_of(details.groups, texts_of), "launches"_a = details.launches);
}

nb::dict to_python(const Summary& summary) {
  return dict_of("device"_a = text_of(summary.device), "memory"_a = text_of(summary.memory),
                 "frames"_a = summary.frames, "dropped"_a = summary.dropped, "rows"_a = summary.rows,
                 "seconds"_a = summary.seconds, "components"_a = list_of(summary.components, step_of),
                 "adapters"_a = list_of(summary.adapters, step_of), "maps"_a = list_of(summary.maps, step_of),
                 "median_latency_seconds"_a = summary.median_latency_seconds,
                 "p99_latency_seconds"_a = summary.p99_latency_seconds, "bottleneck"_a = text_of(summary.bottleneck),
                 "interrupted"_a = summary.interrupted, "warnings"_a = texts_of(summary.warnings),
                 "findings"_a = texts_of(summary.findings), "failed_checks"_a = texts_of(summary.failed_checks));
}

nb::dict to_python(const Verification& verification) {
  return dict_of("device"_a = text_of(verification.reference.info.name),
                 "memory"_a = text_of(verification.reference.memory), "ports"_a = texts_of(verification.ports),
                 "variants"_a = list_of(verification.variants, variant_of), "all_same"_a = verification.all_same());
}

}  // namespace sluice::python
