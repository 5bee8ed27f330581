// All that a program needs to run a system.
#pragma once

#include <sluice/api.h>

#include <chrono>
#include <sluice/error.hpp>
#include <sluice/plan.hpp>
#include <sluice/registry.hpp>
#include <sluice/run_info.hpp>
#include <sluice/system.hpp>

namespace sluice {

/// One frame's work for an adapter, which enqueues it and sets `*done`.
struct AdapterCall {
  cl_command_queue queue;
  void* buffer;
  void* host;
  std::size_t bytes;
  cl_uint wait_count;
  const cl_event* wait_for;
  cl_event* done;
};

struct Adapter {
  Plan::Method method;
  cl_int (*function)(const AdapterCall&);
};

struct RunOptions {
  std::filesystem::path out{};  ///< What output paths are relative to
  /// Puts every output in a folder of its own under `out`, whatever its path says.
  bool divert_outputs = false;
  std::optional<std::uint64_t> frames{};
  std::optional<std::size_t> batch{};  ///< The most rows a frame may have
  Shard shard{};
  /// Which of several equally good devices to take, modulo their number: a rank's place on its node.
  std::size_t device_turn = 0;
  std::filesystem::path trace{};  ///< Where to write a timeline for Perfetto
  bool profile = true;            ///< Take device times from OpenCL's profiling events
  Registry registry = builtin_components();
  /// If given, these run in place of Sluice's own, by Plan::Crossing::name, and have to match the plan.
  std::optional<std::map<std::string, Adapter>> adapters{};
  /// Takes warnings in place of the log on standard error.
  std::function<void(const std::string&)> on_warning{};
};

struct Summary {
  struct Step {
    std::string name;
    bool on_device = false;
    double seconds = 0;       ///< Busy time over all frames
    std::uint64_t bytes = 0;  ///< Moved by an adapter
  };

  std::string device, memory;
  std::uint64_t frames = 0, dropped = 0, rows = 0;
  double seconds = 0;  ///< From the first frame in to the last frame out
  std::vector<Step> components, adapters, maps;
  /// From when the first source has a frame until all is done with it, to within 1%.
  double median_latency_seconds = 0, p99_latency_seconds = 0;
  std::string bottleneck;  ///< The busiest component or adapter
  bool interrupted = false;
  std::vector<std::string> warnings;
  /// What components gave to conclude().
  std::vector<std::string> findings;
  /// What components' finish() threw as CheckFailure.
  std::vector<std::string> failed_checks;
};

/// An array in the caller's memory.
struct View {
  const void* data = nullptr;
  Shape shape{};
  std::size_t element_bytes = 0;
  std::size_t row_bytes = 0;  ///< From one row to the next; 0 for no padding

  template <class T>
  static View image(const T* pixels, std::size_t width, std::size_t height, std::size_t row_bytes = 0) {
    return {pixels, Shape::image(width, height), sizeof(T), row_bytes};
  }
  template <class T>
  static View batch(const T* values, std::size_t count) {
    return {values, Shape::batch(count), sizeof(T)};
  }
  static View of(const Array& array) { return {array.bytes.data(), array.shape, array.type.bytes()}; }
  /// A cv::Mat, or a region of one.
  template <class Mat>
  static View of(const Mat& mat) {
    const auto shape = Shape::image(static_cast<std::size_t>(mat.cols), static_cast<std::size_t>(mat.rows));
    return {mat.data, shape, mat.elemSize(), mat.step[0]};
  }
};

struct Stamp {
  std::optional<std::int64_t> timestamp_ns{};  ///< By default, the steady clock at the push
  std::uint64_t tag = 0;
};

/// One frame's inputs of an `app_sink`.
struct Result {
  FrameInfo frame;
  std::map<std::string, Array> ports;
};

/// The same in the pipeline's own memory.
struct ResultView {
  struct Port {
    ElementType type;
    Shape shape;
    std::span<const std::byte> bytes;
  };
  FrameInfo frame;
  std::map<std::string, Port> ports;
};

struct Change {
  std::string parameter;  ///< "component.key", or "component.args.name"
  Value value;
};

/// A system, checked and built, that runs once. Its methods are safe from any thread.
class SLUICE_API Pipeline {
 public:
  /// Checks and plans the system and builds its kernels. Writes no output. Throws InputError or Error.
  explicit Pipeline(const System& system, RunOptions options = {});
  /// In the caller's context, so that components can use the caller's memory objects and programs. The system chooses
  /// among that context's devices, and runs on one of them.
  Pipeline(const System& system, RunOptions options, cl_context context);
  Pipeline(Pipeline&&) noexcept;
  Pipeline& operator=(Pipeline&&) noexcept;
  /// Stops a run that is still going, or cancels it if an exception is passing, and waits for it.
  /// A failure that no call has thrown becomes a warning.
  ~Pipeline();

  const Plan& plan() const;
  const PlanDetails& plan_details() const;
  const RunInfo& run_info() const;

  /// start(), then wait().
  Summary run();
  void start();
  /// Waits for the end of the run, and throws its first error. Starts the run if need be.
  Summary wait();
  /// Whether the run ended within that time. Starts the run if need be.
  bool wait_for(std::chrono::milliseconds time);
  /// Takes in no more frames, and lets those in flight finish and every file close whole.
  void stop();
  /// Ends the run as a failure would: earlier files stay, and unfinished ones get partial names.
  void cancel();
  /// Ends the run with no pushed frame lost, and waits as wait() does: after close() if each frame needs a push, and
  /// otherwise after stop(). Returns nothing if the run has not started, if it was cancelled, or if another call has
  /// thrown its failure.
  std::optional<Summary> finish();
  std::uint64_t frames_done() const;
  /// `look_up` is called twenty times a second, on the waiting thread, while push(), fill(), pull(), read(), wait() or
  /// finish() waits. What it throws leaves that call, and the run goes on. Set it before other threads have the
  /// pipeline.
  void while_waiting(std::function<void()> look_up);

  /// Copies a frame to an `app_source`, waiting for a free frame. Starts the run if need be.
  /// Returns false if the run has ended, and throws if it has failed.
  bool push(const std::string& source, const View& view, Stamp stamp = {});
  /// As push(), but `write` fills the pooled frame itself, on this thread. An exception from it fails the run,
  /// and the bytes then last as long as the pipeline.
  bool fill(const std::string& source, Shape shape, const std::function<void(std::span<std::byte>)>& write,
            Stamp stamp = {});
  /// Ends the stream of every `app_source` after the frames pushed so far.
  void close();
  /// Waits for an `app_sink`'s next frame. Starts the run if need be. Returns nothing after the last frame.
  /// From the first pull on, a full sink holds the system back, except while the puller waits in another call.
  std::optional<Result> pull(const std::string& sink);
  /// As pull(), but also returns nothing if no frame is there yet.
  std::optional<Result> try_pull(const std::string& sink);
  /// As pull(), but `look` sees the result where it is, on this thread and until it returns. Returns false after the
  /// last frame. Only a result that comes while this thread waits in another call is copied. If `look` calls
  /// cancel() and returns, the bytes last as long as the pipeline.
  bool read(const std::string& sink, const std::function<void(const ResultView&)>& look);

  /// Applies all the changes together, from the next frame that no source has begun, or throws and applies none.
  void change(const std::vector<Change>& changes);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sluice
