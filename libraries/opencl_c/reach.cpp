#include "libraries/opencl_c/reach.hpp"

namespace sluice::opencl_c {

Reach::Reach(const Outline& outline, const std::string& kernel) {
  if (!outline.is_whole || !outline.functions.contains(kernel)) {
    code_ = outline.code;
    return;
  }
  std::set<std::string> reached;
  code_ = {kernel};
  for (std::size_t at = 0; at < code_.size(); ++at) {
    const auto called = outline.functions.find(code_[at]);
    if (called == outline.functions.end() || !reached.insert(called->first).second) continue;
    for (const Function& function : called->second)
      code_.insert(code_.end(), function.body.begin(), function.body.end());
  }
}

std::set<std::string> Reach::names_from(std::string_view prefix) const {
  std::set<std::string> names;
  for (const std::string& token : code_) {
    if (token.starts_with(prefix)) names.insert(token);
  }
  return names;
}

bool Reach::waits_for_group() const {
  for (std::size_t at = 0; at < code_.size(); ++at) {
    const std::string& name = code_[at];
    const bool is_collective = name == "barrier" || name == "wait_group_events" || name.starts_with("work_group_") ||
                               name.starts_with("sub_group_");
    if (is_collective && token_at(code_, at + 1) == "(") return true;
  }
  return false;
}

bool Reach::is_flat() const {
  bool asks = false;
  for (std::size_t at = 0; at < code_.size(); ++at) {
    if (code_[at] == "get_global_linear_id") return false;
    if (!is_one_of(code_[at], {"get_global_id", "get_group_id", "get_local_id"})) continue;
    if (token_at(code_, at + 2) != "0" || token_at(code_, at + 3) != ")") return false;
    asks = true;
  }
  return asks;
}

}  // namespace sluice::opencl_c
