// Users' text, made safe for the language that it goes into.
#pragma once

#include <string>
#include <string_view>

namespace sluice {

/// One argument of a shell command, quoted only if need be. Stored reports hold such words and are written again byte
/// for byte, so what counts as plain never changes.
std::string shell_word(std::string_view text);

/// For an element's text, or an attribute in double quotes.
std::string html_text(std::string_view text);

}  // namespace sluice
