// The worst cases of a `findings` port, on the host.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "components/campaigns/cases.h"
#include "libraries/numbers/encoding.hpp"

namespace sluice::campaigns {

struct RankedCase {
  std::uint32_t place, tag;
  std::uint64_t error;
  std::array<numbers::Bits, CASE_COLUMNS> values;
};

inline std::vector<RankedCase> ranked_cases(std::span<const std::uint32_t> findings, int verdicts) {
  std::vector<RankedCase> cases;
  for (int slot = 0; slot < verdicts * WORST_KEPT; ++slot) {
    const auto words = findings.subspan(CASE_AT(slot), CASE_WORDS);
    if (words[CASE_PRESENT] == 0) continue;
    const std::uint64_t error = std::uint64_t{words[CASE_ERROR_HIGH]} << 32 | words[CASE_ERROR_LOW];
    RankedCase& found = cases.emplace_back(RankedCase{words[CASE_PLACE], words[CASE_TAG], error, {}});
    std::memcpy(found.values.data(), &words[CASE_VALUES], sizeof found.values);
  }
  return cases;
}

/// Adds a case to the worst of its verdict, which stay in order and few. `Case::is_worse_than` gives that order.
template <class Case>
void keep_if_among_worst(std::vector<Case>& worst, const Case& found) {
  auto place = worst.begin();
  while (place != worst.end() && place->is_worse_than(found)) ++place;
  worst.insert(place, found);
  if (worst.size() > WORST_KEPT) worst.pop_back();
}

}  // namespace sluice::campaigns
