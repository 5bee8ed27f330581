#include "libraries/support/quoting.hpp"

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

TEST(ShellWord, LeavesPlainWordsAsStoredReportsHaveThem) {
  EXPECT_EQ(shell_word("sides.first=12"), "sides.first=12");
  EXPECT_EQ(shell_word("/a_b-c/d:e,f+g@h"), "/a_b-c/d:e,f+g@h");
  EXPECT_EQ(shell_word("it's"), R"('it'\''s')");
}

TEST(ShellWord, ReachesACommandAsOneArgument) {
  for (const std::string text : {"", "a b", "it's", "$HOME", "*", "~", "a\nb", "\\\"", "{a,b}", "#é"})
    EXPECT_EQ(shell("printf '[%s]' " + shell_word(text) + " end").out, "[" + text + "][end]");
}

TEST(HtmlText, HoldsNoMarkup) {
  EXPECT_EQ(html_text(R"(<a b="é">&amp; 8'hff)"), "&lt;a b=&quot;é&quot;&gt;&amp;amp; 8'hff");
}

}  // namespace
}  // namespace sluice::test
