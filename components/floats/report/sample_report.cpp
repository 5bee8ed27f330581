#include "components/floats/report/sample_report.hpp"

#include <fmt/format.h>

#include <sluice/component.hpp>

#include "components/floats/report/tally.hpp"
#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {
namespace {

class SampleReport : public HostComponent {
 public:
  SampleReport() { accept_any_inputs(); }

 private:
  Parameter<OutputPath> path{this, "path", required, "The page to write"};
  Parameter<std::string> title{this, "title", "Samples", "Its heading"};
  Parameter<InputPath> constraints{this, "constraints", InputPath{},
                                   "The file that names the dist items, for a stimulus with items = true"};

  /// An input to tally, with the two that `stimulus` may give beside it.
  struct Watched {
    const InputPort* values;
    const InputPort* sizes;
    const InputPort* items;
  };
  std::vector<Watched> watched_;
  std::vector<Tally> tallies_;
  std::vector<std::string> item_names_;
  std::optional<OutputFile> file_;
  std::uint64_t rows_ = 0;

  const InputPort* integer_input(const std::string& name, int channels) const {
    const auto found = std::ranges::find(inputs(), name, &InputPort::name);
    const bool fits =
        found != inputs().end() && !(*found)->type().scalar.is_float() && (*found)->type().channels == channels;
    return fits ? *found : nullptr;
  }

  void configure() override {
    keep_finished_work();
    for (const InputPort* port : inputs()) {
      if (port->name().ends_with(item_suffix)) continue;
      const int length = port->type().channels;
      watched_.push_back({port, length > 1 ? integer_input(port->name() + "_size", 1) : nullptr,
                          integer_input(port->name() + item_suffix, length)});
      tallies_.emplace_back(port->name(), port->type().scalar);
    }
    if (!constraints->empty()) read_constraints();
  }

  /// They also tell which inputs have sizes, and list the items that are never hit.
  void read_constraints() {
    const SourceFile source = SourceFile::read(constraints->path());
    const Program program = compile(source);
    for (const Item& item : program.items) item_names_.emplace_back(source.text(item.span));
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
      const std::vector<Column>& columns = program.model.columns;
      const auto column = std::ranges::find(columns, tallies_[i].name, &Column::name);
      if (column == columns.end()) continue;
      watched_[i].sizes = column->size_column < 0 ? nullptr : integer_input(column->name + "_size", 1);
      for (std::uint32_t item = 0; watched_[i].items != nullptr && item < program.items.size(); ++item)
        if (program.items[item].column == column - columns.begin()) tallies_[i].items[item] = 0;
    }
  }

  void start() override { file_.emplace(path->path()); }

  void run() override {
    const std::size_t rows = inputs().front()->count();
    for (const InputPort* port : inputs())
      if (port->count() != rows)
        throw InputError(fmt::format("'{}' has {} rows and '{}' has {}", port->name(), port->count(),
                                     inputs().front()->name(), rows));
    for (std::size_t i = 0; i < watched_.size(); ++i) tally(watched_[i], tallies_[i]);
    rows_ += rows;
  }

  static numbers::Bits read(const InputPort& port, std::size_t place) {
    const ScalarType& type = port.type().scalar;
    return numbers::load(type, port.bytes().data() + place * type.bytes());
  }

  static void tally(const Watched& watched, Tally& into) {
    const std::size_t length = watched.values->type().channels;
    for (std::size_t row = 0; row < watched.values->count(); ++row) {
      const std::size_t size =
          watched.sizes != nullptr ? std::min<numbers::Bits>(read(*watched.sizes, row), length) : length;
      for (std::size_t place = row * length; place < row * length + size; ++place) {
        into.add(read(*watched.values, place));
        const auto item = static_cast<std::uint32_t>(watched.items != nullptr ? read(*watched.items, place) : 0);
        if (item > 0) ++into.items[item - 1];
      }
    }
  }

  void finish() override {
    if (!file_) return;
    file_->write(report_page(title, rows_, tallies_, item_names_));
    file_->commit();
  }
};

}  // namespace

void add_sample_report(Registry& registry) {
  registry.add<SampleReport>("sample_report", "Writes a page of histograms, and counts corner values and dist items");
}

}  // namespace sluice::floats
