#pragma once

#include <array>
#include <optional>
#include <sluice/pipeline.hpp>

namespace sluice::dpi {

/// The samples of a `stimulus`, one at a time. Its methods throw Error.
class SampleStream {
 public:
  using Bits = std::array<std::uint32_t, 4>;  ///< The lowest word first

  /// `keys` are the component's.
  explicit SampleStream(const Value::Table& keys);
  SampleStream(const SampleStream&) = delete;
  SampleStream& operator=(const SampleStream&) = delete;
  ~SampleStream();

  /// False after the last.
  bool next();
  /// As in a .hex file. `index` is an array's. A variable of more than `room` bits is refused.
  Bits bits(const std::string& name, std::optional<int> index, int room) const;
  /// An integer variable with its sign.
  std::int64_t integer(const std::string& name, std::optional<int> index) const;

 private:
  const Array& column(const std::string& name) const;
  Bits stored(const std::string& name, std::optional<int> index) const;

  Pipeline pipeline_;
  std::optional<Result> batch_;
  std::size_t row_ = 0;
};

}  // namespace sluice::dpi
