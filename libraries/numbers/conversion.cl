// Converts to the format F_, whose working word is W_. The other two names are the source's format and its word.
#ifndef F_CONVERTS_FROM
#define F_CONVERTS_FROM

static inline F_result F_convert_FROM_rounded(FROM_t operand, int mode) {
  const FROM_t a = FROM_read_operand(operand, mode);
  const int length = FROM_WORD_bit_length(FROM_significand(a));
  const int excess = length < W_BITS ? 0 : length - W_BITS + 1;
  const W_t significand = W_from_u128(FROM_WORD_to_u128(FROM_WORD_shr_summed(FROM_significand(a), excess)));
  const bool is_lacking = (FROM_is_nan(a) & !F_HAS_NAN) | (FROM_is_inf(a) & !F_HAS_INFINITY);
  return F_unless_special(F_pack(F_make_parts(FROM_sign(a), significand, FROM_scale(a) + excess), mode), FROM_is_nan(a),
                          FROM_is_inf(a), FROM_sign(a), (is_lacking | FROM_is_signaling(a)) ? FLAG_INVALID : 0);
}

static inline void F_aim_convert_FROM(FROM_t* a, uint tail, ulong random) {
  const int dropped = F_last_place(FROM_lead(FROM_unpack(*a))) - FROM_scale(*a);
  if (dropped > 0) *a = FROM_with_mantissa(*a, FROM_WORD_with_tail(FROM_significand(*a), dropped, tail));
}

#endif
