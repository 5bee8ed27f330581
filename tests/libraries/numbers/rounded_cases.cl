// One `Case` of rounded_cases.hpp. FORMAT is F_, and PARTNER the other format of the conversions.
// Groups of one spare the compiler a loop around all this, which it would take long to vectorise.
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void answer(global const ulong* cases, global ulong* answers) {
  global const u128* in = (global const u128*)cases + 5 * get_global_id(0);
  global u128* out = (global u128*)answers + 5 * get_global_id(0);
  const int step = (int)in[3].lo, mode = (int)in[3].hi;
  const uint tail = (uint)in[4].lo;
  const ulong random = in[4].hi;
  F_t a = B_from_u128(in[0]), b = B_from_u128(in[1]), c = B_from_u128(in[2]);
  PARTNER_t other = PARTNER_WORD_from_u128(in[0]);
  if (AIMS && tail <= TAIL_MOST) {
    if (step == 0) F_aim_add(&a, &b, tail, random);
    if (step == 1) F_aim_sub(&a, &b, tail, random);
    if (step == 2) F_aim_mul(&a, &b, tail, random);
    if (step == 3) F_aim_div(&a, &b, tail, random);
    if (step == 4) F_aim_sqrt(&a, tail, random);
    if (step == 5) F_aim_fma(&a, &b, &c, tail, random);
    if (step == 6) F_aim_convert_PARTNER(&other, tail, random);
    if (step == 7) PARTNER_aim_convert_FORMAT(&a, tail, random);
  }
  out[0] = u128_select(step == 6, PARTNER_WORD_to_u128(other), B_to_u128(a));
  out[1] = B_to_u128(b);
  out[2] = B_to_u128(c);

  if (step == 7) {
    const PARTNER_result converted = PARTNER_convert_FORMAT_rounded(a, mode);
    out[3] = PARTNER_WORD_to_u128(converted.bits);
    out[4] = u128_make(converted.tail, converted.flags);
    return;
  }
  F_result result = F_convert_PARTNER_rounded(other, mode);
  if (step == 0) result = F_add_rounded(a, b, mode);
  if (step == 1) result = F_sub_rounded(a, b, mode);
  if (step == 2) result = F_mul_rounded(a, b, mode);
  if (step == 3) result = F_div_rounded(a, b, mode);
  if (step == 4) result = F_sqrt_rounded(a, mode);
  if (step == 5) result = F_fma_rounded(a, b, c, mode);
  out[3] = B_to_u128(result.bits);
  out[4] = u128_make(result.tail, result.flags);
}
