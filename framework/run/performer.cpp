#include "framework/run/performer.hpp"

#include <fmt/format.h>

#include "libraries/support/errors.hpp"

namespace sluice {

using detail::Access;

Performer::Performer(const Checked& checked, const Schedule& schedule, const RunOptions& options, OpenDevices& devices,
                     Recorder& recorder)
    : checked_(checked),
      schedule_(schedule),
      steps_(schedule.steps.all),
      devices_(devices),
      recorder_(recorder),
      crossing_commands_(steps_.size()) {
  const bool profiled = recorder.profiled();
  for (const Steps::Queue& queue : schedule.steps.queues) queues_.push_back(devices[queue.device].add_queue(profiled));
  for (OpenDevice& device : devices) queues_.push_back(device.add_queue(false));
  for (std::size_t node = 0; node < checked.components.size(); ++node) {
    runners_.emplace_back(*checked.components[node], node, checked.graph, schedule.routes, devices);
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    adapters_.push_back(step.crossing ? adapter_for(*step.crossing, options) : nullptr);
    if (!step.device) continue;
    commands_of(i) = Commands(queues_[step.queue], profiled);
    (step.once ? steps_once_ : steps_each_frame_).push_back({i});
  }
}

std::vector<Frame*> Performer::allocate() {
  std::vector<Frame*> pool;
  for (std::size_t i = 0; i <= schedule_.pool_size; ++i) {
    Frame& frame = frames_.emplace_back(Frame{{}, std::vector<Frame::Activity>(steps_.size())});
    if (i != 0) pool.push_back(&frame);
    for (const Route& route : schedule_.routes.all) {
      const Graph::Node& node = checked_.graph.nodes[route.node];
      const Graph::Output& output = node.outputs[route.port];
      Cell& cell = frame.cells.emplace_back(route, devices_, output.type.bytes());
      const bool will_be_used = node.constant ? i == 0 : i != 0 && i <= schedule_.plan.frames.value_or(i);
      if (will_be_used && output.shape.known()) at(node.name + "." + output.name, [&] { cell.reserve(output.shape); });
    }
  }
  return pool;
}

Commands& Performer::commands_of(std::size_t step) {
  return steps_[step].crossing ? crossing_commands_[step]
                               : Access::state(*checked_.components[steps_[step].node]).commands;
}

std::string Performer::place(std::size_t step, std::uint64_t frame) const {
  return steps_[step].once ? steps_[step].name : fmt::format("{}: frame {}", steps_[step].name, frame);
}

Frame* Performer::holder(Frame& frame, const Step::Need& need) {
  return steps_[need.step].once ? &constants() : frame.before(need.delay);
}

// One wait for each device, and for the latest command first: every call and every wake-up holds up the enqueuer.
void Performer::await(Frame& frame, const std::vector<Step::Need>& needs) {
  for (std::size_t device = 0; device < devices_.size(); ++device) {
    std::vector<std::pair<std::size_t, Frame*>> pending;
    std::vector<cl_event> events;
    for (const Step::Need& need : needs) {
      Frame* held = holder(frame, need);
      if (steps_[need.step].device != device || held == nullptr || held->activities[need.step].settled) continue;
      pending.emplace_back(need.step, held);
      for (const EventHandle& event : held->activities[need.step].enqueued.events) events.push_back(event.get());
    }
    if (pending.empty()) continue;
    std::ranges::reverse(events);
    const cl_int waited = clWaitForEvents(static_cast<cl_uint>(events.size()), events.data());
    for (const auto& [step, held] : pending) {
      try {
        check_statuses(held->activities[step].enqueued.events);
        if (std::pair(step, held) == pending.back()) check(waited, "clWaitForEvents");
      } catch (...) {
        rethrow_at(place(step, held->info.index));
      }
    }
    for (const auto& [step, held] : pending) held->activities[step].settled = true;
  }
}

// Very brief commands gain nothing from overlapping, and are cheapest on one queue that is not profiled.
// A component that calls OpenCL itself may have kept its queue, so it stays there.
void Performer::choose_queue(std::size_t step, std::uint64_t frame) {
  const Step& described = steps_[step];
  if (!described.device || described.once) return;
  if (!described.crossing && Access::state(*checked_.components[described.node]).settings) return;
  if (recorder_.wants_times(frame)) return commands_of(step).move_to(queues_[described.queue], recorder_.profiled());
  commands_of(step).move_to(brief_queue(*described.device), false);
}

// A brief queue is flushed only by whoever waits for it.
void Performer::follow_events(const Step& step, Frame& frame, Commands& commands) {
  for (const Step::Need& need : step.events) {
    const Frame* held = holder(frame, need);
    if (held == nullptr || held->activities[need.step].settled) continue;
    const Enqueued& before = held->activities[need.step].enqueued;
    if (before.queue == commands.queue()) continue;
    if (step.device && before.queue == brief_queue(*step.device)) SLUICE_CALL(clFlush, before.queue);
    commands.wait_for(before.events.back().get());
  }
}

// Sources share a frame while they read it, so each is told its index alone.
FrameInfo Performer::info_for(const Flow::Turn& turn) const {
  const Step& step = steps_[turn.step];
  FrameInfo info = step.source ? FrameInfo{turn.index} : turn.frame->info;
  const std::optional<RowCut>& rows = checked_.graph.rows;
  if (rows && !step.once) info.first_index = rows->of_frame(info.index, checked_.info.all_rows.first).first;
  return info;
}

Flow::Outcome Performer::perform(const Flow::Turn& turn) {
  const Step& step = steps_[turn.step];
  Frame& frame = *turn.frame;
  await(frame, step.awaits);
  const FrameInfo info = info_for(turn);
  const Clock::time_point start = Clock::now();
  Commands& commands = commands_of(turn.step);
  Flow::Outcome outcome;
  std::size_t bytes = 0;
  try {
    choose_queue(turn.step, info.index);
    follow_events(step, frame, commands);
    if (step.crossing) {
      bytes = cross(*step.crossing, adapters_[turn.step], frame.cells[step.route], commands);
    } else {
      runners_[step.node].run(frame, constants(), info);
      const detail::ComponentState& state = Access::state(*checked_.components[step.node]);
      outcome = {state.ended, state.stamp};
    }
    if (step.device) {
      Frame::Activity& activity = frame.activities[turn.step];
      commands.hand_over(activity.enqueued);
      activity.settled = activity.enqueued.events.empty();
      if (commands.queue() != brief_queue(*step.device)) SLUICE_CALL(clFlush, commands.queue());
    }
  } catch (...) {
    rethrow_at(place(turn.step, info.index));
  }
  if (!outcome.ended) recorder_.add_turn(turn.step, info.index, start, bytes);
  return outcome;
}

void Performer::settle(Frame& frame) {
  const std::vector<Step::Need>& on_devices = &frame == &constants() ? steps_once_ : steps_each_frame_;
  await(frame, on_devices);
  for (const Step::Need& need : on_devices) {
    try {
      recorder_.add_commands(need.step, frame.info.index, frame.activities[need.step].enqueued);
    } catch (...) {
      rethrow_at(place(need.step, frame.info.index));
    }
  }
}

// Either way of waiting may be the very call that fails, so both are used.
void Performer::drain() {
  const auto wait = [](const Enqueued& enqueued) {
    for (const EventHandle& handle : enqueued.events) {
      cl_event event = handle.get();
      clWaitForEvents(1, &event);
    }
  };
  for (cl_command_queue queue : queues_) clFinish(queue);
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    Enqueued left;
    commands_of(step).hand_over(left);
    wait(left);
    for (const Frame& frame : frames_) {
      if (!frame.activities[step].settled) wait(frame.activities[step].enqueued);
    }
  }
}

}  // namespace sluice
