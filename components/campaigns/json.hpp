// The parts that the JSON of every kind of report has. It names no mode, batch size or time, so equal findings are
// equal bytes. Whatever reads throws an InputError that gives only the cause.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <sluice/error.hpp>
#include <string>
#include <string_view>

#include "components/campaigns/coverage.hpp"
#include "libraries/numbers/encoding.hpp"

namespace sluice::campaigns {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

OrderedJson text_or_null(const std::string& text);
/// A number where a reader's doubles keep every digit, else a string.
OrderedJson decimal(const ScalarType& format, numbers::Bits bits);
OrderedJson encoding(const ScalarType& format, numbers::Bits bits);

template <std::size_t N>
OrderedJson write_counts(const std::array<const char*, N>& names, const std::array<std::uint64_t, N>& counts) {
  OrderedJson json;
  for (std::size_t i = 0; i < N; ++i) json[names[i]] = counts[i];
  return json;
}

/// Sets `planned`, `covers` and `missing`, and `shards` if some may be missing. A key that is there keeps its place.
void write_coverage(OrderedJson& json, const Coverage& coverage);
/// Adds `campaign`, and gives the file's text.
std::string finish_json(OrderedJson json, const Campaign& campaign);

/// A kind of report: its name in messages, and the key that holds the version of its layout.
struct Layout {
  const char *name, *key;
  /// New keys leave it as it is; a key that goes or changes its meaning raises it.
  std::uint64_t version;

  /// Whether the text has the key, however damaged it is after that.
  bool is_claimed_by(std::string_view text) const;
  /// Checks the version and reads the coverage, then calls `read_rest`. Any error says what the text should have been.
  void read(std::string_view text, Coverage& coverage, const std::function<void(const Json&)>& read_rest) const;
};

std::uint64_t count_at(const Json& json, const char* key, std::uint64_t limit = ~std::uint64_t{0});
/// Empty for null.
std::string text_at(const Json& json, const char* key);
ScalarType float_format_at(const Json& json, const char* key);
numbers::Bits encoding_at(const Json& json, const char* key, const ScalarType& format);

template <std::size_t N>
int index_at(const Json& json, const char* key, const std::array<const char*, N>& names) {
  const auto name = std::ranges::find(names, text_at(json, key));
  if (name == names.end()) throw InputError(std::string("there is no ") + key + " '" + text_at(json, key) + "'");
  return static_cast<int>(name - names.begin());
}

template <std::size_t N>
std::array<std::uint64_t, N> read_counts(const Json& json, const std::array<const char*, N>& names) {
  std::array<std::uint64_t, N> counts{};
  for (std::size_t i = 0; i < N; ++i) counts[i] = count_at(json, names[i]);
  return counts;
}

}  // namespace sluice::campaigns
