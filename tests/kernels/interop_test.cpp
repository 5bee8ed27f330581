// Working with OpenCL code that knows nothing of Sluice.
#include <sluice/component.hpp>

#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

using Session = std::unique_ptr<sluice_settings, void (*)(sluice_settings*)>;
using OwnBuffer = std::unique_ptr<std::remove_pointer_t<cl_mem>, cl_int (*)(cl_mem)>;

OwnBuffer own_buffer(cl_context context, std::vector<int> values) {
  return {clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(int), values.data(), nullptr),
          clReleaseMemObject};
}

/// With plain OpenCL calls, gives its input's first element and then the first of a buffer of the caller's.
class Splicer : public DeviceComponent {
 public:
  explicit Splicer(cl_mem theirs) : theirs_(theirs) {}

 private:
  void run() override {
    cl_command_queue queue = settings().cmd_queue;
    EXPECT_EQ(clEnqueueCopyBuffer(queue, in.mem(), out.mem(), 0, 0, sizeof(int), 0, nullptr, nullptr), CL_SUCCESS);
    EXPECT_EQ(clEnqueueCopyBuffer(queue, theirs_, out.mem(), 0, sizeof(int), sizeof(int), 0, nullptr, nullptr),
              CL_SUCCESS);
    apiClose(&settings());
    EXPECT_CONTAINS(apiLastError(), "not from apiOpen");
  }

  Input<int> in{this, "in"};
  Output<int> out{this, "out"};
  cl_mem theirs_;
};

Pipeline splicing_in(cl_context context, cl_mem theirs, const std::string& memory) {
  System system = System::parse(R"([components]
      in = { type = 'app_source', format = 'i32' }
      splicer = { type = 'splicer', inputs = 'in' }
      results = { type = 'app_sink', inputs = 'splicer' })");
  system.platform.set("memory", memory).set("device", "auto").set("in_flight", 1);
  RunOptions options;
  options.registry.add("splicer", "", [theirs] { return std::make_unique<Splicer>(theirs); });
  return {system, options, context};
}

std::vector<int> splice(Pipeline& pipeline, int first) {
  pipeline.push("in", View::of(ramp<int>(Shape::batch(2), first)));
  return pipeline.pull("results").value_or(Result()).ports.at("out").values<int>();
}

TEST(Interop, PipelinesShareTheCallersContextAndGiveItsCodeTheirPortsInEveryMode) {
  cl_device_id id = Session(apiOpen(nullptr, "das", nullptr), apiClose)->device_id;
  cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
  const OwnBuffer theirs = own_buffer(context, {77});
  for (const std::string& mode : modes()) {
    Pipeline outlasting = splicing_in(context, theirs.get(), mode);
    {
      Pipeline brief = splicing_in(context, theirs.get(), mode);
      EXPECT_EQ(splice(brief, 1), (std::vector{1, 77})) << mode;
      EXPECT_EQ(splice(outlasting, 2), (std::vector{2, 77})) << mode;
    }
    EXPECT_EQ(splice(outlasting, 3), (std::vector{3, 77})) << mode;
    if (mode != "das") {
      EXPECT_CONTAINS(error_of<InputError>([&] { splicing_in(context, theirs.get(), "das"); }), "one memory mode");
    }
  }
  EXPECT_EQ(clReleaseContext(context), CL_SUCCESS);
}

TEST(Interop, AForeignHandleIsAnErrorAndIsLeftWhole) {
  const Session session(apiOpen(nullptr, nullptr, nullptr), apiClose);
  cl_command_queue queue = session->cmd_queue;
  const OwnBuffer foreign = own_buffer(session->context, {1, 2, 3, 4});
  void* ours = apiCreateBuffer(session->context, 0, 16, nullptr, nullptr);
  std::vector<int> host(4);
  EXPECT_EQ(apiTransferBuffer(queue, foreign.get(), ours, 16, CL_TRUE, 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
  EXPECT_CONTAINS(apiLastError(), "one side is a cl_mem");
  EXPECT_EQ(apiTransferBuffer(queue, host.data(), foreign.get(), 16, CL_TRUE, 0, nullptr, nullptr),
            CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(apiReleaseBuffer(foreign.get()), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(apiGetMemObject(foreign.get(), nullptr), nullptr);
  EXPECT_EQ(apiAddQueue(static_cast<cl_command_queue>(ours)), CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(apiSetKernelArg(static_cast<cl_kernel>(ours), 0, 0, nullptr), CL_INVALID_KERNEL);

  const char* source = "kernel void k(global int* values) {}";
  cl_program program = clCreateProgramWithSource(session->context, 1, &source, nullptr, nullptr);
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS);
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  cl_mem raw = foreign.get();
  EXPECT_EQ(apiSetKernelArg(kernel, 0, sizeof(cl_mem), raw), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(apiSetKernelArg(kernel, 0, sizeof(cl_mem), &raw), CL_SUCCESS);
  clReleaseKernel(kernel);
  clReleaseProgram(program);

  ASSERT_EQ(clEnqueueReadBuffer(queue, raw, CL_TRUE, 0, 16, host.data(), 0, nullptr, nullptr), CL_SUCCESS);
  EXPECT_EQ(host, (std::vector{1, 2, 3, 4}));
}

}  // namespace
}  // namespace sluice::test
