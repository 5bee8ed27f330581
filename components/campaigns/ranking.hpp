// Counting a frame's judged samples on the device, and finding the worst of each verdict.
#pragma once

#include <array>
#include <sluice/component.hpp>
#include <vector>

#include "components/campaigns/cases.h"

namespace sluice::campaigns {

/// The base of a check. It judges each sample into a tag and an error, and this class makes `findings` of those.
class RankingCheck : public DeviceComponent {
 protected:
  using Header = std::array<std::uint32_t, HEADER_WORDS>;
  using Columns = std::array<const Port*, CASE_COLUMNS>;

  /// The layout of cases.h, for a kernel that writes tags.
  static Source cases_source();

  /// In configure(). The sources follow tallying.cl, and have the check's own
  ///   kernel void tally(tags, errors, count, share, kept, marks, findings, local counters, local group_marks)
  /// which stores each stretch's `group_marks` in `marks`. The local memory comes as arguments because PoCL 3.1 loses
  /// what a helper that is not inlined writes to a kernel's own.
  void define_tally(const std::vector<Source>& sources, std::uint32_t verdicts, std::size_t counter_words);

  /// In run(), with `findings` cleared. There are `count` tags of 32 bits, and as many errors of 64, which are compared
  /// as unsigned integers and are below the largest. A case shows its values of the `columns`.
  void tally_and_rank(const Argument& tags, const Argument& errors, std::uint32_t count, const Columns& columns,
                      const Header& header, const OutputPort& findings);

 private:
  std::uint32_t samples_a_stretch() const;
  void require_loops_uncut(std::uint32_t share, std::uint32_t stretches) const;

  GroupKernel tally_{this}, nominate_{this}, rank_{this};
  Buffer kept_{this}, marks_{this}, nominees_{this};
  std::uint32_t verdicts_ = 0;
  std::size_t counter_words_ = 0;
};

}  // namespace sluice::campaigns
