#include "sample_stream.hpp"

#include <algorithm>
#include <cstring>

namespace sluice::dpi {
namespace {

/// A simulator is far slower than any device, so little is drawn ahead of it.
System system_for(const Value::Table& keys) {
  System system = System::parse("", "");
  system.platform.set("in_flight", 2);
  Section& stimulus = system.add("stimulus", "stimulus").set("batch", 4096);
  for (const auto& [key, value] : keys) stimulus.set(key, value);
  system.add("samples", "app_sink").set("inputs", "stimulus").set("capacity", 1);
  return system;
}

}  // namespace

SampleStream::SampleStream(const Value::Table& keys) : pipeline_(system_for(keys), {.profile = false}) {}

// What was drawn ahead, and whether that failed, concerns nobody.
SampleStream::~SampleStream() { pipeline_.cancel(); }

bool SampleStream::next() {
  if (batch_ && ++row_ < batch_->ports.begin()->second.shape.count()) return true;
  row_ = 0;
  batch_.reset();  // Also if the pull throws
  batch_ = pipeline_.pull("samples");
  return batch_.has_value();
}

const Array& SampleStream::column(const std::string& name) const {
  if (!batch_) throw InputError("there is no sample to read '" + name + "' from; call next() first");
  if (const auto found = batch_->ports.find(name); found != batch_->ports.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(batch_->ports.size());
  for (const auto& port : batch_->ports) names.push_back(port.first);
  throw InputError("there is no variable '" + name + "'" + did_you_mean(name, names));
}

SampleStream::Bits SampleStream::stored(const std::string& name, std::optional<int> index) const {
  const Array& values = column(name);
  const int length = values.type.channels, element = index.value_or(0);
  if (!index && length > 1) throw InputError("'" + name + "' is an array; give an index");
  if (element < 0 || element >= length) {
    throw InputError("'" + name + "' has no element " + std::to_string(element) + "; its last is " +
                     std::to_string(length - 1));
  }
  const std::size_t size = values.type.scalar.bytes();
  Bits bits{};
  std::memcpy(bits.data(), &values.bytes.at((row_ * length + element) * size), size);
  return bits;
}

SampleStream::Bits SampleStream::bits(const std::string& name, std::optional<int> index, int room) const {
  Bits bits = stored(name, index);
  int left = column(name).type.scalar.bits;
  if (left > room) throw InputError("'" + name + "' has " + std::to_string(left) + " bits; read it with get_wide()");
  for (std::uint32_t& word : bits) {
    word &= (std::uint64_t{1} << std::clamp(left, 0, 32)) - 1;
    left -= 32;
  }
  return bits;
}

std::int64_t SampleStream::integer(const std::string& name, std::optional<int> index) const {
  const ScalarType& type = column(name).type.scalar;
  if (type.is_float()) throw InputError("'" + name + "' is a float; read its bits with get()");
  const Bits bits = stored(name, index);
  const std::uint64_t value = std::uint64_t{bits[1]} << 32 | bits[0];
  const int unused = type.kind == ScalarType::Kind::signed_integer ? 64 - type.bits : 0;
  return static_cast<std::int64_t>(value << unused) >> unused;
}

}  // namespace sluice::dpi
