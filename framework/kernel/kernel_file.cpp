#include "framework/kernel/kernel_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "framework/kernel/source.hpp"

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

bool ends_in_comment(const std::string& line, bool in_comment) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!in_comment && line.compare(i, 2, "//") == 0) break;
    if (line.compare(i, 2, in_comment ? "*/" : "/*") != 0) continue;
    in_comment = !in_comment;
    ++i;
  }
  return in_comment;
}

/// The file in `"file"` or `<file>`, if the text begins so.
std::optional<std::string> header_name(const std::string& text) {
  if (text.find_first_of("\"<") != 0) return {};
  return text.substr(1, text.find(text[0] == '<' ? '>' : '"', 1) - 1);
}

std::string leading_name(const std::string& text) { return text.substr(0, text.find_first_of(" \t\r(/\"<")); }

class Includer {
 public:
  explicit Includer(const fs::path& path) : file_{{path, ""}}, text_(file_.source.text) { add(path); }
  const KernelFile& file() const { return file_; }

 private:
  void add(const fs::path& path) {
    constexpr std::size_t max_bytes = 16 * max_text_file_bytes;
    if (text_.size() > max_bytes) throw InputError("with its includes the kernel is over the limit of 16 MiB");
    std::istringstream lines(read_text_file(path));
    open_.push_back(fs::weakly_canonical(path));
    const std::string once = fmt::format("SLUICE_ONCE_{:x}", fs::hash_value(open_.back()));
    text_ += fmt::format("#ifndef {}\n{}", once, line_mark(1, path));
    bool in_comment = false;
    std::size_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const std::string code = in_comment ? "" : line;
      in_comment = ends_in_comment(line, in_comment);
      if (const auto definition = directive(code, "define")) note_macro(*definition);
      const auto named = directive(code, "include");
      if (const auto header = named ? find_header(*named, path, number) : std::nullopt) {
        include(*header);
        text_ += line_mark(number + 1, path) + (in_comment ? "/*" : "");
      } else if (directive(code, "pragma").value_or("").starts_with("once")) {
        text_ += fmt::format("#define {}{}\n", once, in_comment ? " /*" : "");
      } else {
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
    if (name && named.starts_with('"')) return from.parent_path() / *name;
    if (!name) {
      // Of several definitions, any may be under a false #if.
      const std::set<std::string>& bodies = macros_[leading_name(named)];
      if (bodies.size() != 1 || bodies.contains("")) {
        file_.unknown_includes.push_back(fmt::format("{}:{}", from.string(), line));
        return {};
      }
      name = *bodies.begin();
    }
    // Drivers look in the current folder.
    for (const fs::path& place : {fs::path(*name), from.parent_path() / *name, open_.front().parent_path() / *name}) {
      if (fs::is_regular_file(place)) return place;
    }
    return {};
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
  std::vector<fs::path> open_;
  /// By macro, the header that each of its definitions so far names, or an empty string.
  std::map<std::string, std::set<std::string>> macros_;
};

}  // namespace

KernelFile read_kernel_file(const fs::path& path) { return Includer(path).file(); }

}  // namespace sluice
