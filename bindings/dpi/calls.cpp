// What sluice_pkg.sv imports. Its types are C's own, so no simulator's header is needed.
// A call that fails returns null or -1, and sluice_dpi_error() says why.
#include <algorithm>
#include <limits>
#include <sstream>

#include "sample_stream.hpp"

namespace sluice::dpi {
namespace {

thread_local std::string last_error;

template <class T, class Body>
T or_else(T failed, Body body) {
  try {
    return body();
  } catch (const std::exception& error) {
    last_error = error.what();
    return failed;
  }
}

SampleStream& stream_of(void* handle) {
  if (handle == nullptr) throw InputError("the stream is closed");
  return *static_cast<SampleStream*>(handle);
}

Value::List words_of(const char* text) {
  Value::List words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.emplace_back(word);
  return words;
}

/// The package's NO_INDEX.
std::optional<int> index_or_none(int index) {
  return index == std::numeric_limits<int>::min() ? std::nullopt : std::optional(index);
}

}  // namespace

extern "C" {

SLUICE_API void* sluice_dpi_open(const char* file, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                                 const char* class_name, const char* defines, const char* where, std::uint8_t ieee,
                                 std::uint32_t retries) {
  return or_else<void*>(nullptr, [&] {
    const std::uint64_t endless = std::min(std::uint64_t{1} << 62, ~first);
    const Value::Table keys{{"constraints", file},
                            {"seed", seed},
                            {"first", first},
                            {"count", count != 0 ? count : endless},
                            {"class", class_name},
                            {"defines", words_of(defines)},
                            {"where", Value::List(*where == '\0' ? 0 : 1, where)},
                            {"ieee", ieee != 0},
                            {"retries", retries}};
    return new SampleStream(keys);
  });
}

SLUICE_API int sluice_dpi_next(void* stream) {
  return or_else(-1, [&] { return stream_of(stream).next() ? 1 : 0; });
}

SLUICE_API int sluice_dpi_bits(void* stream, const char* name, int index, int room, std::uint32_t* bits) {
  return or_else(-1, [&] {
    std::ranges::copy(stream_of(stream).bits(name, index_or_none(index), room), bits);
    return 0;
  });
}

SLUICE_API int sluice_dpi_integer(void* stream, const char* name, int index, std::int64_t* value) {
  return or_else(-1, [&] {
    *value = stream_of(stream).integer(name, index_or_none(index));
    return 0;
  });
}

SLUICE_API void sluice_dpi_close(void* stream) { delete static_cast<SampleStream*>(stream); }

SLUICE_API const char* sluice_dpi_error() { return last_error.c_str(); }

}  // extern "C"

}  // namespace sluice::dpi
