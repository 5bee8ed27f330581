#include "components/campaigns/ranking.hpp"

#include "cases_h.hpp"
#include "ranking_cl.hpp"
#include "tallying_cl.hpp"

namespace sluice::campaigns {
namespace {

constexpr std::size_t entry_bytes = 2 * sizeof(std::uint64_t);

}  // namespace

Source RankingCheck::cases_source() { return cases_h; }

void RankingCheck::define_tally(const std::vector<Source>& sources, std::uint32_t verdicts, std::size_t counter_words) {
  counter_words_ = counter_words;
  verdicts_ = verdicts;
  std::vector<Source> tally_sources{cases_h, tallying_cl};
  tally_sources.insert(tally_sources.end(), sources.begin(), sources.end());
  tally_.define(std::move(tally_sources), "tally");
  nominate_.define({cases_h, tallying_cl, ranking_cl}, "nominate");
  rank_.define({cases_h, tallying_cl, ranking_cl}, "rank");
  const std::size_t lanes = device().kind == DeviceInfo::Kind::cpu ? 1 : 256;
  tally_.prefer_local(lanes);
  nominate_.prefer_local(lanes);
  rank_.prefer_local(loop_limit() ? 32 : lanes);
}

/// A lone work-item needs a long stretch to pay for its counters. `rank` reads WORST_KEPT stretches in one launch.
std::uint32_t RankingCheck::samples_a_stretch() const {
  if (loop_limit()) return 4096;
  return tally_.local_size()[0] == 1 ? 32768 : 8192;
}

void RankingCheck::require_loops_uncut(std::uint32_t share, std::uint32_t stretches) const {
  constexpr std::size_t rounds_to_write_a_case = 128;
  const std::size_t lanes = rank_.local_size()[0];
  const std::size_t rounds = WORST_KEPT * ((share + stretches) / lanes + 2 * lanes + rounds_to_write_a_case);
  if (loop_limit() && rounds > *loop_limit())
    throw InputError("this driver would end a loop early while ranking the worst cases; set a smaller batch");
}

void RankingCheck::tally_and_rank(const Argument& tags, const Argument& errors, std::uint32_t count,
                                  const Columns& columns, const Header& header, const OutputPort& findings) {
  if (count == 0) return;
  const std::uint32_t share = samples_a_stretch(), stretches = (count - 1) / share + 1;
  require_loops_uncut(share, stretches);
  kept_.resize((verdicts_ + 1) * WORST_KEPT * sizeof(std::uint64_t));
  marks_.resize(stretches * sizeof(std::uint32_t));
  nominees_.resize(entry_bytes * verdicts_ * stretches);
  std::array<std::uint32_t, 8> column_bytes{};
  for (std::size_t i = 0; i < columns.size(); ++i) column_bytes[i] = columns[i]->type().scalar.bytes();

  const auto groups = [](const Kernel& kernel, std::size_t number) { return Range(number * kernel.local_size()[0]); };
  const auto entries = [](const Kernel& kernel) { return Local{entry_bytes * kernel.local_size()[0]}; };
  tally_.launch_over(groups(tally_, stretches), tags, errors, count, share, kept_, marks_, findings,
                     Local{counter_words_ * sizeof(std::uint32_t)}, Local{sizeof(std::uint32_t)});
  nominate_.launch_over(groups(nominate_, std::size_t{verdicts_} * stretches), tags, errors, count, share, stretches,
                        marks_, nominees_, entries(nominate_));
  rank_.launch_over(groups(rank_, verdicts_), tags, errors, count, share, stretches, nominees_, kept_, *columns[0],
                    *columns[1], *columns[2], *columns[3], *columns[4], column_bytes, header, findings, entries(rank_));
}

}  // namespace sluice::campaigns
