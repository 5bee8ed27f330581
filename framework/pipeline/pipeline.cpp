#include <fmt/format.h>

#include "framework/check/describe.hpp"
#include "framework/check/paths.hpp"
#include "framework/component/app_ports.hpp"
#include "framework/component/parameters.hpp"
#include "framework/graph/print.hpp"
#include "framework/pipeline/at_exit.hpp"
#include "framework/pipeline/drivers.hpp"
#include "framework/pipeline/warnings.hpp"
#include "framework/plan/print.hpp"
#include "libraries/log/log.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

/// While it lives, this thread is taken to be waiting on the pipeline.
class Waiting {
 public:
  explicit Waiting(const std::vector<AppSink*>& sinks, const AppSink* except = nullptr, bool brief = false)
      : sinks_(sinks), except_(except), brief_(brief) {
    set(true);
  }
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;
  ~Waiting() { set(false); }

 private:
  void set(bool waiting) const {
    for (AppSink* sink : sinks_) {
      if (sink != except_) sink->set_waiting(waiting, brief_);
    }
  }
  const std::vector<AppSink*>& sinks_;
  const AppSink* except_;
  bool brief_;
};

/// Carries what the caller's own while_waiting() function threw, which is no failure of the run.
struct WaitAbandoned {
  std::exception_ptr reason;
};

/// Reports then name the value that the run used, and so do their commands.
void record_value(RunInfo& info, std::size_t node, const std::string& key, const Value& value) {
  RunInfo::Member& member = info.components[node];
  member.parameters[key] = value.to_toml();
  add_set_flag(info, member.name, key, value);
}

/// Where the dot after the name in "component.key" is. A name may hold dots, and so may a key, as in "args.rate".
std::size_t end_of_component(const std::string& parameter, const Graph& graph) {
  std::size_t longest = 0;
  for (const Graph::Node& node : graph.nodes) {
    if (parameter.starts_with(node.name + ".")) longest = std::max(longest, node.name.size());
  }
  return longest != 0 ? longest : parameter.rfind('.');
}

Timing timing_for(const RunOptions& options) {
  if (!options.trace.empty()) return Timing::every_frame;
  return options.profile ? Timing::sampled : Timing::none;
}

Schedule plan_and_log(const Graph& graph, const RunOptions& options) {
  log_debug([&] { return print_graph(graph); });
  Schedule schedule = plan_schedule(graph, timing_for(options));
  log_info(print_plan(schedule.plan));
  log_debug([&] { return print_steps(schedule); });
  check_given_adapters(schedule.plan, options);
  return schedule;
}

OpenDevices open_and_build(const Description& described, Drivers& drivers) {
  OpenDevices devices;
  for (const Graph::Device& device : described.graph.devices) devices.push_back(&drivers.open(device));
  for (std::size_t i = 0; i < described.graph.nodes.size(); ++i) {
    const Graph::Node& node = described.graph.nodes[i];
    if (node.device) at(node.work_place, [&] { described.instances[i].build(node, *devices[*node.device]); });
  }
  return devices;
}

}  // namespace

// Members end in reverse: the threads, the frames, the components, and last the devices.
struct [[gnu::visibility("hidden")]] Pipeline::Parts {
  Parts(const System& system, RunOptions given, cl_context context)
      : options(std::move(given)),
        warnings(options.on_warning),
        drivers(warn, context),
        described(describe_system(system, options, drivers, warn)),
        schedule(plan_and_log(described.graph, options)),
        devices(open_and_build(described, drivers)),
        executor({described.graph, schedule, described.instances, devices, options, described.info,
                  in_shard(options.trace, options.shard)},
                 warn, [this] { close_sinks(); }) {
    for (const Instance& instance : described.instances) {
      if (auto* sink = instance.as<AppSink>()) sinks.push_back(sink);
    }
  }

  ~Parts() {
    if (std::uncaught_exceptions() != 0) cancel();
    executor.shut_down();
    try {
      if (!failure_is_known) executor.throw_if_failed();
    } catch (const std::exception& error) {
      warn(fmt::format("the run failed, and nothing waited for it: {}", error.what()));
    }
  }

  void close_sinks() const {
    for (AppSink* sink : sinks) sink->close();
  }

  void cancel() {
    failure_is_known = true;
    executor.cancel();
    for (AppSink* sink : sinks) sink->keep_what_is_read();
  }

  /// Starts the run if need be, for a call that throws its failure to the caller.
  template <class Call>
  auto while_running(Call call) {
    try {
      executor.start();
      return call();
    } catch (const WaitAbandoned& abandoned) {
      std::rethrow_exception(abandoned.reason);
    } catch (...) {
      failure_is_known = true;
      throw;
    }
  }

  const std::shared_future<Summary>& await_end() const {
    const std::shared_future<Summary>& result = executor.result();
    while (meanwhile && result.wait_for(meanwhile_interval) != std::future_status::ready) meanwhile();
    result.wait();
    return result;
  }

  /// The node of that name, which must be a T.
  template <class T>
  std::pair<std::size_t, T*> find(const std::string& name, const char* kind) const {
    std::vector<std::string> names;
    for (std::size_t node = 0; node < schedule.plan.components.size(); ++node) {
      auto* component = described.instances[node].as<T>();
      if (component == nullptr) continue;
      if (component->component_name() == name) return {node, component};
      names.push_back(component->component_name());
    }
    throw InputError(fmt::format("the system has no {} '{}'{}", kind, name, did_you_mean(name, names)));
  }

  std::optional<Result> pull(const std::string& name, bool wait) {
    AppSink& sink = *find<AppSink>(name, "app_sink").second;
    return while_running([&] {
      std::optional<Waiting> waiting;
      if (wait) waiting.emplace(sinks, &sink);
      std::optional<Result> result = sink.pull(wait, meanwhile);
      if (!result) executor.throw_if_failed();
      return result;
    });
  }

  RunOptions options;
  Warnings warnings;
  Warn warn = [this](const std::string& message) { warnings.add(message); };
  Drivers drivers;
  Description described;
  Schedule schedule;
  OpenDevices devices;
  std::vector<AppSink*> sinks;
  std::atomic<bool> failure_is_known = false;
  Meanwhile meanwhile;
  Executor executor;
  ExitWatch exit_watch{executor};
};

Pipeline::Pipeline(const System& system, RunOptions options) : Pipeline(system, std::move(options), nullptr) {}

Pipeline::Pipeline(const System& system, RunOptions options, cl_context context) {
  reserve_standard_streams();
  parts_ = std::make_unique<Parts>(system, std::move(options), context);
}

Pipeline::Pipeline(Pipeline&&) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&&) noexcept = default;

Pipeline::~Pipeline() {
  if (ExitWatch::process_is_exiting()) static_cast<void>(parts_.release());
}

const Plan& Pipeline::plan() const { return parts_->schedule.plan; }
const PlanDetails& Pipeline::plan_details() const { return parts_->schedule.details; }
const RunInfo& Pipeline::run_info() const { return parts_->described.info; }

Summary Pipeline::run() { return wait(); }

void Pipeline::start() {
  parts_->while_running([] {});
}

Summary Pipeline::wait() {
  const Waiting waiting(parts_->sinks);
  Summary summary = parts_->while_running([&] { return parts_->await_end().get(); });
  summary.warnings = parts_->warnings.kept();
  return summary;
}

bool Pipeline::wait_for(std::chrono::milliseconds time) {
  start();
  const Waiting waiting(parts_->sinks, nullptr, true);
  return parts_->executor.result().wait_for(time) == std::future_status::ready;
}

void Pipeline::stop() { parts_->executor.stop(); }
void Pipeline::cancel() { parts_->cancel(); }

std::optional<Summary> Pipeline::finish() {
  if (!parts_->executor.has_started()) return {};
  const auto is_waited_for = [](const Graph::Node& node) {
    return node.fed && !node.constant && node.offer != Graph::Offer::latest;
  };
  if (std::ranges::any_of(parts_->described.graph.nodes, is_waited_for)) {
    close();
  } else {
    stop();
  }
  if (!parts_->failure_is_known) return wait();
  parts_->while_running([&] { parts_->await_end(); });
  return {};
}

std::uint64_t Pipeline::frames_done() const { return parts_->executor.frames_done(); }

void Pipeline::while_waiting(std::function<void()> look_up) {
  parts_->meanwhile = {};
  if (!look_up) return;
  parts_->meanwhile = [look_up = std::move(look_up)] {
    try {
      look_up();
    } catch (...) {
      throw WaitAbandoned{std::current_exception()};
    }
  };
}

bool Pipeline::push(const std::string& source, const View& view, Stamp stamp) {
  const AppSource& component = *parts_->find<AppSource>(source, "app_source").second;
  return fill(source, view.shape, at(source, [&] { return component.copier_for(view); }), stamp);
}

bool Pipeline::fill(const std::string& source, Shape shape, const std::function<void(std::span<std::byte>)>& write,
                    Stamp stamp) {
  const auto found = parts_->find<AppSource>(source, "app_source");
  at(source, [&] { AppSource::check(shape); });
  const Waiting waiting(parts_->sinks);
  const auto offer = [&] { found.second->offer(shape, write, stamp); };
  return parts_->while_running([&] { return parts_->executor.feed(found.first, offer, parts_->meanwhile); });
}

void Pipeline::close() {
  const Waiting waiting(parts_->sinks);
  for (std::size_t node = 0; node < parts_->described.graph.nodes.size(); ++node) {
    if (parts_->described.instances[node].as<AppSource>() != nullptr) parts_->executor.end_feed(node);
  }
}

std::optional<Result> Pipeline::pull(const std::string& sink) { return parts_->pull(sink, true); }
std::optional<Result> Pipeline::try_pull(const std::string& sink) { return parts_->pull(sink, false); }

bool Pipeline::read(const std::string& sink, const std::function<void(const ResultView&)>& look) {
  AppSink& component = *parts_->find<AppSink>(sink, "app_sink").second;
  start();
  const Waiting waiting(parts_->sinks, &component);
  try {
    if (component.read(look, parts_->meanwhile)) return true;
  } catch (const WaitAbandoned& abandoned) {
    std::rethrow_exception(abandoned.reason);
  }
  parts_->while_running([&] { parts_->executor.throw_if_failed(); });
  return false;
}

void Pipeline::change(const std::vector<Change>& changes) {
  const auto unstarted = parts_->executor.hold_start();
  Description& described = parts_->described;
  Changes checked;
  for (const Change& change : changes) {
    const std::size_t dot = end_of_component(change.parameter, described.graph);
    if (dot == std::string::npos)
      throw InputError(fmt::format("a change names \"component.key\", not '{}'", change.parameter));
    const std::size_t node = parts_->find<Component>(change.parameter.substr(0, dot), "component").first;
    at(change.parameter, [&] {
      const Declaration& declared = described.instances[node].declaration();
      const std::size_t index = declared.parameter_index(change.parameter.substr(dot + 1));
      if (!may_change(*declared.parameters[index]))
        throw InputError("cannot change, because the system was built for its value");
      if (!unstarted && described.graph.nodes[node].constant)
        throw InputError("cannot change, because a constant is read once, when the run starts");
      check_value(*declared.parameters[index], change.value);
      checked[node][index] = change.value;
    });
  }
  if (!unstarted) return parts_->executor.change(checked);
  for (const auto& [node, values] : checked) {
    for (const auto& [index, value] : values) {
      ParameterBase& parameter = *described.instances[node].declaration().parameters[index];
      assign_value(parameter, value);
      record_value(described.info, node, parameter.declaration().name, value);
    }
  }
}

}  // namespace sluice
