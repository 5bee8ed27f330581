// Measures each value's distance from its reference, and gives it a verdict.
//
// VALUE(name), REFERENCE(name), X(name), Y(name) and Z(name) are the number library's for those ports' formats.
// F_ stands for a format that holds the value and the reference exactly.

#define LOAD(FORMAT, element) ((FORMAT(t))(element) & (FORMAT(t))u64_mask(FORMAT(BITS)))
#define IS_SUBNORMAL(FORMAT, x) ((FORMAT(exponent)(x) == 0) & (FORMAT(mantissa)(x) != 0))

static inline F_t widened_reference(REFERENCE(t) reference) {
#if REFERENCE(BITS) == F_BITS && REFERENCE(BIAS) == F_BIAS
  return reference;
#else
  return F_round(REFERENCE(exact)(reference), ROUND_NEAREST);
#endif
}

static inline uint class_of(F_t reference) {
  const F_t size = F_magnitude(reference);
  uint kind = B_lt(size, VALUE_MIN_NORMAL) ? CLASS_SUBNORMAL : CLASS_NORMAL;
  kind = B_is_zero(size) ? CLASS_ZERO : kind;
  kind = B_le(VALUE_OVERFLOWS_FROM, size) ? CLASS_OVERFLOW : kind;
  kind = F_is_inf(reference) ? CLASS_INFINITE : kind;
  return F_is_nan(reference) ? CLASS_NAN : kind;
}

static inline F_t half_of(F_t finite) {
  exact_t number = F_exact(finite);
  number.exponent -= 1;
  return F_round(number, ROUND_NEAREST);
}

// In units of the spacing of the value's floats at the reference. Both are finite, and the reference does not overflow.
static inline ulong ulps_between(VALUE(t) value, F_t reference) {
  const int binade = max(F_exponent(reference) - F_BIAS, 1 - VALUE(BIAS));
  const int doublings = VALUE(MANTISSA_BITS) - binade;
#if VALUE(NATIVE) && F_NATIVE
  return as_ulong(fabs((double)as_float(value) - as_double(reference)) * as_double((ulong)(F_BIAS + doublings) << 52));
#else
  const F_t wide = F_round(VALUE(exact)(value), ROUND_NEAREST), whole = F_sub(wide, reference);
  const bool overflows = F_is_finite(wide) & F_is_finite(reference) & !F_is_finite(whole);
  const F_t distance = F_abs(overflows ? F_sub(half_of(wide), half_of(reference)) : whole);
  exact_t ulps = F_exact(distance);
  ulps.exponent += F_is_finite(distance) ? doublings + overflows : 0;
  return min(f64_round(ulps, ROUND_UP), LARGEST_ERROR);
#endif
}

static inline uint verdict_on_number(VALUE(t) value, uint kind, bool is_negative, bool too_far) {
  const bool is_zero = VALUE(is_zero)(value);
  const bool has_other_sign = VALUE(HAS_NEGATIVE_ZERO) & (VALUE(sign)(value) != is_negative);
  const uint when_far = (is_zero & (kind == CLASS_SUBNORMAL)) ? ULP_FLUSHED : ULP_INACCURATE;
  return too_far ? when_far : ((is_zero & has_other_sign) ? ULP_ZERO_SIGN : ULP_OK);
}

// For a value or a reference that is no number of the value's format.
static inline uint verdict_on_special(VALUE(t) value, uint kind, bool is_negative) {
  const bool is_beyond = (kind == CLASS_OVERFLOW) | (kind == CLASS_INFINITE);
  const bool overflow_gives_nan = VALUE(HAS_NAN) & !VALUE(HAS_INFINITY);
  const uint when_nan = ((kind == CLASS_NAN) | (is_beyond & overflow_gives_nan)) ? ULP_OK : ULP_FALSE_NAN;
  const uint when_beyond = value == VALUE(overflow)(is_negative) ? ULP_OK : ULP_MISSED_INFINITY;
  const uint otherwise = kind == CLASS_NAN ? ULP_MISSED_NAN : (is_beyond ? when_beyond : ULP_FALSE_INFINITY);
  return VALUE(is_nan)(value) ? when_nan : otherwise;
}

static inline uint bin_of(ulong error) {
  const int log2_rounded_up = (int)((error - 1) >> 52) - 1022;
  return error == 0 ? 0 : clamp(log2_rounded_up + 2, 1, ULP_BINS - 1);
}

// As InputSpan::column_of.
static inline uint column_of(X(t) x, ulong first_key, ulong last_key, uint shift) {
  const ulong key = x ^ (X(sign)(x) ? u64_mask(X(BITS)) : X(sign_bit)());
  return ((key < first_key) | (key > last_key)) ? PLOT_OUTSIDE : (key >> shift) - (first_key >> shift);
}

// `allowed` has a bit for each verdict that is not wrong.
kernel void judge(global const X(stored) * xs, global const Y(stored) * ys, global const Z(stored) * zs,
                  global const VALUE(stored) * values, global const REFERENCE(stored) * references, ulong max_error,
                  uint allowed, ulong first_key, ulong last_key, uint shift, global ulong* errors,
                  global uchar* verdicts, global uint* tags) {
  const size_t i = get_global_id(0);
  const X(t) x = LOAD(X, xs[i]);
  const VALUE(t) value = LOAD(VALUE, values[i]);
  const F_t reference = widened_reference(references[i]);

  const uint kind = class_of(reference);
  const bool has_distance = VALUE(is_finite)(value) & (kind <= CLASS_ZERO);
  const ulong distance = ulps_between(value, reference);
  uint verdict = has_distance ? verdict_on_number(value, kind, F_sign(reference), distance > max_error)
                              : verdict_on_special(value, kind, F_sign(reference));
  const ulong error = has_distance ? distance : (verdict == ULP_OK ? 0 : NO_DISTANCE);

  const bool has_subnormal_input = IS_SUBNORMAL(X, x) | IS_SUBNORMAL(Y, ys[i]) | IS_SUBNORMAL(Z, zs[i]);
  const bool is_excused = has_subnormal_input & (allowed >> ULP_SUBNORMAL_INPUT & 1);
  verdict = (is_excused & !(allowed >> verdict & 1)) ? ULP_SUBNORMAL_INPUT : verdict;
  const uint is_wrong = !(allowed >> verdict & 1);
  const uint bin = (has_distance & (is_wrong | (verdict == ULP_OK))) ? bin_of(error) : ULP_NO_BIN;

  errors[i] = error;
  verdicts[i] = verdict;
  tags[i] = ULP_TAG(bin, column_of(x, first_key, last_key, shift), is_wrong, kind, verdict);
}
