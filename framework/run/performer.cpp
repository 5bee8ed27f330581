#include "framework/run/performer.hpp"

#include <fmt/format.h>

#include "libraries/support/errors.hpp"

namespace sluice {

Performer::Performer(const Job& job, const Frame& constants, Pool& pool, Capture& capture, Recorder& recorder)
    : job_(job),
      steps_(job.schedule.steps.all),
      planned_queues_(job.schedule.queues),
      constants_(constants),
      pool_(pool),
      capture_(capture),
      recorder_(recorder),
      crossing_commands_(steps_.size()) {
  for (const Queues::Queue& queue : planned_queues_.all) {
    queues_.push_back(job.devices[queue.device]->add_queue(queue.profiled));
    if (queue.brief) brief_queues_.push_back(queues_.back());
  }
  for (std::size_t node = 0; node < job.instances.size(); ++node)
    runners_.emplace_back(job, node, pool, commands_of(job.schedule.steps.of_node[node]));
  for (const Group& group : job.schedule.groups.all) fused_.emplace_back(job, group);
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    adapters_.push_back(step.crossing ? adapter_for(*step.crossing, job.options) : nullptr);
    if (!step.device) continue;
    const std::size_t queue = planned_queues_.of_step[i].usual;
    commands_of(i) = Commands(queues_[queue], planned_queues_.all[queue].profiled);
    (step.once ? steps_once_ : steps_each_frame_).push_back({i});
  }
}

Commands& Performer::commands_of(std::size_t step) {
  return steps_[step].crossing ? crossing_commands_[step] : job_.instances[steps_[step].node].frame().commands;
}

std::string Performer::place(std::size_t step, std::uint64_t frame, const std::string* name) const {
  if (name == nullptr) name = &steps_[step].name;
  return steps_[step].once ? *name : fmt::format("{}: frame {}", *name, frame);
}

void Performer::warm_up() {
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const std::optional<std::size_t>& group = steps_[i].group;
    if (!group) continue;
    at(steps_[i].name, [&] {
      fused_[*group].warm_up(commands_of(i));
      commands_of(i).finish();
    });
    Enqueued done;
    commands_of(i).hand_over(done);
  }
}

const Frame* Performer::holder(const Frame& frame, const Step::Need& need) const {
  return steps_[need.step].once ? &constants_ : frame.before(need.delay);
}

// One wait for each device, and for the latest command first: every call and every wake-up holds up the enqueuer.
void Performer::await(const Frame& frame, const std::vector<Step::Need>& needs) {
  for (std::size_t device = 0; device < job_.devices.size(); ++device) {
    std::vector<std::pair<std::size_t, const Frame*>> pending;
    std::vector<cl_event> events;
    for (const Step::Need& need : needs) {
      const Frame* held = holder(frame, need);
      if (steps_[need.step].device != device || held == nullptr || pool_.activity(*held, need.step).settled) continue;
      pending.emplace_back(need.step, held);
      for (const EventHandle& event : pool_.activity(*held, need.step).enqueued.events) events.push_back(event.get());
    }
    if (pending.empty()) continue;
    std::ranges::reverse(events);
    const cl_int waited = clWaitForEvents(static_cast<cl_uint>(events.size()), events.data());
    for (const auto& [step, held] : pending) {
      try {
        check_statuses(pool_.activity(*held, step).enqueued.events);
        if (std::pair(step, held) == pending.back()) check(waited, "clWaitForEvents");
      } catch (...) {
        rethrow_at(place(step, held->info.index));
      }
    }
    for (const auto& [step, held] : pending) pool_.activity(*held, step).settled = true;
  }
}

// A component that calls OpenCL itself may have kept its queue, so it stays there.
void Performer::move_to_queue(std::size_t step, std::uint64_t frame) {
  if (!steps_[step].crossing && job_.instances[steps_[step].node].frame().settings) return;
  const std::size_t queue = planned_queues_.queue_for(step, frame, recorder_.recent_step_ns());
  commands_of(step).move_to(queues_[queue], planned_queues_.all[queue].profiled);
}

void Performer::follow_events(const Step& step, const Frame& frame, Commands& commands) {
  for (const Step::Need& need : step.events) {
    const Frame* held = holder(frame, need);
    if (held == nullptr || pool_.activity(*held, need.step).settled) continue;
    const Enqueued& before = pool_.activity(*held, need.step).enqueued;
    if (before.queue == commands.queue()) continue;
    if (is_brief(before.queue)) SLUICE_CALL(clFlush, before.queue);
    commands.wait_for(before.events.back().get());
  }
}

void Performer::hand_over(std::size_t step, const Frame& frame) {
  Commands& commands = commands_of(step);
  Activity& activity = pool_.activity(frame, step);
  commands.hand_over(activity.enqueued);
  activity.settled = activity.enqueued.events.empty();
  if (!is_brief(commands.queue())) SLUICE_CALL(clFlush, commands.queue());
}

// Sources share a frame while they read it, so each is told its index alone.
FrameInfo Performer::info_for(const Flow::Turn& turn) const {
  const Step& step = steps_[turn.step];
  FrameInfo info = step.source ? FrameInfo{turn.index} : turn.frame->info;
  const std::optional<RowCut>& rows = job_.graph.rows;
  if (rows && !step.once) info.first_index = rows->of_frame(info.index, job_.info.all_rows.first).first;
  return info;
}

/// `blamed` follows the name of the component that is running.
void Performer::run_nodes(const Step& step, const Frame& frame, const FrameInfo& info, const std::string*& blamed) {
  for (const std::size_t node : step.nodes) {
    blamed = &job_.graph.nodes[node].name;
    runners_[node].run(frame, constants_, info);
  }
  blamed = &step.name;
  if (step.group) fused_[*step.group].launch(job_.instances[step.node].frame().commands);
  for (const std::size_t node : step.nodes) runners_[node].detach();
}

// A source on the host reads every frame, whichever of them its readers want.
bool Performer::is_thinned_out(const Flow::Turn& turn) const {
  const Graph::Node& node = job_.graph.nodes[steps_[turn.step].node];
  return turn.index % node.every != 0 && (node.device || !node.is_source());
}

Flow::Outcome Performer::perform(const Flow::Turn& turn) {
  const Step& step = steps_[turn.step];
  const Frame& frame = *turn.frame;
  await(frame, step.awaits);
  const FrameInfo info = info_for(turn);
  const Clock::time_point start = Clock::now();
  Commands& commands = commands_of(turn.step);
  Flow::Outcome outcome;
  std::size_t bytes = 0;
  const std::string* blamed = nullptr;
  try {
    if (step.device) move_to_queue(turn.step, info.index);
    follow_events(step, frame, commands);
    if (is_thinned_out(turn)) {
      // Later steps that reuse memory rely on this one to have waited for the earlier ones.
      if (step.device) commands.barrier();
    } else if (step.source && capture_.has(step.node)) {
      outcome = capture_.deliver(step.node, frame, pool_);
    } else if (step.crossing) {
      bytes = cross(*step.crossing, adapters_[turn.step], pool_.cell(frame, step.route), commands);
    } else {
      run_nodes(step, frame, info, blamed);
      const FrameState& state = job_.instances[step.node].frame();
      outcome = {state.ended, state.stamp, state.skipped};
    }
    if (step.device) hand_over(turn.step, frame);
  } catch (...) {
    rethrow_at(place(turn.step, info.index, blamed));
  }
  if (!outcome.ended) recorder_.add_turn(turn.step, info.index, start, bytes);
  return outcome;
}

void Performer::settle(const Frame& frame) {
  const std::vector<Step::Need>& on_devices = &frame == &constants_ ? steps_once_ : steps_each_frame_;
  await(frame, on_devices);
  for (const Step::Need& need : on_devices) {
    try {
      recorder_.add_commands(need.step, frame.info.index, pool_.activity(frame, need.step).enqueued);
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
  }
  for (const Enqueued* enqueued : pool_.unsettled()) wait(*enqueued);
}

}  // namespace sluice
