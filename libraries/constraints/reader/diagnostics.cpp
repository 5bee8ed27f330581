#include "libraries/constraints/reader/diagnostics.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>

namespace sluice::floats::sv {
namespace {

constexpr std::size_t max_messages = 100;

std::vector<std::string> pointed(const SourceFile& source, const std::map<SourceRange, std::string>& messages) {
  std::vector<std::string> texts;
  for (const auto& [span, message] : messages) {
    if (texts.size() == max_messages) {
      texts.push_back(fmt::format("and {} more", messages.size() - max_messages));
      break;
    }
    texts.push_back(source.point_at(span, message));
  }
  return texts;
}

}  // namespace

void Diagnostics::refuse_errors(const SourceFile& source) const {
  if (has_errors()) throw InputError(fmt::format("{}", fmt::join(pointed(source, errors_), "\n")));
}

std::vector<std::string> Diagnostics::warnings(const SourceFile& source) const { return pointed(source, warnings_); }

}  // namespace sluice::floats::sv
