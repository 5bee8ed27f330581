// Usage: changed_pins FILE.pins PREFIX
// Prints the names, among those that begin with PREFIX, of the pins that the host model no longer gives.
#include <cstdio>

#include "tests/release1/pins.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  for (const sluice::test::Pin& pin : sluice::test::read_pins(argv[1])) {
    if (pin.name.starts_with(argv[2]) && digest_on_host(pin) != pin.digest) std::puts(pin.name.c_str());
  }
}
