#include <fmt/format.h>

#include "area_cl.hpp"
#include "components/heron/parts.hpp"
#include "libraries/numbers/device_library.hpp"

namespace sluice::heron {
namespace {

/// The macros that make area.cl use the device's own type for a format.
std::string device_float(const ScalarType& format, const DeviceInfo& device) {
  const bool has_half = device.extensions.find("cl_khr_fp16") != std::string::npos;
  const std::string macros = "#define DEVICE_FLOAT\n#define AS_FLOAT";
  if (format == numbers::f32_type) return macros + " as_float\n#define AS_BITS as_uint\n";
  if (format == numbers::f64_type && device.ieee_double) return macros + " as_double\n#define AS_BITS as_ulong\n";
  if (format == ScalarType::floating(5, 10) && has_half) {
    return "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + macros +
           "(x) as_half((ushort)(x))\n#define AS_BITS as_ushort\n";
  }
  throw InputError(fmt::format("'{}' has no {} arithmetic of its own, only {}f32{}; leave out `native`", device.name,
                               format.name(), has_half ? "f16, " : "", device.ieee_double ? ", f64" : ""));
}

class Area : public DeviceComponent {
  InputPort a{this, "a"}, b{this, "b"}, c{this, "c"};
  OutputPort area{this, "area", like(a)};
  Parameter<std::string> formula{
      this, "formula", "classic", "How the area is worked out", {.choices = {"classic", "expanded", "right", "kahan"}}};
  Parameter<bool> native{this, "native", false, "Use the device's own arithmetic, right or wrong"};
  Kernel kernel{this};

  void configure() override {
    const ScalarType format = common_float_type({&a, &b, &c}).scalar;
    kernel.define({{"numbers", numbers::device_library({format}, device())},
                   {"formula", fmt::format("#define FORMULA {}_area\n{}", *formula,
                                           *native ? device_float(format, device()) : "")},
                   {"area.cl", numbers::instantiate(area_cl.text, format)}},
                  "heron");
  }

  void run() override { kernel.launch_over(Range(common_count({&a, &b, &c})), a, b, c, area); }
};

}  // namespace

void add_area(Registry& registry) { registry.add<Area>("heron", "The area of triangles from their sides"); }

}  // namespace sluice::heron
