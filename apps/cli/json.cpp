#include "apps/cli/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace sluice::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

template <class Item, class Convert>
Json list_of(const std::vector<Item>& items, Convert convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json crossing_json(const Plan::Crossing& crossing) {
  return {{"name", crossing.name},
          {"from", crossing.from},
          {"to", crossing.to},
          {"direction", crossing.direction == Plan::Direction::to_device ? "to-device" : "to-host"},
          {"method", crossing.method == Plan::Method::copy ? "copy" : "map"},
          {"device", crossing.device}};
}

Json component_json(const Plan::Component& component) {
  const auto input_json = [](const Plan::Input& input) -> Json {
    return {{"name", input.name}, {"from", input.from}, {"delay", input.delay}};
  };
  const auto output_json = [](const Plan::Output& output) -> Json {
    const Shape& shape = output.shape;
    const Json sides = shape.is_image() ? Json{shape.width, shape.height} : Json::array({shape.width});
    return {{"name", output.name}, {"type", output.type.name()}, {"shape", shape.known() ? sides : Json()}};
  };
  return {{"name", component.name},
          {"type", component.type},
          {"device", or_null(component.device)},
          {"constant", component.constant},
          {"inputs", list_of(component.inputs, input_json)},
          {"outputs", list_of(component.outputs, output_json)}};
}

Json kernel_json(const PlanDetails::Kernel& kernel) {
  const auto argument_json = [](const PlanDetails::Argument& argument) -> Json {
    return {{"name", argument.name}, {"type", argument.type}, {"binding", argument.binding}};
  };
  return {{"component", kernel.component},
          {"entry", kernel.entry},
          {"range", kernel.range},
          {"arguments", list_of(kernel.arguments, argument_json)}};
}

Json conversion_json(const PlanDetails::Conversion& conversion) {
  return {{"port", conversion.port}, {"to", conversion.to_image ? "image" : "buffer"}, {"copies", conversion.copies}};
}

Json step_json(const Summary::Step& step) {
  return {{"name", step.name}, {"on_device", step.on_device}, {"seconds", step.seconds}, {"bytes", step.bytes}};
}

}  // namespace

std::string opencl_version(const DeviceInfo& device) {
  return fmt::format("{}.{}", device.opencl / 10, device.opencl % 10);
}

std::string json_of(const std::vector<DeviceInfo>& devices) {
  return text_of(list_of(devices, [](const DeviceInfo& device) -> Json {
    return {{"name", device.name},
            {"platform", device.platform},
            {"opencl", opencl_version(device)},
            {"modes", memory_modes(device)},
            {"driver", device.driver},
            {"unified_memory", device.unified_memory},
            {"memory_bytes", device.memory_bytes},
            {"max_group_size", device.max_group_size}};
  }));
}

std::string json_of(const Plan& plan, const PlanDetails& details) {
  const auto device_json = [](const Plan::Device& device) -> Json {
    return {{"name", device.info.name}, {"memory", device.memory}};
  };
  return text_of({{"device", plan.devices[0].info.name},
                  {"memory", plan.devices[0].memory},
                  {"adapters", list_of(plan.adapters, crossing_json)},
                  {"maps", list_of(plan.maps, crossing_json)},
                  {"devices", list_of(plan.devices, device_json)},
                  {"components", list_of(plan.components, component_json)},
                  {"in_flight", plan.in_flight},
                  {"frames", or_null(plan.frames)},
                  {"rows", or_null(plan.rows)},
                  {"device_bytes", plan.device_bytes},
                  {"host_bytes", plan.host_bytes},
                  {"all_shapes_known", plan.all_shapes_known},
                  {"kernels", list_of(details.kernels, kernel_json)},
                  {"conversions", list_of(details.conversions, conversion_json)},
                  {"groups", details.groups},
                  {"launches", details.launches}});
}

std::string json_of(const Summary& summary, const Launch& launch) {
  const Json shard{{"index", launch.shard.index}, {"count", launch.shard.count}, {"from", launch.origin}};
  return text_of({{"device", summary.device},
                  {"memory", summary.memory},
                  {"frames", summary.frames},
                  {"dropped", summary.dropped},
                  {"rows", summary.rows},
                  {"shard", launch.shard.count > 1 ? shard : Json()},
                  {"seconds", summary.seconds},
                  {"components", list_of(summary.components, step_json)},
                  {"adapters", list_of(summary.adapters, step_json)},
                  {"maps", list_of(summary.maps, step_json)},
                  {"median_latency_seconds", summary.median_latency_seconds},
                  {"p99_latency_seconds", summary.p99_latency_seconds},
                  {"bottleneck", summary.bottleneck},
                  {"interrupted", summary.interrupted},
                  {"warnings", summary.warnings},
                  {"findings", summary.findings},
                  {"failed_checks", summary.failed_checks}});
}

}  // namespace sluice::cli
