#include <numeric>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Ints = std::vector<int>;
constexpr std::size_t count = 64, bytes = count * sizeof(int);

/// Calls `use` with the device opened in each of its modes.
template <class Use>
void in_every_mode(Use use) {
  for (const std::string& memory : modes()) {
    SCOPED_TRACE(memory);
    sluice_settings* settings = apiOpen(nullptr, memory.c_str(), nullptr);
    ASSERT_NE(settings, nullptr) << apiLastError();
    use(settings->context, settings->cmd_queue);
    apiClose(settings);
  }
}

Ints counting(int first) {
  Ints values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

cl_int transfer(cl_command_queue queue, void* to, const void* from, std::size_t size = bytes) {
  return apiTransferBuffer(queue, to, from, size, CL_TRUE, 0, nullptr, nullptr);
}

Ints contents(cl_command_queue queue, const void* buffer) {
  Ints values(count);
  EXPECT_EQ(transfer(queue, values.data(), buffer), CL_SUCCESS);
  return values;
}

TEST(Api, TransfersBetweenAnyTwoSides) {
  in_every_mode([](cl_context context, cl_command_queue queue) {
    Ints first = counting(5), second = counting(100);
    void* a = apiCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, first.data(), nullptr);
    void* b = apiCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
    first.assign(count, -1);
    EXPECT_EQ(transfer(queue, b, a), CL_SUCCESS);
    EXPECT_EQ(transfer(queue, a, second.data()), CL_SUCCESS);
    EXPECT_EQ(transfer(queue, first.data(), second.data()), CL_SUCCESS);
    EXPECT_EQ(contents(queue, b), counting(5));
    EXPECT_EQ(contents(queue, a), counting(100));
    EXPECT_EQ(first, counting(100));
  });
}

TEST(Api, TakesABufferOrItsAddressAsAnArgument) {
  in_every_mode([](cl_context context, cl_command_queue queue) {
    const char* source =
        "kernel void add(global const int* in, global int* out, long n, local int* unused) { out[get_global_id(0)] = "
        "in[get_global_id(0)] + n; }";
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    ASSERT_EQ(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, "add", nullptr);
    void* in = apiCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, counting(0).data(), nullptr);
    void* out = apiCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, nullptr);
    const cl_long seven = 7;
    EXPECT_EQ(apiSetKernelArg(kernel, 0, sizeof in, in), CL_SUCCESS);
    EXPECT_EQ(apiSetKernelArg(kernel, 1, sizeof out, &out), CL_SUCCESS);
    EXPECT_EQ(apiSetKernelArg(kernel, 2, sizeof seven, &seven), CL_SUCCESS);
    EXPECT_EQ(apiSetKernelArg(kernel, 3, 16, nullptr), CL_SUCCESS);
    EXPECT_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, &count, 0, nullptr, nullptr), CL_SUCCESS);
    EXPECT_EQ(apiReleaseBuffer(in), CL_SUCCESS);
    EXPECT_EQ(contents(queue, out), counting(7));
    EXPECT_EQ(apiSetKernelArg(kernel, 0, sizeof in, &in), CL_INVALID_MEM_OBJECT);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
  });
}

TEST(Api, AMisuseGetsTheSameErrorInEveryMode) {
  in_every_mode([](cl_context context, cl_command_queue queue) {
    Ints values(2 * count);
    const auto creating = [&](cl_mem_flags flags, std::size_t size, void* host) {
      cl_int code = CL_SUCCESS;
      EXPECT_EQ(apiCreateBuffer(context, flags, size, host, &code), nullptr);
      return code;
    };
    EXPECT_EQ(creating(CL_MEM_USE_HOST_PTR, bytes, values.data()), CL_INVALID_VALUE);
    EXPECT_EQ(creating(CL_MEM_COPY_HOST_PTR, bytes, nullptr), CL_INVALID_HOST_PTR);
    EXPECT_EQ(creating(0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(creating(0, device().max_buffer_bytes + 1, nullptr), CL_INVALID_BUFFER_SIZE);

    void* buffer = apiCreateBuffer(context, 0, bytes, nullptr, nullptr);
    EXPECT_EQ(transfer(queue, buffer, values.data(), bytes + 1), CL_INVALID_VALUE);
    EXPECT_STREQ(apiLastError(), "257 bytes pass the end of a buffer of 256");
    EXPECT_EQ(transfer(queue, values.data(), buffer, bytes + 1), CL_INVALID_VALUE);
    EXPECT_EQ(transfer(queue, buffer, buffer), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(transfer(queue, static_cast<char*>(buffer) + 4, values.data(), 4), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(apiUnmapBuffer(queue, buffer, 0, nullptr, nullptr), CL_INVALID_OPERATION);
    EXPECT_EQ(apiReleaseBuffer(buffer), CL_SUCCESS);
    EXPECT_EQ(apiReleaseBuffer(buffer), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(transfer(queue, values.data(), buffer), CL_INVALID_MEM_OBJECT);
  });
}

TEST(Api, AReleasedHandleNeverStandsForALaterBuffer) {
  in_every_mode([](cl_context context, cl_command_queue queue) {
    void* released = apiCreateBuffer(context, 0, bytes, nullptr, nullptr);
    ASSERT_EQ(apiReleaseBuffer(released), CL_SUCCESS);
    Ints values = counting(5);
    void* later = apiCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), nullptr);
    EXPECT_EQ(transfer(queue, released, counting(0).data()), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(apiReleaseBuffer(released), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(contents(queue, later), values);
  });
}

TEST(Api, OpenSaysWhyItFailed) {
  cl_int code = CL_SUCCESS;
  EXPECT_EQ(apiOpen(nullptr, "shared", &code), nullptr);
  EXPECT_EQ(code, CL_INVALID_VALUE);
  EXPECT_CONTAINS(apiLastError(), "auto, das, svm, sm");
}

}  // namespace
}  // namespace sluice::test
