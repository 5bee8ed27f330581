/* Uses every C call of release 1, and prints what it computes. */
#include <sluice/api.h>
#include <sluice/export.h>
#include <sluice/opencl.h>
#include <stdio.h>
#include <stdlib.h>

static void require(cl_int error) {
  if (error == CL_SUCCESS) return;
  fprintf(stderr, "error %d: %s\n", error, apiLastError());
  exit(1);
}

SLUICE_API int main(void) {
  cl_int error = CL_SUCCESS;
  sluice_settings* settings = apiOpen(NULL, NULL, &error);
  require(error);
  cl_command_queue queue = clCreateCommandQueue(settings->context, settings->device_id, 0, &error);
  require(error);
  require(apiAddQueue(queue));

  const char* source = "kernel void k(global const int* a, global int* b, int k) { b[get_global_id(0)] += k * *a; }";
  cl_program program = clCreateProgramWithSource(settings->context, 1, &source, NULL, &error);
  require(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "k", &error);
  require(error);

  cl_int three = 3, five = 5, seven = 7, sums[4] = {0};
  void* a = apiCreateBuffer(settings->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof three, &three, &error);
  require(error);
  void* b = apiCreateBuffer(settings->context, CL_MEM_READ_WRITE, sizeof sums, NULL, &error);
  require(error);
  require(apiFillBuffer(queue, b, &seven, sizeof seven, sizeof sums, 0, NULL, NULL));

  /* A map with no event and an unmap with one, and below the other way round. */
  cl_event unmapped = NULL, mapped = NULL;
  cl_int* host = apiMapBuffer(queue, b, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, sizeof sums, 0, NULL, NULL, &error);
  require(error);
  host[1] = 100;
  require(apiUnmapBuffer(queue, b, 0, NULL, &unmapped));
  require(clFlush(queue));

  require(apiSetKernelArg(kernel, 0, sizeof a, a));
  require(apiSetKernelArg(kernel, 1, sizeof b, &b));
  require(apiSetKernelArg(kernel, 2, sizeof five, &five));
  const size_t items = 4;
  require(clEnqueueNDRangeKernel(settings->cmd_queue, kernel, 1, NULL, &items, &settings->local1, 1, &unmapped, NULL));
  require(apiTransferBuffer(settings->cmd_queue, sums, b, sizeof sums, CL_TRUE, 0, NULL, NULL));
  host = apiMapBuffer(queue, b, CL_FALSE, CL_MAP_READ, sizeof sums, 0, NULL, &mapped, &error);
  require(error);
  require(clWaitForEvents(1, &mapped));
  printf("%d %d %d\n", sums[0], sums[1], host[3]);
  require(apiUnmapBuffer(queue, b, 0, NULL, NULL));

  require(apiRemoveQueue(queue));
  require(apiReleaseBuffer(a));
  printf("%d\n", apiReleaseBuffer(a) == CL_INVALID_MEM_OBJECT);
  clReleaseEvent(mapped);
  clReleaseEvent(unmapped);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  apiClose(settings);
  return 0;
}
