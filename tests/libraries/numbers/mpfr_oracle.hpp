// Floats of any format by way of MPFR. Only the format's descriptor is shared with the code under test.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

// After <cstdint>, which makes it declare its intmax_t functions.
#include <mpfr.h>

#include "libraries/numbers/encoding.hpp"

namespace sluice::oracle {

using numbers::Bits;
using numbers::Format;
using numbers::Specials;

/// An MPFR number that owns its memory.
class Number {
 public:
  explicit Number(mpfr_prec_t precision = 256) { mpfr_init2(value_, precision); }
  Number(const Format& format, Bits bits);
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;
  ~Number() { mpfr_clear(value_); }

  operator mpfr_ptr() { return value_; }
  mpfr_ptr operator->() { return value_; }

 private:
  mpfr_t value_;
};

/// Rounds `x` to the format. `x` was rounded toward zero at a far higher precision, with the ternary value `inexact`.
Bits encode(const Format& format, Number& x, int inexact, mpfr_rnd_t rounding = MPFR_RNDN);

Format format_named(const std::string& name);

/// Draws encodings that crowd around zero, one, the ends of the range, and each other.
class CornerHeavy {
 public:
  CornerHeavy(const Format& format, std::uint64_t seed) : format_(format), random_(seed) {}
  Bits next();
  /// A value whose exponent is within a significand's length of that of `x`, or a close neighbour of `x`.
  Bits near(Bits x);
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

 private:
  Bits mantissa();
  Bits assemble(long field, Bits mantissa);

  Format format_;
  std::mt19937_64 random_;
};

}  // namespace sluice::oracle
