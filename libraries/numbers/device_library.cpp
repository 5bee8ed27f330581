#include "libraries/numbers/device_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <map>

#include "aim_cl.hpp"
#include "any_word_cl.hpp"
#include "arithmetic_cl.hpp"
#include "conversion_cl.hpp"
#include "double_word_cl.hpp"
#include "encoding_cl.hpp"
#include "exact_cl.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "machine_word_cl.hpp"
#include "prelude_cl.hpp"
#include "rounded_cl.hpp"

namespace sluice::numbers {

namespace {

/// Where an identifier begins with one of these letters and an underscore, puts the name in place of the letter.
std::string rename(std::string_view source, const std::map<char, std::string>& names) {
  std::string result;
  char previous = ' ';
  for (std::size_t i = 0; i < source.size(); previous = source[i++]) {
    const bool begins = previous != '_' && std::isalnum(static_cast<unsigned char>(previous)) == 0;
    if (begins && source.substr(i + 1).starts_with('_') && names.contains(source[i])) {
      result += names.at(source[i]);
    } else {
      result += source[i];
    }
  }
  return result;
}

std::string word_of(int bits) { return fmt::format("u{}", std::bit_ceil(static_cast<unsigned>(std::max(bits, 32)))); }

std::string word_functions() {
  std::string source;
  for (const int bits : {32, 64, 128, 256}) {
    const std::map<char, std::string> names{{'W', word_of(bits)}, {'H', word_of(bits / 2)}};
    source += rename(bits <= 64 ? machine_word_cl.text : double_word_cl.text, names) + rename(any_word_cl.text, names);
  }
  return source;
}

std::string declarations(const Format& format, const DeviceInfo& device) {
  const std::string_view stored = format.bits <= 64 ? opencl_bits_name(format) : "u128";
  const char* ordinal = format.bits <= 32 ? "int" : (format.bits <= 64 ? "long" : "u128");
  std::string source =
      fmt::format("typedef B_t F_t;\ntypedef {} F_stored;\ntypedef {} F_ordinal_t;\n", stored, ordinal);
  const auto define = [&](std::string_view name, const auto& value) {
    source += fmt::format("#define F_{} {}\n", name, value);
  };
  const auto flag = [&](std::string_view name, bool value) { define(name, static_cast<int>(value)); };
  define("BITS", format.bits);
  define("EXPONENT_BITS", format.exponent_bits);
  define("MANTISSA_BITS", format.mantissa_bits());
  define("BIAS", format.bias());
  define("LEAST_EXPONENT", fmt::format("({})", least_exponent(format)));
  define("QUIET_NAN", device_literal(format, quiet_nan(format)));
  define("MAX_FINITE", device_literal(format, max_finite(format)));
  flag("HAS_INFINITY", has_infinity(format));
  flag("HAS_NAN", has_nan(format));
  flag("HAS_NEGATIVE_ZERO", has_negative_zero(format));
  flag("IS_SCALE", is_scale(format));

  const bool is_float = format == f32_type && device.ieee_float;
  const bool is_double = format == f64_type && device.ieee_double;
  flag("NATIVE", is_float || is_double);
  flag("NATIVE_FMA", (is_float && device.ieee_float_fma) || is_double);
  flag("NATIVE_DIVIDE_SQRT", (is_float && device.ieee_float_divide) || is_double);
  if (is_float || is_double) {
    define("native", opencl_storage_name(format));
    define("AS_NATIVE", is_float ? "as_float" : "as_double");
    define("AS_BITS", is_float ? "as_uint" : "as_ulong");
  }
  return source;
}

/// Room for a product of two significands, and for a sum with one.
int working_bits(const Format& format) { return 2 * (format.mantissa_bits() + 1) + 4; }

std::vector<Format> distinct_floats(const std::vector<Format>& formats) {
  std::vector<Format> floats;
  for (const Format& format : formats) {
    if (format.is_float() && std::ranges::find(floats, format) == floats.end()) floats.push_back(format);
  }
  return floats;
}

std::string replace_all(std::string text, std::string_view word, std::string_view replacement) {
  for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + replacement.size())) {
    text.replace(at, word.size(), replacement);
  }
  return text;
}

}  // namespace

std::string device_library(const std::vector<Format>& formats, const DeviceInfo& device) {
  std::string library = fmt::format("#define NATIVE_F64 {:d}\n{}{}{}", device.ieee_double, prelude_cl.text,
                                    word_functions(), exact_cl.text);
  for (const Format& format : distinct_floats(formats)) {
    const std::string source =
        fmt::format("{}{}{}{}", declarations(format, device), encoding_cl.text, rounded_cl.text, arithmetic_cl.text);
    library += instantiate(source, format, working_bits(format));
  }
  return library;
}

std::string rounded_library(const std::vector<Format>& formats) {
  std::string library;
  for (const Format& format : distinct_floats(formats)) {
    library += instantiate(aim_cl.text, format, working_bits(format));
  }
  return library;
}

std::string conversion_library(const Format& to, const Format& from) {
  const std::string source = instantiate(conversion_cl.text, to, working_bits(to));
  return replace_all(replace_all(source, "FROM_WORD", word_name(from)), "FROM", from.name());
}

std::string instantiate(std::string_view source, const Format& format, int word_bits) {
  return rename(source,
                {{'F', format.name()}, {'B', word_name(format)}, {'W', word_bits > 0 ? word_of(word_bits) : "W"}});
}

std::string word_name(const Format& format) { return word_of(format.bits); }

std::string device_literal(const Format& format, Bits value) {
  if (format.bits <= 64) return fmt::format("0x{}{}", to_hex(value, format.bits), format.bits <= 32 ? "u" : "ul");
  return fmt::format("u128_make(0x{}ul, 0x{}ul)", to_hex(value >> 64, 64), to_hex(value, 64));
}

}  // namespace sluice::numbers
