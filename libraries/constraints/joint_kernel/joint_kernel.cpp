#include "libraries/constraints/joint_kernel/joint_kernel.hpp"

#include <fmt/format.h>
#include <sluice/error.hpp>

#include "joint_cl.hpp"
#include "libraries/constraints/joint_kernel/term_writer.hpp"
#include "libraries/constraints/kernel/code.hpp"
#include "libraries/constraints/kernel/draw_kernel.hpp"
#include "libraries/numbers/device_library.hpp"
#include "ranks_cl.hpp"
#include "sample_cl.hpp"
#include "steps_h.hpp"
#include "walks_cl.hpp"
#include "words_cl.hpp"

namespace sluice::floats::sv {
namespace {

constexpr std::size_t max_generated_bytes = 2 << 20;

std::string in_full(const TermWriter& writer) { return rolled({separated(writer.text())}); }

/// A draw that fails is aimed, and judged again, before it is given up.
std::string check_functions(const Terms& terms, const std::vector<GroupCheck>& checks, FloatUses& uses) {
  std::string functions, cases;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    TermWriter judge(terms, uses);
    const std::string holds = judge.value(checks[i].condition);
    const Code code = separated(fmt::format("{}    return {};\n", judge.text(), holds));
    functions += fmt::format("OUT_OF_LINE bool holds{}(const sample_t* s) {{\n{}}}\n", i, rolled({code}));
    cases += fmt::format("  case {0}:\n  if (holds{0}(s)) return true;\n", i);
    for (const Aim& aim : checks[i].aims) {
      TermWriter builder(terms, uses);
      builder.aim(aim);
      cases += fmt::format("{}  if (holds{}(s)) return true;\n", in_full(builder), i);
    }
    cases += "  break;\n";
  }
  return fmt::format(
      "{}static bool passes(sample_t* s, uint check) {{\n  switch (check) {{\n{}  default: break;\n  }}\n  return "
      "false;\n}}\n",
      functions, cases);
}

/// Each in a block of its own, so that those of an array become a loop.
std::string define_function(const Terms& terms, const std::vector<ComputedCell>& defined, FloatUses& uses) {
  std::vector<Code> blocks;
  for (const ComputedCell& one : defined) {
    TermWriter writer(terms, uses);
    writer.store(one.cell, one.value, one.is_signed);
    blocks.push_back(separated(writer.text()));
  }
  return fmt::format("static void define(sample_t* s) {{\n{}}}\n", rolled(blocks));
}

/// All in one block, so that a result and its flags share their operation.
std::string lets_function(const Terms& terms, const std::vector<ComputedCell>& lets, FloatUses& uses) {
  TermWriter writer(terms, uses);
  for (const ComputedCell& let : lets) writer.store(let.cell, let.value, let.is_signed);
  return fmt::format("static void compute_lets(sample_t* s) {{\n{}}}\n", in_full(writer));
}

}  // namespace

std::vector<Source> joint_kernel(const Terms& terms, const std::vector<GroupCheck>& checks,
                                 const std::vector<ComputedCell>& defined, const std::vector<ComputedCell>& lets,
                                 const DeviceInfo& device) {
  FloatUses uses;
  std::string generated;
  bool is_whole = true;
  try {
    generated = check_functions(terms, checks, uses);
    generated += define_function(terms, defined, uses);
    generated += lets_function(terms, lets, uses);
  } catch (const TooLarge&) {
    is_whole = false;
  }
  if (!is_whole || generated.size() > max_generated_bytes)
    throw InputError(fmt::format("the constraints make a kernel of more than {} MiB", max_generated_bytes >> 20));

  std::vector<Source> sources = draw_library(uses.formats, device);
  sources.emplace(sources.begin(), "settings.cl",
                  fmt::format("#define ON_CPU {:d}\n", device.kind == DeviceInfo::Kind::cpu));
  if (!uses.aimed.empty()) sources.emplace_back("aims.cl", numbers::rounded_library(uses.aimed));
  for (const auto& [to, from] : uses.conversions)
    sources.emplace_back("conversion.cl", numbers::conversion_library(to, from));
  for (const int word : {32, 64, 128})
    sources.emplace_back("words.cl", numbers::instantiate(words_cl.text, numbers::f32_type, word));
  sources.insert(sources.end(), {steps_h, sample_cl, walks_cl, ranks_cl, {"constraints.cl", generated}, joint_cl});
  return sources;
}

}  // namespace sluice::floats::sv
