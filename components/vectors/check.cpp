// check_vectors(): judges a design's results on the host.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <sluice/error.hpp>
#include <sluice/in_order.hpp>
#include <sluice/vectors.hpp>
#include <utility>

#include "components/vectors/classes.hpp"
#include "components/vectors/lines.hpp"

namespace sluice::vectors {
namespace {

struct Line {
  std::uint64_t number;
  Vector vector;
};

struct WrongLine {
  Line line;
  Vector expected;
  Classes classes;
};

std::vector<Line> read_chunk(VectorReader& reader) {
  constexpr std::size_t lines_in_chunk = 4096;
  std::vector<Line> lines;
  while (lines.size() < lines_in_chunk) {
    const std::optional<Vector> vector = reader.next();
    if (!vector) break;
    lines.push_back({reader.line_number(), *vector});
  }
  return lines;
}

class Judge {
 public:
  Judge(const Operation& operation, const CheckOptions& options)
      : operation_(operation), options_(options), mode_(mode_bits(options.mode)) {}

  std::vector<WrongLine> find_wrong(const std::vector<Line>& lines) const {
    std::vector<WrongLine> wrong;
    for (const Line& line : lines) {
      const Operands& operands = line.vector.operands;
      const numbers::Rounded expected = operation_.evaluate(operands, mode_);
      if (matches(line.vector, expected)) continue;
      wrong.push_back({line, {operands, expected.bits, expected.flags}, classify(operation_, operands)});
    }
    return wrong;
  }

  CheckedVectors::Mismatch describe(const WrongLine& wrong) const {
    CheckedVectors::Mismatch mismatch{.line = wrong.line.number, .classes = names_of(wrong.classes)};
    append_operands(mismatch.operands, operation_, wrong.expected);
    mismatch.found = outcome_text(wrong.line.vector);
    mismatch.expected = outcome_text(wrong.expected);
    return mismatch;
  }

 private:
  bool matches(const Vector& found, const numbers::Rounded& expected) const {
    const bool are_nans = numbers::is_nan(operation_.to, found.result) && numbers::is_nan(operation_.to, expected.bits);
    return (found.result == expected.bits || (are_nans && !options_.exact_nans)) &&
           (found.flags == expected.flags || options_.ignore_flags);
  }

  std::string outcome_text(const Vector& vector) const {
    if (options_.ignore_flags) return numbers::to_hex(vector.result, operation_.to.bits);
    std::string text;
    append_outcome(text, operation_, vector);
    return text;
  }

  Operation operation_;
  CheckOptions options_;
  int mode_;
};

CheckedVectors check_all(VectorReader& reader, const Judge& judge, std::uint64_t most_shown) {
  CheckedVectors checked;
  ClassTally tally;
  InOrder<std::vector<WrongLine>> chunks;
  const auto take_chunk = [&] {
    for (const WrongLine& wrong : chunks.take()) {
      if (checked.mismatches++ < most_shown) checked.first_mismatches.push_back(judge.describe(wrong));
      tally.add(wrong.classes);
    }
  };
  for (;;) {
    std::vector<Line> lines = read_chunk(reader);
    if (lines.empty()) break;
    checked.count += lines.size();
    if (!chunks.has_room()) take_chunk();
    chunks.add([&judge, chunk = std::move(lines)] { return judge.find_wrong(chunk); });
  }
  while (!chunks.empty()) take_chunk();
  checked.mismatches_by_class = tally.counts({});
  std::ranges::stable_sort(checked.mismatches_by_class, std::greater(), &ClassCount::count);
  return checked;
}

}  // namespace
}  // namespace sluice::vectors

sluice::CheckedVectors sluice::check_vectors(const std::string& operation, const std::filesystem::path& results,
                                             const CheckOptions& options) {
  const auto named = vectors::Operation::named(operation);
  const vectors::Judge judge(named, options);
  vectors::VectorReader reader(results, named, !options.ignore_flags);
  CheckedVectors checked = vectors::check_all(reader, judge, options.most_shown);
  if (checked.count == 0)
    throw InputError(fmt::format("{} has no vectors; a line that begins with # or // is a comment", reader.name()));
  if (options.count && checked.count != *options.count)
    throw InputError(fmt::format("{} has {} vectors, not {}", reader.name(), checked.count, *options.count));
  return checked;
}
