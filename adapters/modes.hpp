// The memory modes: which a device has, and what each means for data that crosses to or from the host.
#pragma once

#include <sluice/device_info.hpp>
#include <string_view>

namespace sluice {

enum class Mode { das, svm, sm };

std::string mode_name(Mode mode);

/// `wanted` is a mode's name or "auto". Throws an InputError that names the modes that would work.
///
/// "auto" avoids copies where host and device share memory: sm, else svm. Where memory is apart, shared memory only
/// hides the transfers and slows them, so it takes das.
Mode choose_mode(const DeviceInfo& device, std::string_view wanted);

/// Why choose_mode() gives what it gives, for the log.
std::string reason_for_mode(const DeviceInfo& device, std::string_view wanted);

/// The cheapest way for data to cross.
enum class Passage { copy, map, direct };
struct Passages {
  Passage to_device, to_host;
};
Passages passages_of(const DeviceInfo& device, Mode mode);

}  // namespace sluice
