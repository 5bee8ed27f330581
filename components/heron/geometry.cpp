// From fans and strips to triangles, and from triangles to sides.
#include <fmt/format.h>

#include "assemble_cl.hpp"
#include "components/heron/parts.hpp"
#include "libraries/numbers/device_library.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "sides_cl.hpp"

namespace sluice::heron {
namespace {

class TriangleSides : public DeviceComponent {
  InputPort x0{this, "x0"}, y0{this, "y0"}, x1{this, "x1"}, y1{this, "y1"}, x2{this, "x2"}, y2{this, "y2"};
  OutputPort a{this, "a", like(x0)}, b{this, "b", like(x0)}, c{this, "c", like(x0)};
  Kernel kernel{this};

  void configure() override {
    const ScalarType format = common_float_type({&x0, &y0, &x1, &y1, &x2, &y2}).scalar;
    kernel.define({{"numbers", numbers::device_library({format}, device())},
                   {"sides.cl", numbers::instantiate(sides_cl.text, format)}},
                  "sides");
  }

  void run() override {
    kernel.launch_over(Range(common_count({&x0, &y0, &x1, &y1, &x2, &y2})), x0, y0, x1, y1, x2, y2, a, b, c);
  }
};

/// The optional ports of a fan or a strip.
struct Primitive {
  Primitive(Component* owner, const std::string& name)
      : x(owner, name + "_x", {}, Presence::optional),
        y(owner, name + "_y", {}, Presence::optional),
        size(owner, name + "_x_size", {}, Presence::optional) {}

  int vertices() const { return x.connected() ? x.type().channels : 0; }
  int triangles() const { return std::max(vertices() - 2, 0); }

  void check(const ScalarType& format) const {
    if (x.connected() != y.connected()) {
      throw InputError(fmt::format("connect both '{}' and '{}', or neither", x.name(), y.name()));
    }
    if (x.connected() && (common_float_type({&x, &y}).scalar != format || vertices() < 3)) {
      x.refuse_type(fmt::format("arrays of three or more {}", format.name()));
    }
  }

  std::string macros(const std::string& name, const std::string& sizes) const {
    const bool sized = x.connected() && size.connected();
    return fmt::format("#define {0} {1}\n#define {0}_SIZE {2}\n#define {0}_SIZE_TYPE {3}\n", name, vertices(),
                       sized ? sizes + "[row]" : name, sized ? size_type(size) : "uchar");
  }

  InputPort x, y, size;
};

class TriangleAssembly : public DeviceComponent {
  Primitive fan{this, "fan"}, strip{this, "strip"};
  Output<std::uint16_t> size{this, "size"};
  OutputPort x0{this, "x0"}, y0{this, "y0"}, x1{this, "x1"}, y1{this, "y1"}, x2{this, "x2"}, y2{this, "y2"};
  Kernel kernel{this};

  const InputPort& any_input() const { return fan.x.connected() ? fan.x : strip.x; }
  /// The kernel needs a buffer for every argument, and never reads those of unconnected ports.
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): ports are members
  const InputPort& argument(const InputPort& port) const { return port.connected() ? port : any_input(); }

  void configure() override {
    if (!any_input().connected())
      throw InputError("connect 'fan_x' and 'fan_y', or 'strip_x' and 'strip_y', or all four");
    const ScalarType format = common_float_type({&any_input()}).scalar;
    fan.check(format);
    strip.check(format);
    const ElementType row{format, fan.triangles() + strip.triangles()};
    for (OutputPort* port : {&x0, &y0, &x1, &y1, &x2, &y2}) port->set_type(row);

    const std::string settings =
        fmt::format("#define VALUE {}\n#define TRIANGLES_A_ROW {}\n{}{}", numbers::opencl_bits_name(format),
                    row.channels, fan.macros("FAN", "fan_sizes"), strip.macros("STRIP", "strip_sizes"));
    kernel.define({{"settings", settings}, assemble_cl}, "assemble");
  }

  void run() override {
    for (const InputPort* port : inputs()) common_count({&any_input(), &argument(*port)});
    for (OutputPort* port : outputs()) port->resize(any_input().shape());
    kernel.launch_over(Range(x0.count() * x0.type().channels), argument(fan.x), argument(fan.y), argument(fan.size),
                       argument(strip.x), argument(strip.y), argument(strip.size), size, x0, y0, x1, y1, x2, y2);
  }
};

}  // namespace

void add_geometry(Registry& registry) {
  registry.add<TriangleSides>("triangle_sides", "The sides of triangles from their vertices");
  registry.add<TriangleAssembly>("triangle_assembly", "Cuts triangle fans and strips into triangles");
}

}  // namespace sluice::heron
