#include "framework/kernel_file/kernel_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sluice/error.hpp>
#include <sstream>

#include "framework/kernel/source.hpp"
#include "libraries/support/digest.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

/// What follows `#name` on this line, if it is that directive.
std::optional<std::string> directive(const std::string& line, std::string_view name) {
  std::istringstream words(line);
  std::string rest;
  if ((words >> std::ws).get() != '#' || !std::getline(words >> std::ws, rest) || !rest.starts_with(name)) return {};
  return rest.substr(std::min(rest.find_first_not_of(" \t", name.size()), rest.size()));
}

/// The line with spaces for its comments. `in_comment` says whether a block comment is open, before and after.
std::string without_comments(const std::string& line, bool& in_comment) {
  std::string code;
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quote == 0 && !in_comment && line.compare(i, 2, "//") == 0) break;
    if (quote == 0 && line.compare(i, 2, in_comment ? "*/" : "/*") == 0) {
      in_comment = !in_comment;
      code += ' ';
      ++i;
    } else if (!in_comment) {
      code += line[i];
      if (quote != 0 && line[i] == '\\' && i + 1 < line.size()) {
        code += line[++i];
      } else if (line[i] == quote || (quote == 0 && (line[i] == '"' || line[i] == '\''))) {
        quote = quote == 0 ? line[i] : '\0';
      }
    }
  }
  return code;
}

/// The file in `"file"` or `<file>`, if the text begins so.
std::optional<std::string> header_name(const std::string& text) {
  if (text.find_first_of("\"<") != 0) return {};
  return text.substr(1, text.find(text[0] == '<' ? '>' : '"', 1) - 1);
}

std::string leading_name(const std::string& text) { return text.substr(0, text.find_first_of(" \t\r(/\"<")); }

class Includer {
 public:
  Includer(const fs::path& path, const BuildKeys& keys)
      : file_{{path, ""}},
        text_(file_.source.text),
        kernel_folder_(path.parent_path()),
        include_dirs_(keys.include_dirs) {
    for (const auto& [name, value] : keys.defines)
      note_macro(name + " " + (value.is<std::string>() ? value.as_string() : ""));
    add(path);
  }
  const KernelFile& file() const { return file_; }

 private:
  void add(const fs::path& path) {
    constexpr std::size_t max_bytes = 16 * max_text_file_bytes;
    if (text_.size() > max_bytes) throw InputError("with its includes the kernel is over the limit of 16 MiB");
    std::istringstream lines(read_text_file(path));
    open_.push_back(fs::weakly_canonical(path));
    const std::string once = "SLUICE_ONCE_" + hex_digest(open_.back().string());
    text_ += fmt::format("#ifndef {}\n{}", once, line_mark(1, path));
    bool in_comment = false;
    std::size_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const std::string close_comment = in_comment ? "*/\n" : "";
      const std::string code = without_comments(line, in_comment);
      const std::string open_comment = in_comment ? "/*" : "";
      if (const auto definition = directive(code, "define")) note_macro(*definition);
      const auto named = directive(code, "include");
      if (const auto header = named ? find_header(*named, path, number) : std::nullopt) {
        text_ += close_comment;
        include(*header);
        text_ += line_mark(number + 1, path) + open_comment;
      } else if (directive(code, "pragma").value_or("").starts_with("once")) {
        text_ += fmt::format("{}#define {}\n{}{}", close_comment, once, line_mark(number + 1, path), open_comment);
      } else {
        if (!named && leaves_includes(code)) warn_of_unknown_header(path, number);
        text_ += line + "\n";
      }
    }
    text_ += "\n#endif\n";
    open_.pop_back();
  }

  void note_macro(const std::string& definition) {
    const std::string name = leading_name(definition);
    const std::size_t body = std::min(definition.find_first_not_of(" \t", name.size()), definition.size());
    macros_[name].insert(header_name(definition.substr(body)).value_or(""));
  }

  /// Nothing leaves the line to the compiler, which may have such a header of its own.
  std::optional<fs::path> find_header(const std::string& named, const fs::path& from, std::size_t line) {
    std::optional<std::string> name = header_name(named);
    const bool is_quoted = named.starts_with('"');
    if (!name) {
      // Of several definitions, any may be under a false #if.
      const std::set<std::string>& bodies = macros_[leading_name(named)];
      if (bodies.size() != 1 || bodies.contains("")) {
        warn_of_unknown_header(from, line);
        return {};
      }
      name = *bodies.begin();
    }
    fs::path here = *name, beside = from.parent_path() / here, beside_kernel = kernel_folder_ / here;
    if (is_quoted && fs::is_regular_file(beside)) return beside;
    for (const fs::path& folder : include_dirs_) {
      if (fs::is_regular_file(folder / here)) return folder / here;
    }
    fs::path near = fs::is_regular_file(beside) ? beside : beside_kernel;
    if (!fs::is_regular_file(here))
      return fs::is_regular_file(near) ? near : is_quoted ? std::optional(beside) : std::nullopt;
    if (!fs::is_regular_file(near)) return here;
    if (is_quoted) return near;
    // Drivers look only in the current folder.
    if (read_text_file(here) != read_text_file(near)) {
      file_.warnings.push_back(
          fmt::format("{}:{}: {} is taken from the current folder, but from any other, as in a replay, "
                      "{} is, which differs",
                      from.string(), line, *name, near.string()));
    }
    return here;
  }

  void warn_of_unknown_header(const fs::path& from, std::size_t line) {
    file_.warnings.push_back(
        fmt::format("{}:{}: only the compiler can tell which file this includes, so the kernel is built at "
                    "every start, and no report records that file; write #include \"file\" on one line",
                    from.string(), line));
  }

  void include(const fs::path& path) {
    // The line may be under a false #if, so only the compiler can tell whether a missing file matters.
    if (!fs::is_regular_file(path)) {
      text_ += fmt::format("#error cannot find {}\n", c_string(path));
    } else if (std::ranges::count(open_, fs::weakly_canonical(path)) == 0) {
      file_.included.push_back(path);
      add(path);
    }
  }

  KernelFile file_;
  std::string& text_;
  fs::path kernel_folder_;
  std::vector<fs::path> include_dirs_;
  std::vector<fs::path> open_;
  /// By macro, the header that each of its definitions so far names, or an empty string.
  std::map<std::string, std::set<std::string>> macros_;
};

}  // namespace

KernelFile read_kernel_file(const fs::path& path, const BuildKeys& keys) { return Includer(path, keys).file(); }

}  // namespace sluice
