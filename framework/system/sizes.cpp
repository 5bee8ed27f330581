#include "framework/system/sizes.hpp"

#include <fmt/format.h>

#include "framework/system/keys.hpp"

namespace sluice {
namespace {

constexpr std::array measures{"width", "height", "count", "bytes"};

MaybeInteger measure(const Sizes::Port& port, std::string_view what) {
  if (!port.shape.known() || (what == "bytes" && !port.element_bytes)) return {};
  if (what == "width") return port.shape.width;
  if (what == "height") return port.shape.height;
  return port.shape.count() * (what == "bytes" ? port.element_bytes.value_or(0) : 1);
}

class Names {
 public:
  Names(const Sizes& sizes, Division division) : sizes_(sizes), division_(division) {}

  MaybeInteger value_of(const Value& value) {
    if (!value.is<std::string>()) return value.as_integer();
    return evaluate(
        value.as_string(), [this](const std::string& name) { return look_up(name); }, division_);
  }

 private:
  MaybeInteger look_up(const std::string& name) {
    if (const Value* constant = find_entry(sizes_.constants, name)) return constant_value(name, *constant);
    if (sizes_.is_for_whole_run && (name == "frame_index" || name == "first_index"))
      throw InputError("this value cannot change from frame to frame");
    if (name == "frame_index") return sizes_.frame ? MaybeInteger(sizes_.frame->index) : std::nullopt;
    if (name == "first_index") return sizes_.frame ? MaybeInteger(sizes_.frame->first_index) : std::nullopt;
    const std::size_t dot = std::min(name.find('.'), name.size());
    const std::string_view port_name(name.data(), dot),
        what = std::string_view(name).substr(std::min(dot + 1, name.size()));
    const auto port = std::ranges::find(sizes_.ports, port_name, &Sizes::Port::name);
    if (port != sizes_.ports.end() && std::ranges::count(measures, what) != 0) return measure(*port, what);
    throw InputError(fmt::format("unknown name '{}'{}", name, did_you_mean(name, all_names())));
  }

  MaybeInteger constant_value(const std::string& name, const Value& value) {
    constexpr std::size_t max_depth = 10;
    if (std::ranges::count(open_, name) != 0) throw InputError(fmt::format("'{}' depends on itself", name));
    if (open_.size() == max_depth)
      throw InputError(fmt::format("names stand for each other more than {} deep", max_depth));
    open_.push_back(name);
    const MaybeInteger result = at(name, [&] { return value_of(value); });
    open_.pop_back();
    return result;
  }

  std::vector<std::string> all_names() const {
    std::vector<std::string> names = keys_of(sizes_.constants);
    for (const Sizes::Port& port : sizes_.ports) {
      for (const char* what : measures) names.push_back(fmt::format("{}.{}", port.name, what));
    }
    return names;
  }

  const Sizes& sizes_;
  Division division_;
  std::vector<std::string> open_;
};

}  // namespace

MaybeInteger Sizes::integer(const Value& value, Division division) const {
  return Names(*this, division).value_of(value);
}

std::optional<std::size_t> Sizes::size(const Value& value, std::int64_t least) const {
  const MaybeInteger number = value.is<std::string>() ? integer(value) : value.as_integer(least);
  if (!number) return {};
  if (*number < least)
    throw InputError(fmt::format("{} is {}, and has to be at least {}", value.to_toml(), *number, least));
  return static_cast<std::size_t>(*number);
}

std::optional<std::vector<std::size_t>> Sizes::all(const Value::List& values, std::int64_t least) const {
  std::vector<std::size_t> sizes;
  for (const Value& value : values) {
    if (const std::optional<std::size_t> one = size(value, least)) sizes.push_back(*one);
  }
  if (sizes.size() != values.size()) return {};
  return sizes;
}

bool is_expression(const Value& value) {
  if (!value.is<std::string>()) return false;
  const std::string& text = value.as_string();
  const bool is_hex = text.starts_with("0x");
  return text.empty() ||
         text.find_first_not_of(is_hex ? "0123456789abcdefABCDEF" : "0123456789", is_hex ? 2 : 0) != text.npos;
}

}  // namespace sluice
