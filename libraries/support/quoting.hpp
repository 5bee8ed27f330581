// Users' text, made safe for the language that it goes into. shell_word() is public.
#pragma once

#include <sluice/text.hpp>
#include <string>
#include <string_view>

namespace sluice {

/// For an element's text, or an attribute in double quotes.
std::string html_text(std::string_view text);

}  // namespace sluice
