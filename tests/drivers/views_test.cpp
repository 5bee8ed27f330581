// Odd widths and padded rows through the whole vision chain. Oclgrind sees a kernel that passes the end of a buffer,
// and AddressSanitizer a copy that passes the end of the caller's memory.
#include <random>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// The pushed frame, and what each kernel makes of it.
Ports through_the_chain(const View& view, const std::string& memory) {
  System system;
  system.platform.set("memory", memory);
  system.add("in", "app_source").set("format", "rgb8");
  system.add("merger", "image_merger").input("a", "in.frame").input("b", "in.frame");
  system.add("balance", "color_balance").input("frame", "merger.frame");
  system.add("filter", "color_filter")
      .input("frame", "balance.frame")
      .set("hue", Value::List{0, 90})
      .set("saturation", Value::List{0, 255})
      .set("value", Value::List{0, 255});
  system.add("out", "app_sink")
      .input("pushed", "in.frame")
      .input("merged", "merger.frame")
      .input("balanced", "balance.frame")
      .input("mask", "filter.mask");
  Pipeline pipeline(system);
  pipeline.push("in", view);
  pipeline.close();
  Ports ports = pipeline.pull("out").value().ports;
  pipeline.wait();
  return ports;
}

TEST(Views, APaddedViewGivesWhatItsPackedCopyGives) {
  constexpr std::size_t width = 13, height = 7;
  std::vector<rgb8> image(width * height);
  std::mt19937 random(1);
  const auto level = [&] { return static_cast<std::uint8_t>(random()); };
  for (rgb8& pixel : image) pixel = {level(), level(), level()};

  for (const Shape& shape : {Shape::image(1, 1), Shape::image(1, height), Shape::image(width, 1), Shape::image(5, 3)}) {
    // In the last corner, so that no padding follows the view's last row.
    const rgb8* corner = &image[(height - shape.height) * width + width - shape.width];
    std::vector<rgb8> pixels;
    pixels.reserve(shape.count());
    for (std::size_t i = 0; i < shape.count(); ++i) pixels.push_back(corner[i / shape.width * width + i % shape.width]);
    const Array packed = Array::of(pixels, shape);
    const Ports expected = through_the_chain(View::of(packed), "das");
    EXPECT_TRUE(expected.at("pushed") == packed);
    for (const std::string& memory : modes()) {
      EXPECT_TRUE(through_the_chain(View::image(corner, shape.width, shape.height, width * sizeof(rgb8)), memory) ==
                  expected)
          << shape.name() << " in " << memory;
    }
  }
}

TEST(Verify, TriesOnlyWorkSizesThatTheDeviceAllows) {
  const Folder folder;
  folder.write("index.cl", "kernel void k(global int* out) { out[get_global_id(0)] = get_global_id(0); }");
  folder.write("system.toml", "[components.rows]\nkernel = 'index.cl'\ncount = 50");
  const Outcome outcome =
      shell("sluice verify system.toml --device \"${SLUICE_DEVICE:-auto}\" --memory das", folder.path());
  EXPECT_CONTAINS(outcome.out + outcome.err, "the same, 0 different, 0 failed");
}

}  // namespace
}  // namespace sluice::test
