#include "components/floats/report/sample_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/component.hpp>
#include <sstream>
#include <utility>

#include "components/floats/file/constraint_file.hpp"
#include "components/floats/report/tally.hpp"

namespace sluice::floats {
namespace {

/// A cross lists the combinations that never came if it has at most so many in all.
constexpr std::size_t max_listed_combinations = 1024;

class SampleReport : public HostComponent {
 public:
  explicit SampleReport(CompiledFile known) : reading{this, std::move(known)} { accept_any_inputs(); }

 private:
  Parameter<OutputPath> path{this, "path", OutputPath{}, "The page to write"};
  Parameter<std::string> title{this, "title", "Samples", "Its heading"};
  Parameter<InputPath> constraints{
      this, "constraints", InputPath{},
      "The file that names the enums' values, and the dist items of a stimulus with items = true"};
  Parameter<OutputPath> json{this, "json", OutputPath{}, "The same findings, as JSON"};
  Parameter<std::vector<std::string>> crosses{this, "crosses", {}, "Integers to count together, each as \"a,b\""};
  Parameter<bool> strict{this, "strict", false, "Fail the run's check if an enum's value or a dist item never came"};
  ReadingParameters reading;

  /// An input to tally, with the two that `stimulus` may give beside it.
  struct Watched {
    const InputPort* values;
    const InputPort* sizes;
    const InputPort* items;
  };
  std::vector<Watched> watched_;
  std::vector<std::uint32_t> first_mentions_;  ///< For each item, the first that is the same
  Findings findings_;
  std::optional<OutputFile> page_file_, json_file_;

  const InputPort* integer_input(const std::string& name, int channels) const {
    const auto found = std::ranges::find(inputs(), name, &InputPort::name);
    const bool fits =
        found != inputs().end() && !(*found)->type().scalar.is_float() && (*found)->type().channels == channels;
    return fits ? *found : nullptr;
  }

  void configure() override {
    if (path->empty() && json->empty() && !strict) throw InputError("needs 'path', 'json' or 'strict'");
    if (strict && constraints->empty())
      throw InputError("'strict' needs 'constraints', which name the values and the items");
    keep_finished_work();
    for (const InputPort* port : inputs()) {
      if (port->name().ends_with(item_suffix)) continue;
      const int length = port->type().channels;
      watched_.push_back({port, length > 1 ? integer_input(port->name() + "_size", 1) : nullptr,
                          integer_input(port->name() + item_suffix, length)});
      findings_.tallies.emplace_back(port->name(), port->type().scalar);
    }
    if (!constraints->empty()) learn_from(*reading.read(constraints->path()));
    for (const std::string& names : *crosses) findings_.crosses.push_back(cross_of(names));
  }

  /// The file also tells which inputs have sizes, and lists what is never hit.
  void learn_from(const Constraints& file) {
    findings_.meaning = file.meaning;
    std::map<Item, std::uint32_t> firsts;
    for (const Item& item : file.items)
      first_mentions_.push_back(
          firsts.try_emplace(item, static_cast<std::uint32_t>(first_mentions_.size())).first->second);
    for (std::size_t i = 0; i < watched_.size(); ++i) {
      Tally& tally = findings_.tallies[i];
      const auto column = std::ranges::find(file.columns, tally.name, &Column::name);
      if (column == file.columns.end()) continue;
      watched_[i].sizes = column->size_column < 0 ? nullptr : integer_input(file.columns[column->size_column].name, 1);
      for (const auto& [value, name] : column->enum_names) tally.enumerators[value] = {name};
      for (const auto& [item, number] : firsts)
        if (watched_[i].items != nullptr && item.column == column - file.columns.begin())
          tally.items[number] = {std::string(file.source.text(item.span))};
    }
  }

  Cross cross_of(std::string names) const {
    std::ranges::replace(names, ',', ' ');
    std::vector<std::string> known;
    known.reserve(watched_.size());
    for (const Watched& one : watched_) known.push_back(one.values->name());
    Cross cross;
    std::istringstream words(names);
    for (std::string name; words >> name;) {
      cross.columns.push_back(std::ranges::find(known, name) - known.begin());
      if (cross.columns.back() == known.size())
        throw InputError(fmt::format("a cross names '{}', which is no variable{}", name, did_you_mean(name, known)));
      if (integer_input(name, 1) == nullptr)
        throw InputError(fmt::format("a cross takes single integers, and '{}' is not one", name));
    }
    if (cross.columns.empty()) throw InputError("a cross names its variables, as in \"kind,size\"");
    list_combinations(cross);
    return cross;
  }

  void list_combinations(Cross& cross) const {
    std::vector<std::vector<Integer>> combinations(1);
    for (const std::size_t column : cross.columns) {
      const Tally& tally = findings_.tallies[column];
      std::vector<Integer> values;
      values.reserve(tally.enumerators.size());
      for (const auto& entry : tally.enumerators) values.push_back(entry.first);
      const Interval whole = tally.enumerators.empty() ? all_keys(tally.type) : Interval{1, 0};
      for (Integer value = whole.low; value <= whole.high && values.size() <= max_listed_combinations; ++value)
        values.push_back(value);
      if (combinations.size() * values.size() > max_listed_combinations) return;
      for (const std::vector<Integer>& shorter : std::exchange(combinations, {})) {
        for (const Integer value : values) combinations.emplace_back(shorter).push_back(value);
      }
    }
    for (const std::vector<Integer>& combination : combinations) cross.counts[combination] = 0;
  }

  void start() override {
    if (!path->empty()) page_file_.emplace(path->path());
    if (!json->empty()) json_file_.emplace(json->path());
  }

  void run() override {
    const std::size_t rows = inputs().front()->count();
    for (const InputPort* port : inputs())
      if (port->count() != rows)
        throw InputError(fmt::format("'{}' has {} rows and '{}' has {}", port->name(), port->count(),
                                     inputs().front()->name(), rows));
    for (std::size_t i = 0; i < watched_.size(); ++i) tally(watched_[i], findings_.tallies[i]);
    for (Cross& cross : findings_.crosses) count(cross, rows);
    findings_.rows += rows;
  }

  static numbers::Bits read(const InputPort& port, std::size_t place) {
    const ScalarType& type = port.type().scalar;
    return numbers::load(type, port.bytes().data() + place * type.bytes());
  }

  void tally(const Watched& watched, Tally& into) const {
    const std::size_t length = watched.values->type().channels;
    for (std::size_t row = 0; row < watched.values->count(); ++row) {
      const std::size_t size =
          watched.sizes != nullptr ? std::min<numbers::Bits>(read(*watched.sizes, row), length) : length;
      for (std::size_t place = row * length; place < row * length + size; ++place) {
        into.add(read(*watched.values, place));
        const auto item = static_cast<std::uint32_t>(watched.items != nullptr ? read(*watched.items, place) : 0);
        if (item == 0) continue;
        Hits& hits = into.items[item <= first_mentions_.size() ? first_mentions_[item - 1] : item - 1];
        if (hits.count++ == 0 && hits.name.empty()) hits.name = fmt::format("item {}", item);
      }
    }
  }

  void count(Cross& cross, std::size_t rows) const {
    std::vector<Integer> values(cross.columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<Integer>(read(*watched_[cross.columns[i]].values, row));
      ++cross.counts[values];
      if (cross.counts.size() > Cross::max_combinations)
        throw InputError(fmt::format(
            "a cross has more than {} combinations: cross narrower variables, such as a `let` of their top bits",
            Cross::max_combinations));
    }
  }

  void finish() override {
    findings_.title = title;
    if (page_file_) {
      page_file_->write(report_page(findings_));
      page_file_->commit();
    }
    if (json_file_) {
      json_file_->write(report_json(findings_));
      json_file_->commit();
    }
    if (const std::vector<std::string> missed = findings_.missed(); strict && !missed.empty())
      throw CheckFailure(fmt::format("these never came in {} samples: {}", findings_.rows, fmt::join(missed, "; ")));
  }
};

}  // namespace

void add_sample_report(Registry& registry, const CompiledFile& known) {
  registry.add("sample_report", "Writes a page of histograms, and counts corner values and dist items",
               [known] { return std::make_unique<SampleReport>(known); });
}

}  // namespace sluice::floats
