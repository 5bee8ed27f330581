// A release 1 program that builds systems, runs them with both plugins, and prints what it gets.
#include <iostream>
#include <sluice/device_info.hpp>
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <sluice/pipeline.hpp>
#include <sluice/plan.hpp>
#include <sluice/run_info.hpp>
#include <sluice/system.hpp>
#include <sluice/types.hpp>
#include <sluice/value.hpp>

namespace {

sluice::RunOptions with_plugins() {
  sluice::RunOptions options{.out = "out", .on_warning = [](const std::string& text) { std::cout << text << '\n'; }};
  options.registry.load_plugin("./libcomponents.so");
  options.registry.load_plugin("./libplugin.so");
  return options;
}

void run_a_file() {
  sluice::write_file("rows.toml", R"([components]
    counter = { type = "counter", count = 1 }
    scale = { type = "scale", inputs = "counter" }
    lister = { type = "lister", inputs = "scale", path = "list.txt" })");
  sluice::write_file("more.toml", "components.counter.count = 12");
  sluice::System system = sluice::System::load("rows.toml");
  system.overlay("more.toml");
  system.set("scale.factor=3");
  system["platform"].set("memory", "das");
  sluice::RunOptions options = with_plugins();
  options.shard = {1, 2};
  sluice::Pipeline pipeline(system, options);
  const sluice::Plan& plan = pipeline.plan();
  std::cout << plan.adapters.size() << " adapters, " << plan.rows.value_or(0) << " rows, "
            << pipeline.run_info().components.at(1).parameters.at("factor") << '\n';
  const sluice::Summary summary = pipeline.run();
  std::cout << summary.frames << " frames, " << summary.findings.at(0) << ", " << summary.failed_checks.at(0) << '\n'
            << sluice::read_text_file("out/list.1-of-2.txt");
}

void push_and_pull() {
  sluice::System system;
  system.add("source", "app_source").set("format", "i32");
  system.add("mark", "mark").input("in", "source.frame");
  system.add("sink", "app_sink").set("inputs", "mark");
  sluice::Pipeline pipeline(system, with_plugins());
  pipeline.change({{"mark.mark", 40}});
  const sluice::Array frame = sluice::Array::of(std::vector{1, 2, 3, 4}, sluice::Shape::image(2, 2));
  pipeline.push("source", sluice::View::of(frame), {.tag = 7});
  pipeline.push("source", sluice::View::of(frame), {.tag = 8});
  pipeline.close();
  while (const std::optional<sluice::Result> result = pipeline.pull("sink")) {
    const std::vector<int> values = result->ports.at("out").values<int>();
    std::cout << result->frame.tag << ": " << values.at(0) << ' ' << values.at(3) << '\n';
  }
  pipeline.wait();
}

void use_the_plain_values() {
  std::cout << sluice::memory_modes(sluice::list_devices().at(0)).at(0) << ' '
            << sluice::Value::parse("[1, 2.5, 'x']").to_toml() << ' '
            << sluice::ElementType::parse("bf16x3").value_or(sluice::element_type_of<sluice::rgb8>).bytes() << ' '
            << with_plugins().registry.manual("scale").parameters.at(0).fallback << ' ' << sluice::is_stream("-")
            << sluice::did_you_mean("hight", {"height"}) << '\n';
  try {
    sluice::System::parse("[components.x]\ntype = 'none'")["y"];
  } catch (const sluice::InputError&) {
    std::cout << "refused\n";
  }
}

}  // namespace

int main() try {
  run_a_file();
  push_and_pull();
  use_the_plain_values();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
