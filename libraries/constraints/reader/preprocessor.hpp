// Macros, conditions and includes.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "libraries/constraints/reader/tokens.hpp"

namespace sluice::floats::sv {

/// An unknown macro or a missing include becomes a `problem` token. UVM's own leave nothing.
class Preprocessor {
 public:
  /// Included files are appended to `source`.
  explicit Preprocessor(SourceFile& source) : source_(source) {}

  /// As `--define`: the file's own `define` of that name is passed over.
  void impose(const std::string& name, SourceRange value);
  /// Macros stay defined for later calls. Includes are looked for in `folder`, then in the first call's.
  std::vector<Token> expand(SourceRange part, const std::filesystem::path& folder);

  bool was_used(const std::string& macro) const { return used_.contains(macro); }
  const std::vector<std::filesystem::path>& included() const { return included_; }

 private:
  using Tokens = std::vector<Token>;
  struct Macro {
    bool takes_arguments = false;
    std::vector<std::string> parameters{};
    std::vector<Tokens> fallbacks{};
    Tokens body{};
  };
  /// One `ifdef`, up to its `endif`.
  struct Condition {
    SourceRange span;
    bool is_open;   ///< The present branch is read
    bool is_spent;  ///< No later branch is
  };
  class Input;

  void process(Tokens tokens, const std::filesystem::path& folder, Tokens& output);
  bool follow_condition(const Token& directive, Input& input, std::vector<Condition>& conditions);
  bool is_defined(const Token& name);
  void pass_over_macro(const Token& use, Input& input, Tokens& output) const;
  void define(Input& input);
  void include(const Token& directive, Input& input, const std::filesystem::path& folder, Tokens& output);
  Tokens replacement(const Token& use, const Macro& macro, Input& input) const;

  SourceFile& source_;
  std::map<std::string, Macro> macros_;
  std::set<std::string> imposed_, used_;
  std::vector<std::filesystem::path> included_;
  std::filesystem::path first_folder_;
  int depth_ = 0;
  std::size_t tokens_seen_ = 0;
};

}  // namespace sluice::floats::sv
