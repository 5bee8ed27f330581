// Every operation of the number library on one row of operands, in the order of operations.hpp.
kernel void operations(global const ulong* operands, global ulong* results) {
  global const u128* in = (global const u128*)operands + OPERANDS * get_global_id(0);
  global u128* out = (global u128*)results + OPERATIONS * get_global_id(0);
  const F_t a = B_from_u128(in[0]);
  const F_t b = B_from_u128(in[1]);
  const long integer = (long)in[3].lo;
  const int rounding = (int)in[5].lo;
  const exact_t x = F_exact(a);
  const exact_t n = exact_from_long(integer);
  *out++ = B_to_u128(F_add(a, b));
  *out++ = B_to_u128(F_sub(a, b));
  *out++ = B_to_u128(F_mul(a, b));
  *out++ = B_to_u128(F_div(a, b));
  *out++ = B_to_u128(F_sqrt(a));
  *out++ = B_to_u128(F_fma(a, b, B_from_u128(in[2])));
  *out++ = u128_from(F_lt(a, b) + 2 * F_le(a, b) + 4 * F_eq(a, b));
  *out++ = B_to_u128(F_min(a, b));
  *out++ = B_to_u128(F_max(a, b));
  *out++ = u128_from(f16_round(x, rounding));
  *out++ = B_to_u128(F_round(f64_exact(in[4].lo), rounding));
  *out++ = B_to_u128(F_round(n, rounding));
  *out++ = u128_from_long(exact_to_long(x, rounding));
  *out++ = u128_from(exact_lt(x, n) + 2 * exact_le(x, n) + 4 * exact_eq(x, n));
  *out++ = B_to_u128(F_ulps(a, integer));
}
