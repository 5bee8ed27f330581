#include <nanobind/stl/optional.h>
#include <unistd.h>

#include <memory>
#include <sluice/monitor.hpp>
#include <tuple>

#include "convert.hpp"
#include "host_function.hpp"
#include "parts.hpp"

namespace sluice::python {
namespace {

/// A frame's rows, each of them bytes side by side.
using ByteRows = nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::device::cpu>;

nb::tuple result_of(const FrameInfo& frame, const nb::dict& ports) {
  return nb::make_tuple(ports, frame.index, frame.first_index, frame.timestamp_ns, frame.tag);
}

/// Every call that may wait lets go of the GIL, which the pipeline's own threads may need.
class BoundPipeline {
 public:
  BoundPipeline(const System& system, nb::list runners, const nb::dict& keys) : runners_(std::move(runners)) {
    RunOptions options{.out = string_of(keys["out"]),
                       .frames = nb::cast<std::optional<std::uint64_t>>(keys["frames"]),
                       .shard = {nb::cast<std::uint64_t>(keys["shard"]), nb::cast<std::uint64_t>(keys["shards"])},
                       .trace = string_of(keys["trace"]),
                       .registry = registry_with(runners_),
                       .on_warning = warnings_.handler()};
    without_gil([&] { pipeline_ = std::make_unique<Pipeline>(system, std::move(options)); });
    pipeline_->while_waiting([this] { attend_to_python(warnings_); });
  }
  BoundPipeline(const BoundPipeline&) = delete;
  BoundPipeline& operator=(const BoundPipeline&) = delete;

  // NOLINTNEXTLINE(bugprone-exception-escape): a pipeline's destructor throws nothing
  ~BoundPipeline() {
    // A forked child has none of the threads.
    if (::getpid() != process_) std::ignore = pipeline_.release();
    without_gil([this] { pipeline_.reset(); });
  }

  nb::dict plan() const { return to_python(pipeline_->plan(), pipeline_->plan_details()); }
  std::uint64_t frames_done() const { return pipeline_->frames_done(); }
  void issue_warnings() { warnings_.issue(); }
  void require_no_app_source() const { sluice::require_no_app_source(pipeline_->plan()); }

  template <void (Pipeline::*method)()>
  void call() {
    run([this] { std::invoke(method, *pipeline_); });
  }

  bool push(const nb::bytes& source, const ByteRows& rows, const nb::tuple& sides, std::size_t element_bytes,
            std::optional<std::int64_t> timestamp_ns, std::uint64_t tag) {
    const std::string name = string_of(source);
    const std::size_t row_bytes = rows.shape(0) > 1 ? static_cast<std::size_t>(rows.stride(0)) : 0;
    const View view{rows.data(), shape_from(sides), element_bytes, row_bytes};
    bool taken = false;
    run([&] { taken = pipeline_->push(name, view, {timestamp_ns, tag}); });
    return taken;
  }

  bool fill(const nb::bytes& source, const nb::bytes& type_name, const nb::tuple& sides, const nb::callable& write,
            std::optional<std::int64_t> timestamp_ns, std::uint64_t tag) {
    const std::string name = string_of(source);
    const ElementType type = ElementType::parse(string_of(type_name)).value();
    const Shape shape = shape_from(sides);
    std::exception_ptr failure;
    const auto lend_frame = [&](std::span<std::byte> bytes) {
      failure = lend([&](nb::handle loan) { write(pack(type, shape, bytes, loan)); });
      if (failure) throw Error("the frame was not filled");
    };
    bool taken = false;
    try {
      run([&] { taken = pipeline_->fill(name, shape, lend_frame, {timestamp_ns, tag}); });
    } catch (const Error&) {
      if (!failure) throw;
    }
    if (failure) std::rethrow_exception(failure);
    return taken;
  }

  nb::object pull(const nb::bytes& sink, bool wait) {
    const std::string name = string_of(sink);
    std::optional<Result> result;
    run([&] { result = wait ? pipeline_->pull(name) : pipeline_->try_pull(name); });
    if (!result) return nb::none();
    nb::dict ports;
    for (auto& [port, array] : result->ports) ports[text_of(port)] = pack(std::move(array));
    return result_of(result->frame, ports);
  }

  bool read(const nb::bytes& sink, const nb::callable& look) {
    const std::string name = string_of(sink);
    std::exception_ptr failure;
    const auto lend_result = [&](const ResultView& result) {
      failure = lend([&](nb::handle loan) {
        nb::dict ports;
        for (const auto& [port, view] : result.ports)
          ports[text_of(port)] = pack(view.type, view.shape, view.bytes, loan);
        look(result_of(result.frame, ports));
      });
    };
    bool was_read = false;
    run([&] { was_read = pipeline_->read(name, lend_result); });
    if (failure) std::rethrow_exception(failure);
    return was_read;
  }

  void change(const nb::dict& values) {
    std::vector<Change> changes;
    for (const auto& [parameter, value] : values) changes.push_back({string_of(parameter), value_from(value)});
    run([&] { pipeline_->change(changes); });
  }

  nb::dict wait() {
    Summary summary;
    run([&] { summary = pipeline_->wait(); });
    return to_python(summary);
  }

  nb::object finish() {
    std::optional<Summary> summary;
    run([&] { summary = pipeline_->finish(); });
    return summary ? nb::object(to_python(*summary)) : nb::object(nb::none());
  }

 private:
  void run(const std::function<void()>& body) const {
    if (::getpid() != process_)
      throw Error("a pipeline cannot be used in a forked process; start workers with 'spawn'");
    without_gil(body);
  }

  /// Lets Python use the pipeline's own memory, through arrays that hold `loan`. An array cannot be taken back, so if
  /// one outlives the call, as it does in a traceback, the run is cancelled and the array keeps the pipeline alive.
  std::exception_ptr lend(const std::function<void(nb::handle loan)>& use) {
    try {
      with_gil([&] {
        const nb::tuple loan = nb::make_tuple(nb::find(*this));
        use(loan);
        if (Py_REFCNT(loan.ptr()) > 1) nb::module_::import_("gc").attr("collect")();
        if (Py_REFCNT(loan.ptr()) > 1)
          throw InputError("an array that was only lent has been kept, so the run is cancelled; keep a copy() of it");
      });
    } catch (const std::exception&) {
      pipeline_->cancel();
      return std::current_exception();
    }
    return {};
  }

  nb::list runners_;
  WarningQueue warnings_;
  pid_t process_ = ::getpid();
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace

void bind_pipeline(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<BoundPipeline>(module, "Pipeline")
      .def(nb::init<const System&, nb::list, const nb::dict&>())
      .def("plan", &BoundPipeline::plan)
      .def("frames_done", &BoundPipeline::frames_done)
      .def("issue_warnings", &BoundPipeline::issue_warnings)
      .def("require_no_app_source", &BoundPipeline::require_no_app_source)
      .def("start", &BoundPipeline::call<&Pipeline::start>)
      .def("close", &BoundPipeline::call<&Pipeline::close>)
      .def("stop", &BoundPipeline::call<&Pipeline::stop>)
      .def("cancel", &BoundPipeline::call<&Pipeline::cancel>)
      .def("push", &BoundPipeline::push, "source"_a, "rows"_a, "sides"_a, "element_bytes"_a, "timestamp_ns"_a.none(),
           "tag"_a)
      .def("fill", &BoundPipeline::fill, "source"_a, "type"_a, "sides"_a, "write"_a, "timestamp_ns"_a.none(), "tag"_a)
      .def("pull", &BoundPipeline::pull)
      .def("read", &BoundPipeline::read)
      .def("change", &BoundPipeline::change)
      .def("wait", &BoundPipeline::wait)
      .def("finish", &BoundPipeline::finish);
}

}  // namespace sluice::python
