// A routine to put under test. It cancels near zero, and divides infinity by infinity for large inputs.
kernel void tanh_by_exp(global const float* x, global float* value) {
  const size_t i = get_global_id(0);
  const float grown = exp(2 * x[i]);
  value[i] = (grown - 1) / (grown + 1);
}
