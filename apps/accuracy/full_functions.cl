// Makes a formula mean in `double` what it approximates in `float`. OpenCL has these functions for `float` alone, so
// the reference would call the very routine that is under test. A driver may have them as macros.

#undef native_cos
#define native_cos cos
#undef native_exp
#define native_exp exp
#undef native_exp2
#define native_exp2 exp2
#undef native_exp10
#define native_exp10 exp10
#undef native_log
#define native_log log
#undef native_log2
#define native_log2 log2
#undef native_log10
#define native_log10 log10
#undef native_powr
#define native_powr powr
#undef native_rsqrt
#define native_rsqrt rsqrt
#undef native_sin
#define native_sin sin
#undef native_sqrt
#define native_sqrt sqrt
#undef native_tan
#define native_tan tan
#undef native_divide
#define native_divide(a, b) ((double)(a) / (b))
#undef native_recip
#define native_recip(a) (1.0 / (a))

#undef half_cos
#define half_cos cos
#undef half_exp
#define half_exp exp
#undef half_exp2
#define half_exp2 exp2
#undef half_exp10
#define half_exp10 exp10
#undef half_log
#define half_log log
#undef half_log2
#define half_log2 log2
#undef half_log10
#define half_log10 log10
#undef half_powr
#define half_powr powr
#undef half_rsqrt
#define half_rsqrt rsqrt
#undef half_sin
#define half_sin sin
#undef half_sqrt
#define half_sqrt sqrt
#undef half_tan
#define half_tan tan
#undef half_divide
#define half_divide(a, b) ((double)(a) / (b))
#undef half_recip
#define half_recip(a) (1.0 / (a))

#undef fast_distance
#define fast_distance distance
#undef fast_length
#define fast_length length
#undef fast_normalize
#define fast_normalize normalize

#undef convert_float
#define convert_float convert_double
