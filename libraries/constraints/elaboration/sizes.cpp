// §18.4: an array whose size no constraint sets keeps the size that it had.
#include <fmt/format.h>

#include "libraries/constraints/elaboration/elaborator.hpp"

namespace sluice::floats::sv {

int Elaborator::kept_length(const Type& type, const Place& place, const std::string& name, Frame& frame) {
  const Value before = place.dimension == 0 ? set_value(*place.declaration, frame) : Value();
  const int length = before.array ? static_cast<int>(before.array->elements.size()) : 0;
  if (type.is_associative) {
    warn_of_empty_map(name, place.span);
  } else if (length > 0 && frame.disturbed.contains(place.declaration->name)) {
    result_.diagnostics.warn(place.span, fmt::format("a method sets `{0}`, and is not run here: give its size with "
                                                     "--where '{0}.size() == 8'",
                                                     name));
  } else if (length == 0) {
    result_.diagnostics.warn(place.span, fmt::format("no constraint sets the size of `{0}`, so it stays empty: try "
                                                     "--where '{0}.size() == 8'",
                                                     name));
  }
  return length;
}

Term Elaborator::asked_size(const Array& array) {
  for (const int size : terms_.support(array.size)) asked_sizes_.insert(size);
  return array.size;
}

/// The rows of an array, and the arrays of its objects, all have a variable for their size if one needs it.
void Elaborator::keep_unasked_sizes() {
  if (!result_.open_arrays.empty()) return;
  for (const auto& [size, length_key, type, place, frame] : resizables_) {
    if (asked_sizes_.contains(size)) continue;
    const int length = kept_length(*type, place, place.name, *frame);
    if (std::optional<int>& largest = knowledge_.lengths.at(length_key); length > largest) {
      largest = length;
      result_.has_learnt = true;
    }
    post(terms_.equal(terms_.variable(size, 32), terms_.constant(length, 32)), {.condition = place.exists}, place.span);
  }
}

}  // namespace sluice::floats::sv
