/* A release 1 plugin in C. Its structs are filled in by position, as a user may. */
#include <sluice/plugin.h>

static cl_int setup(const sluice_settings* settings, void** state) {
  *state = settings->context;
  return CL_SUCCESS;
}

/* Copies the input, and puts the parameter plus the frame's index over its first value. */
static cl_int run(const sluice_settings* settings, void* state, const sluice_frame* frame) {
  const sluice_array *in = &frame->inputs[0], *out = &frame->outputs[0];
  const cl_int mark = (cl_int)frame->parameters[0] + (cl_int)(frame->index + frame->first_index);
  if (state != settings->context || in->width * in->height * sizeof mark != in->bytes) return CL_INVALID_VALUE;
  const cl_int error = apiTransferBuffer(settings->cmd_queue, out->buffer, in->buffer, in->bytes, CL_FALSE, 0, 0, 0);
  return error ? error : apiFillBuffer(settings->cmd_queue, out->buffer, &mark, sizeof mark, sizeof mark, 0, 0, 0);
}

static void teardown(const sluice_settings* settings, void* state) {
  (void)settings;
  (void)state;
}

static const sluice_port inputs[] = {{"in", "i32", 0, 0}, {0}}, outputs[] = {{"out", "i32", 0, 0}, {0}};
static const sluice_parameter parameters[] = {{"mark", 1, "The first value"}, {0}};
static const sluice_component component = {"mark", "Marks a frame", inputs, outputs, parameters, setup, run, teardown};

SLUICE_C_PLUGIN(&component);
