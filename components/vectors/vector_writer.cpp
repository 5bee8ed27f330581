#include "components/vectors/vector_writer.hpp"

#include <algorithm>
#include <optional>
#include <sluice/in_order.hpp>
#include <string>

#include "components/vectors/lines.hpp"
#include "libraries/support/frame_file.hpp"

namespace sluice::vectors {
namespace {

Bits element_of(const InputPort& port, std::size_t row) {
  return numbers::load(port.type().scalar, &port.bytes()[row * port.type().bytes()]);
}

class VectorWriter : public HostComponent {
 public:
  VectorWriter(const Operation& operation, ClassTally& tally)
      : operation_(operation),
        tally_(tally),
        result_(this, "result", ElementType{operation.to}),
        flags_(this, "flags", element_type_of<std::uint8_t>) {}

 private:
  struct Chunk {
    std::string text;
    ClassTally tally;
  };

  void declare() override {
    for (int i = 0; i < operation_.operand_count(); ++i) operands_.push_back(&add_input(operand_names.at(i)));
  }

  void start() override { file_.emplace(path_->path()); }

  void run() override {
    constexpr std::size_t rows_in_chunk = 4096;
    InOrder<Chunk> chunks;
    const auto write_chunk = [&] {
      const Chunk chunk = chunks.take();
      file_->write(chunk.text);
      tally_.add(chunk.tally);
    };
    for (std::size_t first = 0; first < result_.count(); first += rows_in_chunk) {
      if (!chunks.has_room()) write_chunk();
      chunks.add([this, rows = Rows{first, std::min(rows_in_chunk, result_.count() - first)}] { return print(rows); });
    }
    while (!chunks.empty()) write_chunk();
    file_->end_frame();
  }

  Chunk print(Rows rows) const {
    Chunk chunk;
    for (std::size_t row = rows.first; row < rows.first + rows.count; ++row) {
      Vector vector{.result = element_of(result_, row), .flags = static_cast<unsigned>(element_of(flags_, row))};
      for (std::size_t i = 0; i < operands_.size(); ++i) vector.operands.at(i) = element_of(*operands_[i], row);
      append_operands(chunk.text, operation_, vector);
      chunk.text += ' ';
      append_outcome(chunk.text, operation_, vector);
      chunk.text += '\n';
      chunk.tally.add(classify(operation_, vector.operands));
    }
    return chunk;
  }

  void finish() override { file_->commit(); }

  Operation operation_;
  ClassTally& tally_;
  Parameter<OutputPath> path_{this, "path", required, "The file of vectors, or \"-\" for standard output"};
  InputPort result_, flags_;
  std::vector<const InputPort*> operands_;
  std::optional<FrameFile> file_;
};

}  // namespace

std::unique_ptr<Component> make_vector_writer(const Operation& operation, ClassTally& tally) {
  return std::make_unique<VectorWriter>(operation, tally);
}

}  // namespace sluice::vectors
