#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/json.hpp"

namespace sluice::cli {
namespace {

std::string place_of(const Plan& plan, std::optional<std::size_t> device) {
  return !device ? "host" : plan.devices.size() == 1 ? "device" : fmt::format("device {}", *device);
}

std::string crossings_text(const Plan& plan, const char* title, const std::vector<Plan::Crossing>& crossings) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(crossings.size());
  for (const Plan::Crossing& crossing : crossings) {
    const bool to_host = crossing.direction == Plan::Direction::to_host;
    rows.push_back({crossing.from, crossing.method == Plan::Method::copy ? "copy" : "map",
                    to_host ? "to host" : "to " + place_of(plan, crossing.device),
                    fmt::format("for {}", fmt::join(crossing.to, ", "))});
  }
  return fmt::format("{}: {}\n{}", title, crossings.size(), columns(rows, "  "));
}

std::string kernels_text(const std::vector<PlanDetails::Kernel>& kernels) {
  std::string text;
  for (const PlanDetails::Kernel& kernel : kernels) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(kernel.arguments.size());
    for (const auto& [name, type, binding] : kernel.arguments) rows.push_back({name, type, binding});
    text += fmt::format("Kernel {} of {}: {}\n{}", kernel.entry, kernel.component, kernel.range, columns(rows, "  "));
  }
  return text;
}

std::string conversions_text(const std::vector<PlanDetails::Conversion>& conversions) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(conversions.size());
  for (const auto& [port, to_image, copies] : conversions)
    rows.push_back({port, to_image ? "buffer to image" : "image to buffer", copies ? "copy" : "no copy"});
  return rows.empty() ? "" : fmt::format("Conversions: {}\n{}", rows.size(), columns(rows, "  "));
}

std::string plan_text(const Plan& plan, const PlanDetails& details) {
  std::string text;
  for (std::size_t i = 0; i < plan.devices.size(); ++i) {
    const auto& [info, memory] = plan.devices[i];
    text += fmt::format("Device{}: {} ({}), memory mode {}\n", plan.devices.size() == 1 ? "" : fmt::format(" {}", i),
                        info.name, info.platform, memory);
  }
  std::vector<std::vector<std::string>> rows;
  for (const Plan::Component& component : plan.components) {
    rows.push_back(
        {component.name, component.type + (component.constant ? ", constant" : ""), place_of(plan, component.device)});
    std::vector<std::string> ports;
    ports.reserve(component.inputs.size() + component.outputs.size());
    for (const auto& [name, from, delay] : component.inputs) {
      ports.push_back(fmt::format("{} <- {}{}", name, from, delay == 0 ? "" : fmt::format(", delay {}", delay)));
    }
    for (const auto& [name, type, shape] : component.outputs) {
      ports.push_back(fmt::format("{} -> {}{}", name, type.name(), shape.known() ? " " + shape.name() : ""));
    }
    for (const std::string& port : ports) {
      if (&port != ports.data()) rows.push_back({"", "", ""});
      rows.back().push_back(port);
    }
  }
  text += fmt::format("Components: {}\n{}", plan.components.size(), columns(rows, "  "));
  text += fmt::format("Launches: {} a frame\n", details.launches);
  for (const std::vector<std::string>& group : details.groups) {
    if (group.size() > 1) text += fmt::format("  fused: {}\n", fmt::join(group, ", "));
  }
  text += kernels_text(details.kernels) + conversions_text(details.conversions);
  text += crossings_text(plan, "Adapters", plan.adapters);
  if (!plan.maps.empty()) text += crossings_text(plan, "Read maps", plan.maps);
  if (plan.rows) text += fmt::format("Rows: {}, up to {} a frame\n", *plan.rows, plan.batch);
  text += fmt::format("Frames: {}, {} in flight\n", plan.frames ? std::to_string(*plan.frames) : "not known",
                      plan.in_flight);
  return text + fmt::format("Memory for ports: {} on the device, {} on the host{}\n", bytes_text(plan.device_bytes),
                            bytes_text(plan.host_bytes),
                            plan.all_shapes_known ? "" : ", and more for shapes that only the frames will tell");
}

/// The text of a quoted label.
std::string dot_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '"' || c == '\\' ? std::string{'\\', c}
               : c == '&'            ? "&amp;"
               : c == '\n'           ? "\\n"
                                     : std::string(1, c);
  }
  return escaped;
}

std::string plan_dot(const Plan& plan) {
  std::string text = "digraph system {\n  rankdir=LR\n  node [shape=box]\n";
  std::map<std::string, std::string> producers;                          // From "component.port" to a node
  std::map<std::pair<std::string, std::string>, std::string> suppliers;  // From an output and its reader to an adapter
  for (std::size_t i = 0; i < plan.components.size(); ++i) {
    const Plan::Component& component = plan.components[i];
    text += fmt::format(
        "  c{} [label=\"{}\"{}]\n", i,
        dot_text(fmt::format("{}\n{} ({})", component.name, component.type, place_of(plan, component.device))),
        component.device ? " style=filled fillcolor=lightblue" : "");
    for (const Plan::Output& output : component.outputs)
      producers[component.name + "." + output.name] = fmt::format("c{}", i);
  }
  const auto supplier = [&](const std::string& from, const std::string& to) {
    return suppliers.contains({from, to}) ? suppliers[{from, to}] : producers[from];
  };
  for (std::size_t i = 0; i < plan.adapters.size(); ++i) {
    const Plan::Crossing& adapter = plan.adapters[i];
    text += fmt::format("  a{0} [label=\"{1}\" shape=ellipse]\n  {2} -> a{0}\n", i, dot_text(adapter.name),
                        supplier(adapter.from, adapter.to[0]));
    for (const std::string& reader : adapter.to) suppliers[{adapter.from, reader}] = fmt::format("a{}", i);
  }
  for (std::size_t i = 0; i < plan.components.size(); ++i) {
    for (const auto& [name, from, delay] : plan.components[i].inputs) {
      text += fmt::format("  {} -> c{} [label=\"{}{}]\n", supplier(from, plan.components[i].name + "." + name), i,
                          dot_text(name), delay == 0 ? "\"" : fmt::format(", delay {}\" style=dashed", delay));
    }
  }
  return text + "}\n";
}

}  // namespace

int plan_command(const PlanFlags& flags) {
  const Pipeline pipeline(flags.system.load());
  const Plan& plan = pipeline.plan();
  const PlanDetails& details = pipeline.plan_details();
  print(flags.json ? json_of(plan, details) : flags.dot ? plan_dot(plan) : plan_text(plan, details));
  return done;
}

}  // namespace sluice::cli
