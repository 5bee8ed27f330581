#include <fmt/format.h>

#include "framework/run/app_ports.hpp"
#include "framework/run/at_exit.hpp"
#include "framework/run/warnings.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

using detail::Access;

/// While it lives, this thread is taken to be waiting on the pipeline.
class Waiting {
 public:
  explicit Waiting(const std::vector<AppSink*>& sinks, const AppSink* except = nullptr)
      : sinks_(sinks), except_(except) {
    set(true);
  }
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;
  ~Waiting() { set(false); }

 private:
  void set(bool waiting) const {
    for (AppSink* sink : sinks_) {
      if (sink != except_) sink->set_waiting(waiting);
    }
  }
  const std::vector<AppSink*>& sinks_;
  const AppSink* except_;
};

/// Reports then name the value that the run used, and so do their commands.
void record_value(RunInfo& info, std::size_t node, const std::string& key, const Value& value) {
  RunInfo::Member& member = info.components[node];
  member.parameters[key] = value.to_toml();
  add_set_flag(info, member.name, key, value);
}

}  // namespace

// Members end in reverse: the threads, the frames, the components, and last the devices.
struct [[gnu::visibility("hidden")]] Pipeline::Parts {
  Parts(const System& system, RunOptions given)
      : options(std::move(given)),
        warnings(options.on_warning),
        checked(check_system(system, options, devices, warn)),
        schedule(plan_schedule(checked.graph)),
        executor(checked, schedule, options, devices, warn, [this] {
          for (AppSink* sink : sinks) sink->close();
        }) {
    check_given_adapters(schedule.plan, options);
    for (const auto& component : checked.components) {
      if (auto* sink = dynamic_cast<AppSink*>(component.get())) sinks.push_back(sink);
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

  void cancel() {
    failure_is_known = true;
    executor.cancel();
  }

  /// Starts the run if need be, for a call that throws its failure to the caller.
  template <class Call>
  auto while_running(Call call) {
    try {
      executor.start();
      return call();
    } catch (...) {
      failure_is_known = true;
      throw;
    }
  }

  /// The node of that name, which must be a T.
  template <class T>
  std::pair<std::size_t, T*> find(const std::string& name, const char* kind) const {
    std::vector<std::string> names;
    for (std::size_t node = 0; node < schedule.plan.components.size(); ++node) {
      auto* component = dynamic_cast<T*>(checked.components[node].get());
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
      std::optional<Result> result = sink.pull(wait);
      if (!result) executor.throw_if_failed();
      return result;
    });
  }

  RunOptions options;
  Warnings warnings;
  Warn warn = [this](const std::string& message) { warnings.add(message); };
  OpenDevices devices;
  Checked checked;
  Schedule schedule;
  std::vector<AppSink*> sinks;
  std::atomic<bool> failure_is_known = false;
  Executor executor;
  ExitWatch exit_watch{executor};
};

Pipeline::Pipeline(const System& system, RunOptions options) {
  reserve_standard_streams();
  parts_ = std::make_unique<Parts>(system, std::move(options));
}
Pipeline::Pipeline(Pipeline&&) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&&) noexcept = default;

Pipeline::~Pipeline() {
  if (ExitWatch::process_is_exiting()) static_cast<void>(parts_.release());
}

const Plan& Pipeline::plan() const { return parts_->schedule.plan; }
const RunInfo& Pipeline::run_info() const { return parts_->checked.info; }

Summary Pipeline::run() { return wait(); }

void Pipeline::start() {
  parts_->while_running([] {});
}

Summary Pipeline::wait() {
  const Waiting waiting(parts_->sinks);
  Summary summary = parts_->while_running([&] { return parts_->executor.result().get(); });
  summary.warnings = parts_->warnings.kept();
  return summary;
}

bool Pipeline::wait_for(std::chrono::milliseconds time) {
  start();
  const Waiting waiting(parts_->sinks);
  return parts_->executor.result().wait_for(time) == std::future_status::ready;
}

void Pipeline::stop() { parts_->executor.stop(); }
void Pipeline::cancel() { parts_->cancel(); }

std::uint64_t Pipeline::frames_done() const { return parts_->executor.frames_done(); }

bool Pipeline::push(const std::string& source, const View& view, Stamp stamp) {
  const auto found = parts_->find<AppSource>(source, "app_source");
  at(source, [&] { found.second->check(view); });
  const Waiting waiting(parts_->sinks);
  return parts_->while_running(
      [&] { return parts_->executor.feed(found.first, [&] { found.second->offer(view, stamp); }); });
}

void Pipeline::close() {
  const Waiting waiting(parts_->sinks);
  for (std::size_t node = 0; node < parts_->checked.graph.nodes.size(); ++node) {
    if (parts_->checked.graph.nodes[node].fed) parts_->executor.end_feed(node);
  }
}

std::optional<Result> Pipeline::pull(const std::string& sink) { return parts_->pull(sink, true); }
std::optional<Result> Pipeline::try_pull(const std::string& sink) { return parts_->pull(sink, false); }

void Pipeline::change(const std::vector<Change>& changes) {
  const auto unstarted = parts_->executor.hold_start();
  Changes checked;
  for (const Change& change : changes) {
    const std::size_t dot = change.parameter.rfind('.');
    if (dot == std::string::npos)
      throw InputError(fmt::format("a change names \"component.key\", not '{}'", change.parameter));
    const auto found = parts_->find<Component>(change.parameter.substr(0, dot), "component");
    at(change.parameter, [&] {
      ParameterBase& parameter = Access::state(*found.second).parameter(change.parameter.substr(dot + 1));
      if (Access::is_fixed(parameter) || parameter.declaration().role != ParameterBase::Role::value) {
        throw InputError("cannot change, because the system was built for its value");
      }
      if (!unstarted && parts_->checked.graph.nodes[found.first].constant)
        throw InputError("cannot change, because a constant is read once, when the run starts");
      Access::check(parameter, change.value);
      checked[found.first][&parameter] = change.value;
    });
  }
  if (!unstarted) return parts_->executor.change(checked);
  for (const auto& [node, values] : checked) {
    for (const auto& [parameter, value] : values) {
      Access::assign(*parameter, value);
      record_value(parts_->checked.info, node, parameter->declaration().name, value);
    }
  }
}

}  // namespace sluice
