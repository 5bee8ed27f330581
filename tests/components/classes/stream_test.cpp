// The joint draw's stream is a stored format. If a test here fails, seeds in users' bug reports no longer replay.
#include <Random123/philox.h>

#include <sstream>

#include "libraries/support/digest.hpp"
#include "tests/components/floats/samples.hpp"

namespace sluice::test {
namespace {

/// docs/constraints.md, "The joint draw", with Random123's generator.
TEST(JointStream, IsAsDocumented) {
  constexpr std::uint64_t seed = 0x0123456789ABCDEF, first = 4'000'000'000'003;
  std::vector<std::pair<int, int>> solutions;
  for (int a = -8; a < 8; ++a)
    for (int b = -8; b < 8; ++b)
      if (a < b) solutions.emplace_back(a, b);
  const Ports ports = draw("rand bit signed [3:0] a, b; a < b; rand bit [15:0] c;", 100,
                           {{"seed", seed}, {"first", first}, {"ieee", true}});
  const std::vector<double> a = values_of(ports.at("a")), b = values_of(ports.at("b")), c = values_of(ports.at("c"));
  for (std::size_t row = 0; row < a.size(); ++row) {
    const auto below = [&](std::uint32_t unit, std::uint64_t count) {
      const philox4x32_ctr_t counter{
          {static_cast<std::uint32_t>(first + row), static_cast<std::uint32_t>((first + row) >> 32), unit, 0xFFFFFFFF}};
      const philox4x32_ctr_t block = philox4x32(counter, (philox4x32_key_t{{seed & 0xFFFFFFFF, seed >> 32}}));
      return static_cast<std::size_t>(Bits{std::uint64_t{block.v[0]} << 32 | block.v[1]} * count >> 64);
    };
    ASSERT_EQ(std::pair(static_cast<int>(a[row]), static_cast<int>(b[row])), solutions[below(0, solutions.size())]);
    ASSERT_EQ(c[row], below(1, 65536));
  }
}

std::uint64_t digest_of(const Ports& ports) {
  std::stringstream bytes;
  for (const auto& [name, port] : ports)
    bytes.write(reinterpret_cast<const char*>(port.bytes.data()), std::ssize(port.bytes));
  return digest(bytes);
}

/// Between them they take each kind of step. The other tests judge the values; these only hold them still.
TEST(JointStream, IsPinnedOnEveryDriverInAnyBatch) {
  const fs::path rules = source_folder() / "tests/components/classes/every_rule.sv";
  EXPECT_EQ(digest_of(draw_file(example("bus_item.sv"), 40)), 8839157669302270397U);
  EXPECT_EQ(digest_of(draw_file(example("bus_item.sv"), 40, {{"batch", 7}})), 8839157669302270397U);
  EXPECT_EQ(digest_of(draw_file(rules, 12)), 17070434107841805476U);
}

TEST(JointStream, ReplaysAnySampleAlone) {
  const Ports all = draw_file(example("bus_item.sv"), 40), one = draw_file(example("bus_item.sv"), 1, {{"first", 33}});
  for (const auto& [name, port] : one)
    for (int element = 0; element < port.type.channels; ++element)
      EXPECT_EQ(bits_at(port, 0, element), bits_at(all.at(name), 33, element)) << name;
}

}  // namespace
}  // namespace sluice::test
