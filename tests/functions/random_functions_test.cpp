// Seeded random graphs of functions, fused and not, beside plain host loops.
#include <fmt/format.h>

#include <random>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// Each has one to four channels, so any can be made from any other.
struct PixelKind {
  const char* name;
  std::vector<std::string> members;
  std::uint32_t mask;
  std::size_t bytes;  ///< Of a channel
};
const std::vector<PixelKind> pixel_kinds{{"uchar", {""}, 0xFF, 1},
                                         {"rgb8", {".r", ".g", ".b"}, 0xFF, 1},
                                         {"ushort3", {".x", ".y", ".z"}, 0xFFFF, 2},
                                         {"pair", {".first", ".second"}, 0xFFFFFFFF, 4},
                                         {"uint4", {".x", ".y", ".z", ".w"}, 0xFFFFFFFF, 4}};

struct Tap {
  std::size_t from;  ///< 0 for the source
  int across, down;  ///< Its radius; both 0 for a plain pixel
  unsigned delay;
};

/// Channel c is a weighted sum of all its taps' channels and neighbours, the place, the frame and a parameter.
struct RandomFunction {
  PixelKind kind;
  std::vector<Tap> taps{};
  std::string border{};
  std::uint32_t salt = 0;
  bool is_shown = true;
};
using RandomGraph = std::vector<RandomFunction>;

RandomGraph random_graph(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::size_t limit) { return random() % limit; };
  RandomGraph graph{{pixel_kinds[1]}};
  for (std::size_t count = 3 + below(4); graph.size() <= count;) {
    RandomFunction function{pixel_kinds[below(pixel_kinds.size())],
                            {},
                            std::array{"clamp", "mirror", "zero"}[below(3)],
                            static_cast<std::uint32_t>(below(1000)),
                            below(4) == 0};
    for (std::size_t tap = 0, taps = 1 + below(2); tap < taps; ++tap) {
      const bool is_wide = below(3) == 0;
      const std::size_t from = below(2) == 0 ? graph.size() - 1 : below(graph.size());
      function.taps.push_back({from, is_wide ? static_cast<int>(below(3)) : 0, is_wide ? static_cast<int>(below(2)) : 0,
                               tap != 0 && below(4) == 0 ? 1U : 0U});
    }
    graph.push_back(function);
  }
  graph.back().is_shown = true;
  return graph;
}

/// Every file has the same names.
std::string source_of(const RandomGraph& graph, const RandomFunction& function) {
  std::string parameters, sum;
  for (std::size_t i = 0; i < function.taps.size(); ++i) {
    const auto& [from, across, down, delay] = function.taps[i];
    const bool is_wide = across + down != 0;
    parameters += fmt::format("const {} in{}{}, ", graph[from].kind.name, i,
                              is_wide ? fmt::format("[{}][{}]", 2 * down + 1, 2 * across + 1) : "");
    sum += fmt::format("for (int row = 0; row <= {}; ++row) for (int column = 0; column <= {}; ++column) {{\n",
                       2 * down, 2 * across);
    for (const std::string& member : graph[from].kind.members)
      sum += fmt::format("sum = next(sum) + in{}{}{};\n", i, is_wide ? "[row][column]" : "", member);
    sum += "}\n";
  }
  for (const std::string& member : function.kind.members)
    sum += fmt::format("sum = next(sum); result{} = sum >> 3;\n", member);
  return fmt::format(
      "typedef struct {{ uint first, second; }} pair;\n#define STEP {0}\nuint next(uint sum) {{ return sum * 31 + "
      "STEP; }}\n"
      "{1} f({2}uint salt, int x, int y, int width, uint frame_index) {{\n{1} result; uint sum = salt + x + y * (width "
      "+ 7) + frame_index;\n{3}return result; }}\n",
      function.salt % 7, function.kind.name, parameters, sum);
}

using Channels = std::vector<std::uint32_t>;

/// -1 for none.
int neighbour(int at, int size, const std::string& border) {
  if (border == "clamp") return std::clamp(at, 0, size - 1);
  if (border == "zero") return at >= 0 && at < size ? at : -1;
  while (size > 1 && (at < 0 || at >= size)) at = at < 0 ? -at : 2 * size - 2 - at;
  return size == 1 ? 0 : at;
}

/// `frames` holds each earlier function's results, up to this frame's.
Channels on_host(const RandomGraph& graph, const RandomFunction& function,
                 const std::vector<std::vector<Channels>>& frames, int width, int height) {
  const auto next = [&](std::uint32_t sum) { return sum * 31 + function.salt % 7; };
  const std::size_t frame = frames.size() - 1;
  Channels result;
  for (int i = 0; i < width * height; ++i) {
    const int x = i % width, y = i / width;
    auto sum = static_cast<std::uint32_t>(function.salt + x + y * (width + 7) + frame);
    for (const auto& [from, across, down, delay] : function.taps) {
      const std::size_t channels = graph[from].kind.members.size();
      for (int cell = 0; cell < (2 * down + 1) * (2 * across + 1); ++cell) {
        const int row = neighbour(y + cell / (2 * across + 1) - down, height, function.border),
                  column = neighbour(x + cell % (2 * across + 1) - across, width, function.border);
        const bool is_zero = row < 0 || column < 0 || delay > frame;
        for (std::size_t channel = 0; channel < channels; ++channel)
          sum = next(sum) + (is_zero ? 0 : frames[frame - delay][from][(row * width + column) * channels + channel]);
      }
    }
    for (std::size_t channel = 0; channel < function.kind.members.size(); ++channel)
      result.push_back((sum = next(sum)) >> 3 & function.kind.mask);
  }
  return result;
}

std::vector<std::byte> bytes_of(const Channels& channels, const PixelKind& kind) {
  std::vector<std::byte> bytes(channels.size() * kind.bytes);
  for (std::size_t i = 0; i < channels.size(); ++i) std::memcpy(&bytes[i * kind.bytes], &channels[i], kind.bytes);
  return bytes;
}

System system_of(const RandomGraph& graph, const Folder& folder) {
  System system;
  system.add("n0", "app_source").set("format", "rgb8");
  Section& results = system.add("results", "app_sink");
  for (std::size_t n = 1; n < graph.size(); ++n) {
    const std::string name = fmt::format("n{}", n);
    Section& section = system.add_function(name, folder.write(name + ".cl", source_of(graph, graph[n])));
    section.set("entry", "f").set("salt", graph[n].salt).set("border", graph[n].border);
    for (std::size_t i = 0; i < graph[n].taps.size(); ++i)
      section.input(fmt::format("in{}", i), fmt::format("n{}", graph[n].taps[i].from), graph[n].taps[i].delay);
    if (graph[n].is_shown) results.input(name, name);
  }
  return system;
}

void expect_host_results(const RandomGraph& graph, const System& system, const Shape& shape) {
  Pipeline pipeline(system);
  std::vector<std::vector<Channels>> frames;
  std::mt19937 random(shape.count());
  for (int frame = 0; frame < 2; ++frame) {
    std::vector<Channels>& values = frames.emplace_back(1, Channels(3 * shape.count()));
    for (std::uint32_t& channel : values[0]) channel = random() & 0xFF;
    pipeline.push("n0", View::of(Array{element_type_of<rgb8>, shape, bytes_of(values[0], graph[0].kind)}));
    const Ports found = pipeline.pull("results").value_or(Result()).ports;
    for (std::size_t n = 1; n < graph.size(); ++n) {
      values.push_back(on_host(graph, graph[n], frames, static_cast<int>(shape.width), static_cast<int>(shape.height)));
      if (!graph[n].is_shown) continue;
      ASSERT_TRUE(found.at(fmt::format("n{}", n)).bytes == bytes_of(values[n], graph[n].kind))
          << "n" << n << " at " << shape.name() << ", frame " << frame;
    }
  }
}

TEST(RandomFunctions, GiveAHostLoopsBytesFusedOrNotInEveryModeAndLoop) {
  const char* rounds = std::getenv("SLUICE_TEST_ROUNDS");
  const unsigned graphs = (small() ? 1 : 3) * (rounds != nullptr ? static_cast<unsigned>(std::stoul(rounds)) : 1);
  std::vector<Shape> shapes{Shape::image(1, 1), Shape::image(2, 3), Shape::image(71, 2), Shape::image(3, 19)};
  if (!small()) shapes.insert(shapes.end(), {Shape::image(2051, 5), Shape::image(133, 67)});
  for (unsigned seed = 1; seed <= graphs; ++seed) {
    const RandomGraph graph = random_graph(seed);
    const Folder folder;
    System system = system_of(graph, folder);
    for (const auto& [fuse, loops] : {std::pair(true, "rows"), {true, "pixels"}, {false, "auto"}}) {
      for (const std::string& mode : modes()) {
        SCOPED_TRACE(fmt::format("seed {}, fuse {}, {}, {}", seed, fuse, loops, mode));
        system.platform.set("fuse", fuse).set("loops", loops).set("memory", mode);
        if (device().platform == "rusticl" && std::string_view(loops) == "rows") {
          EXPECT_CONTAINS(error_of<InputError>([&] { Pipeline{system}; }), "gives wrong results on rusticl");
          continue;
        }
        for (const Shape& shape : shapes) expect_host_results(graph, system, shape);
      }
    }
  }
}

}  // namespace
}  // namespace sluice::test
