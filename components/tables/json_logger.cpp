#include <fmt/format.h>

#include <sluice/component.hpp>

#include "components/tables/tables.hpp"
#include "libraries/formats/tables/json_text.hpp"
#include "libraries/numbers/text.hpp"
#include "libraries/support/frame_file.hpp"

namespace sluice::tables {
namespace {

/// `count` items, with commas between them.
template <class AppendItem>
void append_list(std::string& line, std::size_t count, AppendItem append_item) {
  line += '[';
  for (std::size_t i = 0; i < count; ++i) {
    if (i != 0) line += ',';
    append_item(i);
  }
  line += ']';
}

/// JSON has no number for an infinity or a NaN, so those are strings, as in a table.
void append_element(std::string& line, const InputPort& port, std::size_t index) {
  const ElementType& type = port.type();
  const auto append_channel = [&](std::size_t channel) {
    const numbers::Bits value =
        numbers::load(type.scalar, &port.bytes()[index * type.bytes() + channel * type.scalar.bytes()]);
    const std::string text = numbers::to_table_text(type.scalar, value);
    line += type.scalar.is_float() && !numbers::is_finite(type.scalar, value) ? to_json_string(text) : text;
  };
  if (type.channels == 1) return append_channel(0);
  append_list(line, type.channels, append_channel);
}

class JsonLogger : public HostComponent {
 public:
  JsonLogger() {
    accept_any_inputs();
    keep_finished_work();
  }

 private:
  Parameter<OutputPath> path{this, "path", required, "A .jsonl file, or \"-\" for standard output"};
  std::vector<bool> is_single_;  ///< By input: one value a frame, and not a list that happens to have one
  std::optional<FrameFile> file_;

  void configure() override {
    for (const InputPort* port : inputs()) {
      if (port->name() == "index" || port->name() == "timestamp_ns")
        throw InputError(fmt::format("each line has its own '{}'; give that input another name", port->name()));
      is_single_.push_back(port->shape() == Shape::batch(1));
    }
  }

  void start() override { file_.emplace(path->path()); }

  void run() override {
    std::string line = fmt::format(R"({{"index":{},"timestamp_ns":{})", frame_info().index, frame_info().timestamp_ns);
    for (std::size_t i = 0; i < inputs().size(); ++i) {
      const InputPort& port = *inputs()[i];
      const auto append_row = [&](std::size_t y) {
        append_list(line, port.width(), [&](std::size_t x) { append_element(line, port, y * port.width() + x); });
      };
      line += fmt::format(",{}:", to_json_string(port.name()));
      if (port.shape().is_image()) {
        append_list(line, port.height(), append_row);
      } else if (is_single_[i] && port.count() == 1) {
        append_element(line, port, 0);
      } else {
        append_row(0);
      }
    }
    file_->write(line + "}\n");
    file_->end_frame();
  }

  void finish() override { file_->commit(); }
};

}  // namespace

void add_json_logger(Registry& registry) {
  registry.add<JsonLogger>("json_logger", "Writes a JSON line a frame, with its index, its timestamp and the inputs");
}

}  // namespace sluice::tables
