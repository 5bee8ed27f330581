#include "adapters/modes.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>

#include "adapters/svm_functions.hpp"

namespace sluice {
namespace {

constexpr std::array all_modes{Mode::das, Mode::svm, Mode::sm};

bool offers(const DeviceInfo& device, Mode mode) {
  if (mode == Mode::svm) return (device.svm & svm_coarse_buffer) != 0;
  return mode == Mode::das || (device.svm & (svm_fine_buffer | svm_fine_system)) != 0;
}

}  // namespace

std::string mode_name(Mode mode) { return mode == Mode::das ? "das" : mode == Mode::svm ? "svm" : "sm"; }

std::vector<std::string> memory_modes(const DeviceInfo& device) {
  std::vector<std::string> names;
  for (const Mode mode : all_modes) {
    if (offers(device, mode)) names.push_back(mode_name(mode));
  }
  return names;
}

Mode choose_mode(const DeviceInfo& device, std::string_view wanted) {
  if (wanted == "auto") {
    if (!device.unified_memory) return Mode::das;
    return offers(device, Mode::sm) ? Mode::sm : offers(device, Mode::svm) ? Mode::svm : Mode::das;
  }
  for (const Mode mode : all_modes) {
    if (wanted != mode_name(mode)) continue;
    if (offers(device, mode)) return mode;
    throw InputError(fmt::format("memory mode {} needs {} SVM, which {} lacks; it has {}", wanted,
                                 mode == Mode::sm ? "fine-grain" : "coarse-grain", device.name,
                                 fmt::join(memory_modes(device), ", ")));
  }
  throw InputError(fmt::format("unknown memory mode '{}'; the choices are auto, das, svm, sm", wanted));
}

std::string reason_for_mode(const DeviceInfo& device, std::string_view wanted) {
  if (wanted != "auto") return "it was asked for";
  if (!device.unified_memory) return "the device's memory is apart from the host's";
  return "it copies least of the modes that the device has";
}

Passages passages_of(const DeviceInfo& device, Mode mode) {
  if (mode == Mode::das) return {Passage::copy, Passage::copy};
  if (mode == Mode::sm) return {Passage::direct, Passage::direct};
  // Where memory is apart, filling through a map is ten times slower than a copy from pinned memory.
  return {device.unified_memory ? Passage::map : Passage::copy, Passage::map};
}

}  // namespace sluice
