// The reference, in `double`. FORMULA is an expression of x, or with TAKES_Y of x and y.
#ifndef cl_khr_fp64
#error "the reference needs a device with double"
#endif

// A device that flushes subnormal floats would cast one to zero, and the reference would share the routine's fault.
double widened(float x) {
  const uint size = as_uint(x) & 0x7FFFFFFF;
  const double tiny = (double)size * 0x1p-149;
  return size >= 0x00800000 ? (double)x : (as_int(x) < 0 ? -tiny : tiny);
}

#include "full_functions.cl"

// Nor may a cast in the formula narrow it.
#define float double
#define float2 double2
#define float3 double3
#define float4 double4
#ifdef TAKES_Y
double formula(double x, double y) { return FORMULA; }
#else
double formula(double x) { return FORMULA; }
#endif
#undef float

#ifdef TAKES_Y
kernel void in_double(global const float* xs, global const float* ys, global double* reference) {
  reference[get_global_id(0)] = formula(widened(xs[get_global_id(0)]), widened(ys[get_global_id(0)]));
}
#else
kernel void in_double(global const float* xs, global double* reference) {
  reference[get_global_id(0)] = formula(widened(xs[get_global_id(0)]));
}
#endif
