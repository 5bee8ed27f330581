// Sluice's values as Python's, and back. All of these need the GIL.
#pragma once

#include <nanobind/ndarray.h>

#include <sluice/overrides.hpp>
#include <sluice/pipeline.hpp>
#include <sluice/verify.hpp>

#include "interpreter.hpp"

namespace sluice::python {

/// Paths and other text come as bytes, so that any file name passes.
std::string string_of(nb::handle bytes);
std::vector<std::string> strings_of(nb::handle list);

/// From what `_values.plain` gives.
Value value_from(nb::handle plain);
nb::object to_python(const Value& value);
/// From what `_system.overrides` gives.
Overrides overrides_from(const nb::tuple& overrides);

/// A port's value, as `_arrays.Packed`: its type's name, its sides with the height first, and its bytes.
nb::tuple pack(Array array);
/// The same over memory that lasts as long as `owner`.
nb::tuple pack(const ElementType& type, const Shape& shape, std::span<const std::byte> bytes, nb::handle owner);
nb::tuple pack(const ElementType& type, const Shape& shape, std::span<std::byte> bytes, nb::handle owner);
Shape shape_from(nb::handle sides);

/// These have the keys of the command's --json.
nb::dict to_python(const DeviceInfo& device);
nb::dict to_python(const Plan& plan, const PlanDetails& details);
nb::dict to_python(const Summary& summary);
nb::dict to_python(const Verification& verification);

}  // namespace sluice::python
