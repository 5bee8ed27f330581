#include <algorithm>
#include <sluice/monitor.hpp>

namespace sluice {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds poll_interval{50};

Progress progress_of(const Pipeline& pipeline, Progress::Stage stage, Clock::time_point start) {
  const Plan& plan = pipeline.plan();
  Progress progress{.stage = stage,
                    .seconds = std::chrono::duration<double>(Clock::now() - start).count(),
                    .frames = pipeline.frames_done(),
                    .planned_frames = plan.frames};
  if (plan.rows) progress.rows = std::min(progress.frames * plan.batch, *plan.rows);
  return progress;
}

}  // namespace

Summary run_monitored(Pipeline& pipeline, const Monitor& monitor, OnStop on_stop) {
  require_no_app_source(pipeline.plan());
  if (monitor.on_start) monitor.on_start(pipeline.run_info());
  pipeline.start();

  const Clock::time_point start = Clock::now();
  const auto report = [&](Progress::Stage stage) {
    if (monitor.on_progress) monitor.on_progress(progress_of(pipeline, stage, start));
  };
  const auto should_stop = [&] { return monitor.should_stop && monitor.should_stop(); };
  bool stopping = false;
  while (!pipeline.wait_for(poll_interval)) {
    if (!stopping && should_stop()) {
      stopping = true;
      if (on_stop == OnStop::finish) {
        pipeline.stop();
      } else {
        pipeline.cancel();
      }
    }
    report(stopping ? Progress::Stage::stopping : Progress::Stage::running);
  }
  report(Progress::Stage::ended);

  try {
    return pipeline.wait();
  } catch (const Error& error) {
    const bool was_cancelled = on_stop == OnStop::cancel && (stopping || should_stop());
    if (!was_cancelled) throw;
    Summary cancelled;
    cancelled.interrupted = true;
    cancelled.findings = {error.what()};
    return cancelled;
  }
}

void require_no_app_source(const Plan& plan) {
  for (const Plan::Component& component : plan.components) {
    if (component.type != "app_source") continue;
    throw InputError(component.name +
                     ": an app_source needs a program that pushes frames; give the command a camera or a file");
  }
}

}  // namespace sluice
