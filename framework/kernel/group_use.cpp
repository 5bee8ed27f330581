#include "framework/kernel/group_use.hpp"

#include "libraries/opencl_c/reach.hpp"

namespace sluice {
namespace {

bool has_any(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

/// A barrier may stand under a false #if, which only the compiler can tell. It counts those that it sees.
bool compiles_a_barrier(KernelCode code, Compiler& compiler) {
  const Source counter(
      "counter", "#undef barrier\n#define barrier(flags) (void)__COUNTER__\nenum { sluice_first = __COUNTER__ };");
  code.sources.insert(code.sources.begin(), counter);
  const std::string name = "the barriers of kernel '" + code.entry + "'";
  return compiler.evaluate(program_text(code), {"__COUNTER__ - sluice_first - 1"}, name).at(0) != 0;
}

}  // namespace

GroupUse group_use_of(const KernelCode& code, Compiler& compiler) {
  const std::string text = program_text(code).text;
  const bool may_ask = has_any(text, {"get_global_size", "get_num_groups"});
  const bool may_use_group =
      code.guarded && has_any(text, {"local", "barrier", "wait_group_events", "work_group_", "sub_group_"});
  if (!may_ask && !may_use_group) return {};
  const opencl_c::Reach reach(opencl_c::outline_of(text), code.entry);
  GroupUse use{reach.asks_size_of_range(), reach.mentions("local") || reach.mentions("__local")};
  if (!may_use_group || !reach.waits_for_group()) return use;
  use.has_barrier =
      reach.mentions("work_group_barrier") || (reach.mentions("barrier") && compiles_a_barrier(code, compiler));
  use.waits_for_group = use.has_barrier || !reach.mentions("barrier");
  return use;
}

}  // namespace sluice
