// The device's own arithmetic in `float`. FORMULA is an expression of x, or with TAKES_Y of x and y.
#ifdef TAKES_Y
kernel void formula(global const float* xs, global const float* ys, global float* value) {
  const float x = xs[get_global_id(0)], y = ys[get_global_id(0)];
  value[get_global_id(0)] = FORMULA;
}
#else
kernel void formula(global const float* xs, global float* value) {
  const float x = xs[get_global_id(0)];
  value[get_global_id(0)] = FORMULA;
}
#endif
