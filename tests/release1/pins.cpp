#include "tests/release1/pins.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "tests/release1/host_model.hpp"

namespace sluice::test {

std::vector<Pin> read_pins(const std::filesystem::path& file) {
  std::vector<Pin> pins;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("//// ")) {
      Pin& pin = pins.emplace_back();
      std::string place;
      std::istringstream(line.substr(5)) >> pin.name >> pin.seed >> pin.first >> pin.count >> pin.digest >> place;
      pin.on_device = place == "device";
    } else if (!pins.empty()) {
      pins.back().constraints += line + "\n";
    }
  }
  return pins;
}

std::string digest_of(const std::string& text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

std::string digest_on_host(const Pin& pin) {
  try {
    return digest_of(draw_on_host(floats::compile({pin.name, pin.constraints}), pin.seed, pin.first, pin.count));
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    return message.find("the constraints are too large") != std::string::npos ? "too-large" : message;
  }
}

}  // namespace sluice::test
