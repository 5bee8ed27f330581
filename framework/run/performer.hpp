#pragma once

#include "framework/flow/flow.hpp"
#include "framework/run/capture.hpp"
#include "framework/run/component_runner.hpp"
#include "framework/run/crossings.hpp"
#include "framework/run/fused_launch.hpp"
#include "framework/run/recorder.hpp"

namespace sluice {

/// Carries out the turns that the flow gives. Errors name the step and the frame.
class Performer {
 public:
  Performer(const Job& job, const Frame& constants, Pool& pool, Capture& capture, Recorder& recorder);

  /// Before the run, so that its times hold no compiling.
  void warm_up();
  Flow::Outcome perform(const Flow::Turn& turn);
  /// Waits for all of a frame's commands, and records their times.
  void settle(const Frame& frame);
  /// Waits until no device uses any frame, whatever has failed.
  void drain();

 private:
  const Frame* holder(const Frame& frame, const Step::Need& need) const;
  void await(const Frame& frame, const std::vector<Step::Need>& needs);
  void move_to_queue(std::size_t step, std::uint64_t frame);
  void follow_events(const Step& step, const Frame& frame, Commands& commands);
  void run_nodes(const Step& step, const Frame& frame, const FrameInfo& info, const std::string*& blamed);
  void hand_over(std::size_t step, const Frame& frame);
  FrameInfo info_for(const Flow::Turn& turn) const;
  bool is_thinned_out(const Flow::Turn& turn) const;
  bool is_brief(cl_command_queue queue) const { return std::ranges::count(brief_queues_, queue) != 0; }
  Commands& commands_of(std::size_t step);
  std::string place(std::size_t step, std::uint64_t frame, const std::string* name = nullptr) const;

  const Job& job_;
  const std::vector<Step>& steps_;
  const Queues& planned_queues_;
  const Frame& constants_;
  Pool& pool_;
  Capture& capture_;
  Recorder& recorder_;
  std::vector<cl_command_queue> queues_;  ///< As the plan numbers them
  std::vector<cl_command_queue> brief_queues_;
  std::deque<ComponentRunner> runners_;    ///< By node
  std::deque<FusedLaunch> fused_;          ///< By group
  std::vector<AdapterFunction> adapters_;  ///< By step
  std::vector<Commands> crossing_commands_;
  std::vector<Step::Need> steps_once_, steps_each_frame_;  ///< Those on devices
};

}  // namespace sluice
