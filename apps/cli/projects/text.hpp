// Filling in templates, and quoting users' text for the language that it goes into.
#pragma once

#include <map>
#include <sluice/files.hpp>
#include <sluice/value.hpp>

namespace sluice::cli {

using Fields = std::map<std::string, std::string>;

/// Replaces each @field@ of a template. What is put in is never looked at again.
std::string fill(const EmbeddedFile& pattern, const Fields& fields);
/// `version` and `prefix`, with which a project's find_package() finds the Sluice that is running.
Fields package_fields();

/// Letters and digits, with one underscore for each run of anything else between them.
std::string identifier_from(std::string_view text);
/// One argument in CMake.
std::string cmake_string(std::string_view text);
/// An expression in plain ASCII on one line, so it is safe in a // comment too.
std::string cpp_string(std::string_view text);
/// An expression that converts to this Value, given the names List and Table.
std::string cpp_value(const Value& value);

/// Of UTF-8 text.
std::size_t count_characters(std::string_view text);

}  // namespace sluice::cli
