#include <sluice/error.hpp>
#include <sluice/log.hpp>
#include <sluice/overrides.hpp>

#include "convert.hpp"
#include "host_function.hpp"
#include "parts.hpp"

namespace sluice::python {
namespace {

void bind_system(nb::module_& module) {
  nb::class_<System>(module, "System")
      .def_static("load", [](const nb::bytes& file) { return System::load(string_of(file)); })
      .def_static("parse", [](const nb::bytes& text,
                              const nb::bytes& file) { return System::parse(string_of(text), string_of(file)); })
      .def("copy", [](const System& system) { return system; })
      .def("add",
           [](System& system, const nb::bytes& name, const nb::dict& keys) {
             Section section{string_of(name)};
             for (const auto& [key, value] : keys) section.set(string_of(key), value_from(value));
             system.components.push_back(section);
           })
      .def("override", [](System& system, const nb::tuple& overrides) { overrides_from(overrides).apply_to(system); });
}

/// A value as --set takes it. TOML cannot hold a file name that is no UTF-8, which --set takes as it stands.
nb::bytes as_typed(nb::handle plain) {
  const Value value = value_from(plain);
  std::string text = value.to_toml();
  if (value.is<std::string>() && Value::parse(text).as_string() != value.as_string()) text = value.as_string();
  return nb::bytes(text.data(), text.size());
}

/// A scalar's name, its bits and its bytes, and the number of channels; None for an unknown name.
nb::object describe_type(const nb::bytes& name) {
  const std::optional<ElementType> type = ElementType::parse(string_of(name));
  if (!type) return nb::none();
  return nb::make_tuple(text_of(type->scalar.name()), type->scalar.bits, type->scalar.bytes(), type->channels);
}

}  // namespace
}  // namespace sluice::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's signature
NB_MODULE(_native, module) {
  using namespace sluice::python;
  // A daemon thread's objects outlive the interpreter, which is no leak.
  nb::set_leak_warnings(false);
  translate_errors();
  module.attr("version") = text_of(SLUICE_VERSION);
  module.def("describe_type", describe_type);
  module.def("did_you_mean", [](const nb::bytes& unknown, const nb::list& known) {
    return text_of(sluice::did_you_mean(string_of(unknown), strings_of(known)));
  });
  module.def("as_typed", as_typed);
  module.def("is_component_thread", is_component_thread);
  module.def("set_log_level", [](const nb::bytes& level) { sluice::set_log_level(string_of(level)); });
  bind_system(module);
  bind_pipeline(module);
  bind_commands(module);
}
