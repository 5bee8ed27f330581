/* Shows, in plain OpenCL, the drivers' own faults that docs/drivers.md records. Tries each on the first device. */
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_TRIED = 2 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

/* Runs one work-item of `kernel void k(global int* x)`, and returns what it left in *x. */
static int apply(const char* source, int x) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, "", NULL, NULL) != CL_SUCCESS) _exit(NOT_TRIED);
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  if (!kernel) _exit(1);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof x, &x, NULL);
  const size_t one = 1;
  clSetKernelArg(kernel, 0, sizeof(void*), &buffer);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof x, &x, 0, NULL, NULL);
  return x;
}

static int structs_are_passed_by_value(void) {
  return 5 == apply(
                  "typedef struct { long low, high; } pair;"
                  "long spoil(pair p) { p.low = 0; return p.high; }"
                  "kernel void k(global int* x) { pair p = {*x, 0}; long high = spoil(p); *x = p.low + high; }",
                  5);
}

static int long_loops_run_to_their_end(void) {
  return 100000 == apply("kernel void k(volatile global int* x) { int n = 0; while (n < *x) n++; *x = n; }", 100000);
}

static int a_vector_is_clamped_by_scalars(void) {
  return 7 == apply("kernel void k(global int* x) { *x = clamp((int4)*x, 7, 9).w; }", 5);
}

static int optimised_kernels_run(void) {
  return 5 == apply("kernel void k(global int* x) { *x = *x < 0 ? -*x : *x; }", -5);
}

static cl_device_svm_capabilities svm_capabilities(void) {
  cl_device_svm_capabilities svm = 0;
  clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL);
  return svm;
}

static int heap_memory_can_be_filled(void) {
  if (!(svm_capabilities() & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM)) _exit(NOT_TRIED);
  int* heap = calloc(1, sizeof *heap);
  const int seven = 7;
  clEnqueueSVMMemFill(queue, heap, &seven, sizeof seven, sizeof seven, 0, NULL, NULL);
  clFinish(queue);
  const int filled = *heap;
  free(heap);
  return filled == seven;
}

static int a_map_with_no_event_can_be_ended_with_one(void) {
  if (!(svm_capabilities() & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)) _exit(NOT_TRIED);
  void* shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
  cl_event unmapped = NULL;
  return clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, 64, 0, NULL, NULL) == CL_SUCCESS &&
         clEnqueueSVMUnmap(queue, shared, 0, NULL, &unmapped) == CL_SUCCESS &&
         clWaitForEvents(1, &unmapped) == CL_SUCCESS;
}

static int a_command_after_a_failed_event_fails(void) {
  cl_event failed = clCreateUserEvent(context, NULL), after = NULL;
  clSetUserEventStatus(failed, -1);
  alarm(2);
  return clEnqueueMarkerWithWaitList(queue, 1, &failed, &after) != CL_SUCCESS ||
         clWaitForEvents(1, &after) != CL_SUCCESS;
}

static int a_kernel_keeps_its_program(void) {
  const char* source = "kernel void k(global int* x) { *x = 0; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  clReleaseProgram(program);
  clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(void*), &program, NULL);
  cl_uint devices = 0;
  return clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof devices, &devices, NULL) == CL_SUCCESS;
}

static int errors_follow_line_directives(void) {
  const char* source = "#line 70 \"mine.cl\"\nmistake";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  char log[4096] = "";
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  return strstr(log, "mine.cl:70") != NULL;
}

/* Writes to a buffer and reads it back many times, on a queue of its own. Returns null if a value changed. */
static void* write_and_read(void* token) {
  cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
  for (int i = 0, back = -1; i < 20000; i++) {
    cl_mem buffer = clCreateBuffer(context, 0, sizeof i, NULL, NULL);
    clEnqueueWriteBuffer(own, buffer, CL_FALSE, 0, sizeof i, &i, 0, NULL, NULL);
    clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, sizeof back, &back, 0, NULL, NULL);
    clReleaseMemObject(buffer);
    if (back != i) return NULL;
  }
  return token;
}

static int two_threads_may_call_at_once(void) {
  pthread_t other;
  void* its = NULL;
  alarm(60);
  pthread_create(&other, NULL, write_and_read, context);
  void* mine = write_and_read(context);
  pthread_join(other, &its);
  return mine && its;
}

static void attempt(const char* name, int (*holds)(void)) {
  fflush(stdout);
  if (fork() == 0) {
    cl_platform_id platform = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) _exit(NOT_TRIED);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    _exit(!holds());
  }
  int status = 0;
  wait(&status);
  const char* verdicts[] = {"yes", "NO", "could not be tried"};
  printf("%s: %s\n", name,
         WIFEXITED(status) && WEXITSTATUS(status) < 3 ? verdicts[WEXITSTATUS(status)] : "NO, it hangs or crashes");
}

#define ATTEMPT(function) attempt(#function, function)

int main(void) {
  ATTEMPT(structs_are_passed_by_value);
  ATTEMPT(long_loops_run_to_their_end);
  ATTEMPT(a_vector_is_clamped_by_scalars);
  ATTEMPT(optimised_kernels_run);
  ATTEMPT(heap_memory_can_be_filled);
  ATTEMPT(a_map_with_no_event_can_be_ended_with_one);
  ATTEMPT(a_command_after_a_failed_event_fails);
  ATTEMPT(a_kernel_keeps_its_program);
  ATTEMPT(errors_follow_line_directives);
  ATTEMPT(two_threads_may_call_at_once);
}
