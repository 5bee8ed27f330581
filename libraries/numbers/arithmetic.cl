// Arithmetic in one format, rounded to nearest: the device's own where that is IEEE's, else that of rounded.cl.

static inline exact_t F_exact(F_t x) {
  const int length = B_bit_length(F_significand(x));
  const F_t normalized = B_shl(F_significand(x), F_PRECISION - length);
  const int special = F_is_nan(x) ? EXPONENT_OF_NAN : (F_is_inf(x) ? EXPONENT_OF_INFINITY : EXPONENT_OF_ZERO);
  const bool plain = F_is_finite(x) & !F_is_zero(x);
  return exact_make(F_sign(x), plain ? F_scale(x) + length - 1 : special,
                    u128_select(plain, u128_shl(B_to_u128(normalized), 128 - F_PRECISION), u128_from(0)));
}

static inline F_t F_round(exact_t x, int rounding) {
  const int dropped = W_BITS < 128 ? 128 - W_BITS : 0;
  const W_t significand = W_from_u128(u128_shr_sticky(x.significand, dropped));
  const F_result finite = F_pack(F_make_parts(x.negative, significand, x.exponent - 127 + dropped), rounding);
  return F_unless_special(finite, x.exponent == EXPONENT_OF_NAN, x.exponent == EXPONENT_OF_INFINITY, x.negative, 0)
      .bits;
}

#if F_NATIVE
// Devices differ in which NaN they give.
static inline F_t F_from_native(F_native x) { return x != x ? F_nan() : F_AS_BITS(x); }
static inline F_t F_add(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) + F_AS_NATIVE(b)); }
static inline F_t F_sub(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) - F_AS_NATIVE(b)); }
static inline F_t F_mul(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) * F_AS_NATIVE(b)); }
#else
static inline F_t F_add(F_t a, F_t b) { return F_add_rounded(a, b, ROUND_NEAREST).bits; }
static inline F_t F_sub(F_t a, F_t b) { return F_sub_rounded(a, b, ROUND_NEAREST).bits; }
static inline F_t F_mul(F_t a, F_t b) { return F_mul_rounded(a, b, ROUND_NEAREST).bits; }
#endif

#if F_NATIVE_FMA
static inline F_t F_fma(F_t a, F_t b, F_t c) {
  return F_from_native(fma(F_AS_NATIVE(a), F_AS_NATIVE(b), F_AS_NATIVE(c)));
}
#else
static inline F_t F_fma(F_t a, F_t b, F_t c) { return F_fma_rounded(a, b, c, ROUND_NEAREST).bits; }
#endif

#if F_NATIVE_DIVIDE_SQRT
static inline F_t F_div(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) / F_AS_NATIVE(b)); }
static inline F_t F_sqrt(F_t x) { return F_from_native(sqrt(F_AS_NATIVE(x))); }
#else
static inline F_t F_div(F_t a, F_t b) { return F_div_rounded(a, b, ROUND_NEAREST).bits; }
static inline F_t F_sqrt(F_t x) { return F_sqrt_rounded(x, ROUND_NEAREST).bits; }
#endif
