#include "framework/kernel_file/value_layout.hpp"

#include <fmt/format.h>

#include "framework/kernel/argument_types.hpp"
#include "framework/system/keys.hpp"

namespace sluice {
namespace {

using Leaves = std::vector<std::pair<std::string, Value>>;

bool is_compound(const Value& value) { return value.is<Value::Table>() || value.is<Value::List>(); }

/// A list of numbers stays whole, since it may be a vector, whose lanes have no address.
void add_leaves(const std::string& path, const Value& value, Leaves& leaves) {
  if (value.is<Value::Table>()) {
    for (const auto& [name, field] : value.as_table()) add_leaves(fmt::format("{}.{}", path, name), field, leaves);
  } else if (value.is<Value::List>() && std::ranges::any_of(value.as_list(), is_compound)) {
    for (std::size_t i = 0; i < value.as_list().size(); ++i)
      add_leaves(fmt::format("{}[{}]", path, i), value.as_list()[i], leaves);
  } else {
    leaves.emplace_back(path, value);
  }
}

Leaves leaves_of(const Value& value) {
  Leaves leaves;
  add_leaves("", value.as_table(), leaves);
  return leaves;
}

Value worked_out(const Value& value, const ScalarType& type, const Sizes& sizes) {
  if (!value.is<std::string>() || (!is_expression(value) && type.kind == ScalarType::Kind::unsigned_integer))
    return value;
  return sizes.integer(value, type.is_float() ? Division::exact : Division::truncating).value_or(0);
}

std::vector<std::byte> encode_numbers(const Value& value, const ElementType& type, bool is_3_vector,
                                      const Sizes& sizes) {
  if (!value.is<Value::List>()) return encode_argument(worked_out(value, type.scalar, sizes), type, is_3_vector);
  Value::List items;
  for (const Value& item : value.as_list()) items.push_back(worked_out(item, type.scalar, sizes));
  return encode_argument(items, type, is_3_vector);
}

/// What the compiler says of a field that a struct lacks, without the rest of its log.
std::string first_error(const std::string& log) {
  const std::size_t start = std::min(log.find("no member named"), log.size());
  return start == log.size() ? log : log.substr(start, log.find('\n', start) - start);
}

}  // namespace

ValueLayout::ValueLayout(DeclaredType type, const Value& sample, const TypeProbe& probe) : type_(std::move(type)) {
  if (type_.numbers || sample.empty()) return;
  if (!sample.is<Value::Table>())
    throw InputError(fmt::format("must be a table of the fields of {}, not {}", type_.spelling, sample.to_toml()));
  try {
    find_fields(sample, probe);
  } catch (const InputError& error) {
    throw InputError(first_error(error.what()));
  }
  require_every_field(probe);
}

void ValueLayout::find_fields(const Value& sample, const TypeProbe& probe) {
  const Leaves leaves = leaves_of(sample);
  const std::string whole = fmt::format("(*(__global {}*)0)", type_.spelling);
  std::vector<std::string> spellings, offsets;
  for (const auto& [path, value] : leaves) {
    spellings.push_back(fmt::format("__typeof__({}{})", whole, path));
    spellings.push_back(fmt::format("__typeof__({}{}{})", whole, path, value.is<Value::List>() ? "[0]" : ""));
    offsets.push_back(fmt::format("__builtin_offsetof({}, {})", type_.spelling, path.substr(1)));
  }
  const std::vector<DeclaredType> types = probe.types(spellings);
  const std::vector<std::uint32_t> places = probe.evaluate("", offsets);
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const std::string& path = leaves[i].first;
    DeclaredType field = types[2 * i];
    const std::optional<ElementType>& item = types[2 * i + 1].numbers;
    if (!field.numbers && item) field.numbers = {item->scalar, static_cast<int>(field.bytes / item->scalar.bytes())};
    if (!field.numbers) throw InputError(fmt::format("{} is no number, so it needs a table or a list", path.substr(1)));
    if (places[i] + field.bytes > type_.bytes)
      throw InputError(fmt::format("{} is past the end of its array", path.substr(1)));
    fields_.emplace(path, Field{places[i], field});
  }
}

// A struct that is initialised with ones has zeros only in its padding, and in parts of its numbers.
void ValueLayout::require_every_field(const TypeProbe& probe) const {
  std::vector<bool> is_given(type_.bytes);
  for (const auto& [path, field] : fields_)
    std::fill_n(is_given.begin() + static_cast<std::ptrdiff_t>(field.offset), field.type.bytes, true);
  std::vector<std::size_t> gaps;
  std::vector<std::string> questions;
  for (std::size_t offset = 0; offset < type_.bytes; ++offset) {
    if (is_given[offset]) continue;
    gaps.push_back(offset);
    questions.push_back(fmt::format("((__constant unsigned char*)&sluice_ones)[{}]", offset));
  }
  const std::vector<int> ones(type_.bytes, -1);
  const std::vector<std::uint32_t> bytes = probe.evaluate(
      fmt::format("__constant {} sluice_ones = {{{}}};\n", type_.spelling, fmt::join(ones, ", ")), questions);
  const auto missing = std::ranges::find_if(bytes, [](std::uint32_t byte) { return byte != 0; });
  if (missing == bytes.end()) return;
  std::string place = "at its start";
  std::size_t latest_end = 0;
  for (const auto& [path, field] : fields_) {
    const std::size_t end = field.offset + field.type.bytes;
    if (end <= latest_end || end > gaps[missing - bytes.begin()]) continue;
    latest_end = end;
    place = "after " + path.substr(1);
  }
  throw InputError(fmt::format("{} has a field {} that is not given", type_.spelling, place));
}

std::vector<std::byte> ValueLayout::encode(const Value& value, const Sizes& sizes) const {
  if (type_.numbers) return encode_numbers(value, *type_.numbers, type_.is_3_vector, sizes);
  const Leaves leaves = leaves_of(value);
  const auto is_known = [this](const auto& leaf) { return fields_.contains(leaf.first); };
  if (leaves.size() != fields_.size() || !std::ranges::all_of(leaves, is_known))
    throw InputError(fmt::format("must give each field of {}, and no other", type_.spelling));
  std::vector<std::byte> bytes(type_.bytes);
  for (const auto& leaf : leaves) {
    const Field& field = fields_.at(leaf.first);
    const ElementType numbers = field.type.numbers.value_or(ElementType());
    const std::vector<std::byte> part = at(leaf.first.substr(1), [&] {
      // An array of one is written as a list, and encoded as a number.
      const bool is_list_of_one = numbers.channels == 1 && leaf.second.is<Value::List>();
      return encode_numbers(is_list_of_one ? leaf.second.as_list(1)[0] : leaf.second, numbers, field.type.is_3_vector,
                            sizes);
    });
    std::ranges::copy(part, bytes.begin() + static_cast<std::ptrdiff_t>(field.offset));
  }
  return bytes;
}

}  // namespace sluice
