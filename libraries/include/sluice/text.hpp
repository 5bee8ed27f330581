// Forms of text that reports and generated projects store. Files are read back by later releases, so neither changes.
#pragma once

#include <sluice/export.h>

#include <string>
#include <string_view>

namespace sluice {

/// One argument of a shell command, quoted only if need be.
SLUICE_API std::string shell_word(std::string_view text);

/// 64-bit FNV-1a, as 16 hex digits. It tells an edited file from the original, and is no defence against forgery.
SLUICE_API std::string hex_digest(std::string_view bytes);

}  // namespace sluice
