// A system is described, printed and planned for a machine that is made up, so no driver is called.
#include "framework/check/describe.hpp"

#include "framework/graph/print.hpp"
#include "framework/plan/print.hpp"
#include "tests/framework/graphs.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

class MadeUpMachine : public Machine, public Compiler {
 public:
  const std::vector<Device>& devices() override { return devices_; }

  Compiler& compiler(const Graph::Device&) override { return *this; }

  std::vector<std::uint32_t> evaluate(const ProgramText&, const std::vector<std::string>&,
                                      const std::string&) override {
    throw Error("this signature has no type to ask about");
  }

  std::vector<Signature> signatures(const ProgramText&, const std::string&) override {
    return {{"brighten",
             {{"frame", "rgb8", "global", true},
              {"out", "rgb8", "global"},
              {"frame_width", "int", "private"},
              {"gain", "float", "private"}}}};
  }

 private:
  static Device card() {
    Device device{.info = absent_device(false, Mode::das).info};
    device.info.opencl = 12;
    return device;
  }
  std::vector<Device> devices_{card()};
};

Description describe_brightening(const Folder& folder) {
  folder.write("brighten.cl", "// Only the machine reads a signature.\n");
  System system = System::parse(R"(
    [platform]
    in_flight = 2
    [components.camera]
    type = "synthetic_camera"
    width = 40
    height = 10
    count = 3
    [components.brighten]
    kernel = "brighten.cl"
    gain = 1.5
    work.local = [8, 2]
    outputs.out.zero = true
    inputs.frame = "camera.frame"
    [components.sink]
    type = "discard"
    inputs.frame = "brighten.out")",
                                folder / "system.toml");
  system.platform.set("device", "absent").set("memory", "auto");
  MadeUpMachine machine;
  return describe_system(system, {}, machine, [](const std::string& warning) { ADD_FAILURE() << warning; });
}

TEST(Describe, TheGraphHoldsPortsShapesAndTheLaunch) {
  EXPECT_EQ(print_graph(describe_brightening(Folder()).graph),
            "device 0: absent, das\n"
            "camera: synthetic_camera, on the host, frames 3\n"
            "  output frame: rgb8 40x10\n"
            "brighten: kernel, on device 0\n"
            "  input frame from camera.frame\n"
            "  output out: rgb8 40x10\n"
            "  kernel brighten\n"
            "  work local 8x2\n"
            "  launch over out\n"
            "    global const rgb8* frame: input\n"
            "    global rgb8* out: output, zeroed each frame\n"
            "    int frame_width: width of frame, which is 40\n"
            "    float gain: 1.5\n"
            "sink: discard, on the host\n"
            "  input frame from brighten.out\n");
}

TEST(Describe, TheGraphIsPlannedWithoutItsComponents) {
  const Graph graph = describe_brightening(Folder()).graph;
  // Two ports of 40 x 10 x 3 bytes in each of two frames.
  EXPECT_EQ(print_plan(plan_schedule(graph).plan),
            "plan: camera (synthetic_camera) on the host\n"
            "plan: brighten (kernel) on absent\n"
            "plan: sink (discard) on the host\n"
            "plan: camera.frame to-device, by copy\n"
            "plan: brighten.out to-host, by copy\n"
            "plan: 2 frames in flight, in 4800 bytes on devices and 4800 on the host\n");
}

}  // namespace
}  // namespace sluice::test
