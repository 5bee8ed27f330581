#include <sluice/vectors.hpp>
#include <string>
#include <vector>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

CheckedVectors check_text(const std::string& operation, const std::string& text, const CheckOptions& options = {}) {
  const Folder folder;
  return check_vectors(operation, folder.write("results.txt", text), options);
}

std::string refusal_of(const std::string& text, const std::string& operation = "f32_add") {
  return error_of<InputError>([&] { check_text(operation, text); });
}

/// 1 + 2^-24 is a tie, and 1 + 1 is exact.
const std::string tie = "3F800000 33800000 3F800000 01\n", exact = "3F800000 3F800000 40000000 00\n";

TEST(Check, JudgesTheResultAndTheFlagsInTheModeGiven) {
  EXPECT_EQ(check_text("f32_add", tie + exact).mismatches, 0);
  EXPECT_EQ(check_text("f32_add", tie + exact, {.mode = {"near_maxMag"}}).mismatches, 1);
  EXPECT_EQ(check_text("f32_add", "3F800000 33800000 3F800000 00").mismatches, 1);
  EXPECT_EQ(check_text("f32_sub", "3F800000 3F800000 80000000 00", {.mode = {"min"}}).mismatches, 0);
  EXPECT_EQ(check_text("f32_sub", "3F800000 3F800000 80000000 00", {.mode = {"max"}}).mismatches, 1);
  // (1 - 2^-46) * 2^-126
  EXPECT_EQ(check_text("f32_mul", "3F800001 007FFFFF 00800000 01").mismatches, 0);
  EXPECT_EQ(check_text("f32_mul", "3F800001 007FFFFF 00800000 03", {.mode = {.tininess = "before"}}).mismatches, 0);
  EXPECT_EQ(check_text("f32_mul", "3F000000 00800000 00000000 03", {.mode = {.flush_to_zero = true}}).mismatches, 0);
  EXPECT_EQ(check_text("f32_mul", "40000000 00400000 00000000 00", {.mode = {.denormals_are_zero = true}}).mismatches,
            0);
}

TEST(Check, TakesAnyNanForAnotherUnlessAsked) {
  const std::string other_nan = "7F800000 FF800000 FFC00001 10\n";
  EXPECT_EQ(check_text("f32_add", other_nan).mismatches, 0);
  EXPECT_EQ(check_text("f32_add", other_nan, {.exact_nans = true}).mismatches, 1);
  EXPECT_EQ(check_text("f32_add", "7F800000 FF800000 7F800000 10\n").mismatches, 1);
}

TEST(Check, MayJudgeADesignThatHasNoFlags) {
  const std::string lines = "3F800000 33800000 3F800000\n3F800000 33800000 3F800000 1F\n3F800000 33800000 3F800001\n";
  EXPECT_EQ(check_text("f32_add", lines, {.ignore_flags = true}).mismatches, 1);
  EXPECT_EQ(check_text("f32_add", "3F800000 33800000 3F800001 zz\n", {.ignore_flags = true}).mismatches, 1);
  EXPECT_CONTAINS(refusal_of("3F800000 33800000 3F800000 zz\n"), "undriven");
  const auto too_wide = [] { check_text("f32_add", "3F800000 33800000 3F800000 FF\n", {.ignore_flags = true}); };
  EXPECT_CONTAINS(error_of<InputError>(too_wide), "more than 5 bits");
}

TEST(Check, ReadsFieldsThatUnderscoresJoin) {
  EXPECT_EQ(check_text("f32_add", "3F800000_33800000_3F800000_01\n3F800000_33800000_3F800001_01\n").mismatches, 1);
  EXPECT_CONTAINS(refusal_of("3F80_0000 3380_0000 3F80_0000 01\n"), "'3F80', should have 8 digits");
}

TEST(Check, NamesTheClassesOfAMismatch) {
  using Names = std::vector<std::string>;
  const auto classes = [](const std::string& operation, const std::string& operands) {
    return check_text(operation, operands + " 00000000 1F").first_mismatches.at(0).classes;
  };
  EXPECT_EQ(classes("f32_add", "3F800000 33800000"), Names{"tie_even"});
  EXPECT_EQ(classes("f32_add", "3FFFFFFF 33800000"), (Names{"tie_odd", "carry"}));
  EXPECT_EQ(classes("f32_add", "3F800000 3A001001"), Names{"lowest_sticky"});
  EXPECT_EQ(classes("f32_add", "3F800000 3A0003FF"), Names{"below_tie"});
  EXPECT_EQ(classes("f32_add", "3F800000 3A000401"), Names{"above_tie"});
  EXPECT_EQ(classes("f32_add", "3F800000 3A0007FF"), Names{"all_ones"});
  EXPECT_EQ(classes("f32_add", "7F7FFFFF 72812345"), Names{"below_overflow"});
  EXPECT_EQ(classes("f32_add", "7F7FFFFF 73800000"), Names{"at_overflow"});
  EXPECT_EQ(classes("f32_add", "7F7FFFFF 7E000000"), Names{"overflow"});
  EXPECT_EQ(classes("f32_sub", "3F800001 3F800000"), (Names{"exact", "cancellation"}));
  EXPECT_EQ(classes("f32_sub", "40490FDB 40490FDB"), Names{"exact_zero"});
  EXPECT_EQ(classes("f32_mul", "3F000000 00800002"), (Names{"exact", "subnormal"}));
  EXPECT_EQ(classes("f32_mul", "3F7FFFFC 00800002"), (Names{"carry", "tiny_before_only", "subnormal"}));
  EXPECT_EQ(classes("f32_mul", "01234567 01234567"), Names{"below_subnormal"});
  EXPECT_EQ(classes("f32_mul", "00000000 7F800000"), (Names{"corners", "invalid"}));
  EXPECT_EQ(classes("f32_div", "00000003 00000000"), (Names{"subnormal_operand", "divide_by_zero"}));
  EXPECT_EQ(classes("f32_mulAdd", "3F800001 3F800001 BF800002"), (Names{"exact", "cancellation", "double_rounding"}));
}

TEST(Check, ReadsAFileAsPeopleSaveIt) {
  const std::string wrong = "3f800000\t33800000   3f800001 01 ";
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string text = "\xEF\xBB\xBF// 0x00000000";
    for (const std::string& line : {std::string(), "  " + tie.substr(0, 29) + " # a tie", wrong}) text += end + line;
    const CheckedVectors checked = check_text("f32_add", text);
    EXPECT_EQ(checked.count, 2);
    ASSERT_EQ(checked.mismatches, 1);
    EXPECT_EQ(checked.first_mismatches[0].line, 4);
  }
}

TEST(Check, RefusesWhatIsNoVectorByItsLine) {
  EXPECT_CONTAINS(refusal_of(tie + "3F800000 33800000 3F80xxxx 01\n"), ":2: the result, '3F80xxxx', has unknown or");
  EXPECT_CONTAINS(refusal_of(tie + "\n0x3F800000 0 0 0\n"), ":3: the operand a, '0x3F800000', is not plain hex");
  EXPECT_CONTAINS(refusal_of("3F800000 33800000 3F800000 20\n"), ":1: the field of flags, '20', has more than 5 bits");
  EXPECT_CONTAINS(refusal_of("3F800000 33800000 3F800000 01 01\n"), ":1: '01' comes after the flags");
  EXPECT_CONTAINS(refusal_of(tie, "f16_add"), ":1: the operand a, '3F800000', should have 4 digits");
  EXPECT_CONTAINS(refusal_of(std::string("\xFF\xFE"
                                         "3\0F\0",
                                         6)),
                  "UTF-16");
  EXPECT_CONTAINS(refusal_of(std::string(5000, '0')), ":1: the line is too long");
  EXPECT_CONTAINS(error_of<InputError>([] { check_vectors("f32_add", "."); }), "cannot read .");
}

TEST(Check, PassesNoFileThatIsEmptyOrCut) {
  EXPECT_CONTAINS(refusal_of(""), "has no vectors");
  EXPECT_CONTAINS(refusal_of("\n// nothing\n"), "has no vectors");
  for (std::size_t length = 1; length + 1 < exact.size(); ++length)
    EXPECT_CONTAINS(refusal_of(tie + exact.substr(0, length)), "results.txt:2: ");
  EXPECT_CONTAINS(error_of<InputError>([] { check_text("f32_add", tie, {.count = 2}); }), "has 1 vectors, not 2");
}

TEST(Check, RefusesAnUnknownOperationOrMode) {
  EXPECT_CONTAINS(refusal_of(tie, "f32_muladd"), "did you mean 'mulAdd'?");
  EXPECT_CONTAINS(refusal_of(tie, "i32_to_f32"), "'i32' is no float format");
  EXPECT_CONTAINS(refusal_of(tie, "e8m0_add"), "only conversions");
  EXPECT_CONTAINS(error_of<InputError>([] { check_text("f32_add", tie, {.mode = {"minmag"}}); }), "'minMag'?");
}

TEST(CheckCommand, ReadsAPipeAndShowsTheFirstMismatches) {
  const Outcome outcome = shell(
      "{ yes '3C00 1000 3C00 01' | head -n 20000; yes '3C00 1000 3C01 01' | head -n 3; } |"
      " OCL_ICD_VENDORS=/nowhere sluice check f16_add - --show 2");
  EXPECT_EQ(outcome.status, 3) << outcome.err;
  EXPECT_EQ(outcome.out,
            "line 20001: 3C00 1000 gave 3C01 01, not 3C00 01  (tie_even)\n"
            "line 20002: 3C00 1000 gave 3C01 01, not 3C00 01  (tie_even)\n"
            "20003 vectors of f16_add, rounding near_even: 3 wrong\n"
            "  tie_even  3\n");
  EXPECT_EQ(shell("echo 3C00 1000 3C01 01 | sluice check f16_add - --rounding max").status, 0);
  EXPECT_EQ(shell("sluice check f16_add - </dev/null").status, 2);
}

}  // namespace
}  // namespace sluice::test
