// write_vectors(): a system of a stimulus, a float_unit and a writer.
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <sluice/vectors.hpp>

#include "components/vectors/classes.hpp"
#include "components/vectors/vector_writer.hpp"
#include "libraries/support/scratch_folder.hpp"

namespace sluice::vectors {
namespace {

constexpr const char* writer_type = "vector_writer";

/// Small batches bring the first lines soon.
constexpr std::size_t vectors_in_batch = 1 << 18;

/// Elsewhere these endings choose a format, so hex lines under one would pass for what they are not.
void require_hex_ending(const std::filesystem::path& output) {
  for (const char* ending : {".npy", ".npz", ".csv", ".tsv", ".json", ".jsonl"}) {
    if (output.extension() == ending)
      throw InputError(output.string() + ": vectors are written as lines of hex, so give an ending such as .hex");
  }
}

System vector_system(const std::string& name, const Operation& operation, const std::filesystem::path& classes,
                     const VectorOptions& options) {
  System system = System::parse("");
  Section& stimulus = system.add("stimulus", "stimulus")
                          .set("constraints", classes)
                          .set("count", options.count)
                          .set("seed", options.seed)
                          .set("first", options.first)
                          .set("batch", vectors_in_batch);
  stimulus.set("where", Value(Value::List(options.where.begin(), options.where.end())));
  system.add("unit", "float_unit")
      .set("operation", name)
      .set("rounding", options.mode.rounding)
      .set("tininess", options.mode.tininess)
      .set("flush_to_zero", options.mode.flush_to_zero)
      .set("denormals_are_zero", options.mode.denormals_are_zero);
  system.add("output", writer_type)
      .set("path", options.output)
      .input("result", "unit.result")
      .input("flags", "unit.flags");
  for (int i = 0; i < operation.operand_count(); ++i) {
    const std::string operand = operand_names.at(i);
    for (const char* reader : {"unit", "output"}) system[reader].input(operand, "stimulus." + operand);
  }
  options.overrides.apply_to(system);
  if (system["unit"].find("operation")->value.as_string() != name)
    throw InputError("unit.operation cannot be set: the classes and the summary are those of " + name);
  return system;
}

}  // namespace
}  // namespace sluice::vectors

sluice::WrittenVectors sluice::write_vectors(const std::string& operation, const VectorOptions& options) {
  const auto named = vectors::Operation::named(operation);
  vectors::mode_bits(options.mode);  // Refuses an unknown word in the caller's terms, not in the system's.
  vectors::require_hex_ending(options.output);
  const ScratchFolder scratch;
  const std::filesystem::path classes = options.classes.value_or(scratch.path() / (operation + ".sv"));
  if (!options.classes) write_file(classes, vector_classes(operation));

  vectors::ClassTally tally;
  RunOptions run{.on_warning = options.on_warning};
  run.registry.add(vectors::writer_type, "Writes vectors", [&] { return vectors::make_vector_writer(named, tally); });
  Pipeline pipeline(vectors::vector_system(operation, named, classes, options), run);
  // Fewer vectors than were asked for must not take an earlier file's place.
  const Summary summary =
      run_monitored(pipeline, options.monitor, is_stream(options.output) ? OnStop::finish : OnStop::cancel);
  return {tally.counts(vectors::classes_of(named)), summary};
}
