// The result and the flags of one operation a row. F_ is the result's format, OPERAND the type of an operand's element,
// and OPERATE a function of the number library that takes OPERAND_COUNT operands.
kernel void float_unit(global const OPERAND* restrict a,
#if OPERAND_COUNT > 1
                       global const OPERAND* restrict b,
#endif
#if OPERAND_COUNT > 2
                       global const OPERAND* restrict c,
#endif
                       global F_stored* restrict result, global uchar* restrict flags, int mode) {
  const size_t i = get_global_id(0);
#if OPERAND_COUNT == 1
  const F_result outcome = OPERATE(a[i], mode);
#elif OPERAND_COUNT == 2
  const F_result outcome = OPERATE(a[i], b[i], mode);
#else
  const F_result outcome = OPERATE(a[i], b[i], c[i], mode);
#endif
  result[i] = outcome.bits;
  flags[i] = outcome.flags;
}
