// Holds pages of docs/ to the product.
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <sstream>

#include "tests/packaging/installed.hpp"

namespace sluice::test {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

struct Block {
  std::string language;
  Lines lines;
};

std::vector<Block> blocks_of(const std::string& page) {
  std::vector<Block> blocks;
  bool inside = false;
  for (const std::string& line : lines_of(read_file(source_folder() / "docs" / page))) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({line.substr(3), {}});
    } else if (inside) {
      blocks.back().lines.push_back(line);
    }
  }
  return blocks;
}

/// Follows a page as its reader would. A block that begins with a file's name in a comment is saved, one in `sh` is
/// run, and each line of one in `text` is a line that the commands before it printed, with ... for anything.
class Page : public Installed {
 protected:
  void follow(const std::string& page) const {
    if (!has_opencv()) GTEST_SKIP() << "needs the OpenCV module";
    const std::vector<Block> blocks = blocks_of(page);
    std::string script = "set -e; logs=$PWD\n";
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const auto& [language, lines] = blocks[i];
      const std::string text = fmt::format("{}\n", fmt::join(lines, "\n")), &first = lines.at(0);
      if (language == "sh") {
        script += fmt::format("{{\n{}}} >\"$logs/{}.log\" 2>&1\n", text, i);
      } else if (first.starts_with("// ") || first.starts_with("# ")) {
        script += fmt::format("printf %s {} >{}\n", quote(text), quote(first.substr(first.find(' ') + 1)));
      }
    }
    ASSERT_TRUE(succeeds(run(script))) << run("cat *.log").out;
    ASSERT_NE(std::ranges::count(blocks, "text", &Block::language), 0);
    for (std::size_t i = 1; i < blocks.size(); ++i) {
      if (blocks[i].language == "text") expect_printed(blocks[i].lines, folder.read(fmt::format("{}.log", i - 1)));
    }
  }

 private:
  static void expect_printed(const Lines& expected, const std::string& printed) {
    for (std::string pattern : expected) {
      for (std::size_t at = 0; (at = pattern.find("...")) != std::string::npos;) pattern.replace(at, 3, "*");
      const auto matches = [&](const std::string& line) { return ::fnmatch(pattern.c_str(), line.c_str(), 0) == 0; };
      EXPECT_TRUE(std::ranges::any_of(lines_of(printed), matches)) << pattern << "\nis not in:\n" << printed;
    }
  }
};

TEST_F(Page, TheTutorialWorksAsWritten) { follow("tutorial.md"); }
TEST_F(Page, TheComponentExamplesWorkAsWritten) { follow("components.md"); }
TEST_F(Page, TheFunctionExampleWorksAsWritten) { follow("functions.md"); }
TEST_F(Page, TheImageExampleWorksAsWritten) { follow("images.md"); }
TEST_F(Page, TheVideoExampleWorksAsWritten) { follow("video.md"); }
TEST_F(Page, TheLaunchExampleWorksAsWritten) { follow("kernels.md"); }
TEST_F(Page, TheConstraintExamplesWorkAsWritten) { follow("constraints.md"); }
TEST_F(Page, TheApiExamplesWorkAsWritten) { follow("api.md"); }

template <class Named>
std::string names_cell(const std::vector<Named>& items) {
  Lines names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(" `" + item.name + "`");
  return fmt::format("{}", fmt::join(names, ","));
}

TEST(BuiltInPage, HasOneRowForEachComponentWithItsPortsAndParameters) {
  if (!fs::exists(build_folder() / "lib/libsluice_opencv.so")) GTEST_SKIP() << "needs the OpenCV module";
  Lines rows = lines_of(read_file(source_folder() / "docs/built-in.md"));
  std::erase_if(rows, [](const std::string& line) { return !line.starts_with("| `"); });
  const Registry registry = builtin_components();
  for (const std::string& type : registry.types()) {
    const ComponentManual manual = registry.manual(type);
    const std::string inputs = names_cell(manual.inputs) + (manual.any_inputs ? " any" : "");
    const std::string row = fmt::format("| `{}` | {} |{} |{} |{} |", type, manual.on_device ? "device" : "host", inputs,
                                        names_cell(manual.outputs), names_cell(manual.parameters));
    EXPECT_EQ(std::erase_if(rows, [&](const std::string& line) { return line.starts_with(row); }), 1)
        << "docs/built-in.md needs the row\n"
        << row << " " << manual.description << " |";
  }
  EXPECT_EQ(rows, Lines());
}

}  // namespace
}  // namespace sluice::test
