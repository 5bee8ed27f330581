// All that a C++ component needs.
#pragma once

#include <sluice/api.h>

#include <sluice/device_info.hpp>
#include <sluice/kernel.hpp>
#include <sluice/registry.hpp>
#include <sluice/run_info.hpp>

namespace sluice {

namespace detail {
struct ComponentState;
}

/// The base of HostComponent and DeviceComponent. Ports and parameters are members, constructed with `this`.
/// Sluice calls the hooks in the order below, never two at once. Throw InputError to refuse input and anything else to
/// fail; Sluice adds the component's name and the frame.
class SLUICE_API Component {
 public:
  Component(const Component&) = delete;
  Component& operator=(const Component&) = delete;
  virtual ~Component();

  /// Its name in the system.
  const std::string& component_name() const;

 protected:
  template <class T>
  using Input = sluice::Input<T>;
  template <class T>
  using Output = sluice::Output<T>;
  template <class T>
  using Parameter = sluice::Parameter<T>;
  using gray8 = sluice::gray8;
  using gray16 = sluice::gray16;
  using rgb8 = sluice::rgb8;
  using bgr8 = sluice::bgr8;
  using Shape = sluice::Shape;

  /// Parameters have their values. Add the ports that depend on them.
  virtual void declare() {}
  /// Inputs have their types. Check them, set the outputs' types, and define kernels. `sluice plan` stops after this,
  /// so write no file.
  virtual void configure() {}
  /// The whole system is checked and built. Open outputs.
  virtual void start() {}
  /// Once a frame, in order.
  virtual void run() = 0;
  /// After the last frame, also when interrupted, but not after a failure. Commit outputs.
  virtual void finish() {}
  /// From another thread, when the run is ending: make a run() that waits for the outside world return.
  virtual void interrupt() {}

  /// In declare(). The component owns these ports.
  InputPort& add_input(std::string name, std::optional<ElementType> type = {});
  OutputPort& add_output(std::string name, ElementType type);
  /// In the constructor or declare(): take an input for every connection, in the order that the system gives them.
  void accept_any_inputs();
  const std::vector<InputPort*>& inputs() const;
  const std::vector<OutputPort*>& outputs() const;

  /// In configure(): the output's shape follows from the input's. `rule` is asked as soon as that is known, and in each
  /// frame, and throws InputError for a shape that it cannot take.
  void derive_shape(OutputPort& output, const InputPort& input, std::function<Shape(const Shape&)> rule);
  /// No later than configure(): `items` is a list whose length varies. Its shape is its capacity, and the one `u32` of
  /// `length` says how many are in use. A host component that reads `items` sees only those.
  void declare_list(const OutputPort& items, const OutputPort& length);

  /// For a source, in declare() or configure(): how many frames it has.
  void declare_frames(std::uint64_t count);
  /// For a source of rows, likewise: it has rows `all`, and gives at most `batch` a frame. Sluice cuts them into shards
  /// and batches, and rows() says which a frame holds.
  void declare_rows(Rows all, std::size_t batch);
  /// After declare_rows(): those of them that this run's shard has.
  Rows rows_in_shard() const;
  /// In declare() or configure(): the files that a folder or glob stands for, so that no output overwrites one.
  void declare_input_files(std::span<const std::filesystem::path> files);
  /// In run() of a source of rows.
  Rows rows() const;

  /// No later than configure(). The files that finish() commits then take their names together with the run's others.
  /// After a failure finish() is still called, if any run() has ended, and they take names with `.partial`. A
  /// BrokenPipe from run() lets the frames in flight finish, so run() has to have written its outputs by then.
  void keep_finished_work();
  /// In configure(), for the sink of a system of rows. With `resume`, `rows_done` is asked once, before start(), how
  /// many of this shard's first rows need not run again.
  void declare_resumable(std::function<std::uint64_t(const RunInfo&)> rows_done);

  /// In run().
  const FrameInfo& frame_info() const;
  /// From start() on.
  const RunInfo& run_info() const;
  /// In run(): the values that Pipeline::change has given since the run started, as they stand for this frame.
  std::vector<ChangedParameter> changed_parameters() const;
  /// Goes to the log and the run's summary.
  void warn(const std::string& message) const;
  /// In finish(): a line for the run's summary, on what the component found.
  void conclude(const std::string& finding);

 private:
  friend struct detail::Access;
  friend class HostComponent;
  friend class DeviceComponent;
  explicit Component(bool on_device);

  std::unique_ptr<detail::ComponentState> state_;
};

/// Works on the host, on a thread of its own, through its ports' data.
class SLUICE_API HostComponent : public Component {
 protected:
  HostComponent() : Component(false) {}

  /// In a source's run(): there is no such frame, and the stream is over.
  void end_stream();
  /// In a source's run(): this frame is lost. The system drops it, with the other sources' parts, and counts it.
  void skip_frame();
  /// In a source's configure(): its frames come in their own time.
  void declare_live();
  /// The same, at the rate that `fps` has now, unless that is 0. The parameter can still be changed.
  void declare_paced(const Parameter<double>& fps);
  /// In a source's run(). If several sources stamp a frame, the first in the system wins.
  void stamp(std::int64_t timestamp_ns, std::uint64_t tag = 0);
};

/// Enqueues work on a device, through its ports' buffers. run() should not wait for that work.
class SLUICE_API DeviceComponent : public Component {
 protected:
  using Kernel = sluice::Kernel;
  using GroupKernel = sluice::GroupKernel;
  using LaunchedKernel = sluice::LaunchedKernel;
  using Buffer = sluice::Buffer;
  using Range = sluice::Range;
  using Local = sluice::Local;

  DeviceComponent() : Component(true) {}

  /// From declare() on.
  const DeviceInfo& device() const;
  /// Likewise: whether a work-item should run along rows by itself, as on a CPU, and not beside many others.
  bool prefers_long_loops() const;
  /// Likewise: after how many rounds in all the driver ends a work-item's loops in silence, if it does.
  std::optional<std::size_t> loop_limit() const;
  /// The device is a simulator such as Oclgrind, on which optional work should be kept small.
  bool is_simulated() const;
  /// No later than configure(): this component's kernels take that port as an image. The plan converts where need be.
  void use_image(const Port& port, ImageUse use = {});
  /// Enqueues setting an output to zeros.
  void clear(const OutputPort& output);
  /// For calling OpenCL yourself, from start() on. What run() puts on `cmd_queue` is ordered with the rest of the
  /// system.
  sluice_settings& settings();
};

}  // namespace sluice
