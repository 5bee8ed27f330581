/* Plants each fault that SLUICE_LAYER=strict lists, in a process of its own, and expects its report. Then runs the
   same code with the fault mended, and expects silence. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arm.h"

enum { page = 65536, bytes = 2 * page };

static int faulty;
static volatile int* values;
#define MEMORY ((void*)values)

static void host_read_without_a_map(void) {
  if (!faulty) map(MEMORY, bytes, CL_MAP_READ);
  EXPECT(values[3] == 7);
  if (!faulty) unmap(MEMORY);
}

static void host_write_after_the_unmap(void) {
  map(MEMORY, bytes, CL_MAP_WRITE);
  if (!faulty) values[0] = 1;
  unmap(MEMORY);
  if (faulty) values[0] = 1;
}

static void host_read_beside_the_map(void) {
  map(MEMORY, faulty ? page : bytes, CL_MAP_READ);
  EXPECT(values[page / sizeof(int)] == 7);
  unmap(MEMORY);
}

static void host_read_before_the_map_ends(void) {
  cl_event gate = clCreateUserEvent(context, NULL);
  OK(arm.EnqueueSVMMap(queue, CL_FALSE, CL_MAP_READ, MEMORY, bytes, 1, &gate, NULL));
  if (faulty) EXPECT(values[0] == 7);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  EXPECT(values[0] == 7);
  unmap(MEMORY);
  OK(clReleaseEvent(gate));
}

static void host_write_through_a_read_map(void) {
  map(MEMORY, bytes, faulty ? CL_MAP_READ : CL_MAP_WRITE);
  values[0] = 1;
  unmap(MEMORY);
}

static void host_read_after_the_last_of_two_unmaps(void) {
  map(MEMORY, bytes, CL_MAP_READ);
  map(MEMORY, bytes, CL_MAP_READ);
  unmap(MEMORY);
  EXPECT(values[0] == 7);
  unmap(MEMORY);
  if (faulty) EXPECT(values[0] == 7);
}

/* Mended, this is the round trip from device to host and back. */
static void launch_while_mapped(void) {
  cl_kernel increment = build_kernel(increment_source, NULL);
  OK(arm.SetKernelArgSVMPointer(increment, 0, MEMORY));
  launch(increment, 16);
  map(MEMORY, bytes, CL_MAP_READ | CL_MAP_WRITE);
  values[1] *= 10;
  if (!faulty) unmap(MEMORY);
  launch(increment, 16);
  map(MEMORY, bytes, CL_MAP_READ);
  EXPECT(values[0] == 9 && values[1] == 81 && values[16] == 7);
  unmap(MEMORY);
  OK(clReleaseKernel(increment));
}

static void free_behind_a_launch(int enqueued) {
  cl_kernel increment = build_kernel(increment_source, NULL);
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  cl_event gate = clCreateUserEvent(context, NULL);
  void* doomed = allocate(bytes);
  OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
  OK(arm.SetKernelArgSVMPointer(increment, 0, doomed));
  launch(increment, 16);
  if (!faulty) {
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
  }
  if (enqueued) {
    OK(arm.EnqueueSVMFree(other, 1, &doomed, NULL, NULL, 0, NULL, NULL));
  } else {
    arm.SVMFree(context, doomed);
  }
  OK(clFinish(other));
  OK(clReleaseEvent(gate));
  OK(clReleaseCommandQueue(other));
  OK(clReleaseKernel(increment));
}
static void free_under_a_launch(void) { free_behind_a_launch(0); }
static void free_on_another_queue(void) { free_behind_a_launch(1); }

static void free_twice(void) {
  void* memory = allocate(bytes);
  arm.SVMFree(context, memory);
  if (faulty) arm.SVMFree(context, memory);
}

static void map_without_an_unmap(void) {
  map(MEMORY, bytes, CL_MAP_READ);
  if (!faulty) unmap(MEMORY);
}

static void unmap_without_a_map(void) {
  if (!faulty) map(MEMORY, bytes, CL_MAP_READ);
  unmap(MEMORY);
}

static void leak(void) {
  void* memory = allocate(100);
  if (!faulty) arm.SVMFree(context, memory);
}

#define PLANT(function, report) \
  { #function, function, report }
static const struct plant {
  const char* name;
  void (*run)(void);
  const char* report;
} plants[] = {
    PLANT(host_read_without_a_map, "outside a map, at byte 12 (SVM allocation 1, of 131072 bytes)"),
    PLANT(host_write_after_the_unmap, "outside a map, at byte 0"),
    PLANT(host_read_beside_the_map, "outside a map, at byte 65536"),
    PLANT(host_read_before_the_map_ends, "the map has not finished"),
    PLANT(host_write_through_a_read_map, "mapped only for reading"),
    PLANT(host_read_after_the_last_of_two_unmaps, "outside a map"),
    PLANT(launch_while_mapped, "launch on memory that is mapped for writing, of kernel k"),
    PLANT(free_under_a_launch, "free under queued work: a launch"),
    PLANT(free_on_another_queue, "free under queued work: a launch"),
    PLANT(free_twice, "not a live SVM allocation"),
    PLANT(map_without_an_unmap, "unbalanced map: free of memory that is still mapped"),
    PLANT(unmap_without_a_map, "unbalanced map: unmap of memory that is not mapped"),
    PLANT(leak, "leak: memory was never freed (SVM allocation 2, of 100 bytes)"),
};

static void run_plant(const struct plant* plant) {
  const int seven = 7;
  open_device();
  values = allocate(bytes);
  OK(arm.EnqueueSVMMemFill(queue, MEMORY, &seven, sizeof seven, bytes, 0, NULL, NULL));
  plant->run();
  finish_and_free(MEMORY);
  close_device();
}

static int behaves(const struct plant* plant) {
  FILE* log = tmpfile();
  if (log == NULL) return 0;
  const pid_t child = fork();
  if (child == 0) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(fileno(log), STDERR_FILENO);
    run_plant(plant);
    exit(0);
  }
  int status = 0;
  char said[4096] = "";
  EXPECT(waitpid(child, &status, 0) == child);
  if (fseek(log, 0, SEEK_SET) == 0) said[fread(said, 1, sizeof said - 1, log)] = '\0';
  fclose(log);
  const int right = faulty ? WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT && strstr(said, plant->report)
                           : status == 0 && !strstr(said, "strict");
  if (!right) fprintf(stderr, "%s, %s: status %#x: %s\n", plant->name, faulty ? "planted" : "mended", status, said);
  return right;
}

int main(void) {
  int wrong = 0;
  for (size_t i = 0; i < sizeof plants / sizeof *plants; i++) {
    for (faulty = 0; faulty <= 1; faulty++) wrong += !behaves(&plants[i]);
  }
  return wrong != 0;
}
