#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sluice/error.hpp>

namespace sluice {
namespace {

/// Edits between two names, ignoring case. Swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string did_you_mean(std::string_view unknown, const std::vector<std::string>& known) {
  constexpr std::size_t longest_compared = 80;
  constexpr std::size_t most_listed = 24;
  const std::string* nearest = nullptr;
  std::size_t least = (unknown.size() + 1) / 3 + 1;
  for (const std::string& name : known) {
    if (std::max(name.size(), unknown.size()) > longest_compared) continue;
    if (const std::size_t distance = edit_distance(unknown, name); distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  if (nearest != nullptr) return fmt::format("; did you mean '{}'?", *nearest);
  if (known.empty() || known.size() > most_listed) return "";
  return fmt::format("; {} {}", known.size() == 1 ? "the only choice is" : "the choices are", fmt::join(known, ", "));
}

}  // namespace sluice
