// Tables as NumPy, pandas, simulators and C programs write them.
#include "tests/components/tables/copy_table.hpp"

namespace sluice::test {
namespace {

using Settings = std::vector<std::string>;

class OtherTools : public testing::Test {
 protected:
  /// The table as Sluice writes it in CSV, followed by any warnings.
  std::string read(const fs::path& file, const Settings& settings = {}) const {
    const std::string warnings = copy_table(folder, file, "out.csv", settings);
    return folder.read("out.csv") + warnings;
  }
  std::string read_case(const std::string& name, const Settings& settings = {}) const {
    return read(source_folder() / "tests/components/tables/cases" / name, settings);
  }
  std::string read_text(const std::string& text, const Settings& settings = {}, const char* name = "in.txt") const {
    return read(folder.write(name, text), settings);
  }
  std::string refusal(const std::string& text, const Settings& settings = {}, const char* name = "in.txt") const {
    return error_of<InputError>([&] { read_text(text, settings, name); });
  }

  const Folder folder;
  const std::string abc = R"(in.columns=["a", "b", "c"])", f32 = "in.format=f32";
};

TEST_F(OtherTools, SpacesSeparateColumns) {
  const std::string clean = "a,b,c\n100.0,200.0,250.0\n300.0,400.0,500.0\n";
  EXPECT_EQ(read_case("spaces.txt"), clean);
  for (const char* text : {
           "  a    b    c\r\n100  200  250\r\n300  400  500  \r\n",
           "a b c\n100 200\t250\n300\t400 500\n",
           "\"a\" \"b\" \"c\"\n100 200 250\n300 400 500\n",
           "Sides of two triangles, in mm\n\na b c\n100 200 250\n300 400 500\n",
           "# Made by a tool, version 2\n# a b c\n100 200 250\n# half way\n300 400 500\n# the end\n",
           "a b c\n100,0 200,0 250,0\n300,0 400,0 500,0\n",
       }) {
    EXPECT_EQ(read_text(text), clean) << text;
  }
  EXPECT_EQ(read_text("100 200 250\n300 400 500\n", {abc}), clean);
  EXPECT_EQ(read_text("id a b c\n\"no. 1\" 100 200 250\nsecond 300 400 500\n", {abc}), clean);
  EXPECT_EQ(read_text("a|b|c\n100|200|250\n300|400|500\n", {"in.separator=|"}), clean);
}

TEST_F(OtherTools, AShortRowBetweenSpacesIsRefusedEvenIfItsLastColumnIsUnwanted) {
  EXPECT_CONTAINS(refusal("a b c\n100 200 250\n300     500\n", {R"(in.columns=["a", "b"])"}),
                  "line 3: there are 2 values for 3 columns");
}

TEST_F(OtherTools, SpacesSetThousandsApartOnlyUnderOneNameAndThenWithAWarning) {
  EXPECT_CONTAINS(read_text("a\n1 234\n"), "a\n1234.0\nin: ");
  EXPECT_CONTAINS(read_text("a\n1 234\n"), "line 2: '1 234' is read as one number; set `separator`");
  EXPECT_CONTAINS(read_text("a b\tc\n100 200\t250\n"), "line 2: '100 200' is read as one number");
  EXPECT_EQ(read_text("a\n1 234\n", {"in.separator=,"}), "a\n1234.0\n");
  EXPECT_CONTAINS(read_text("net price\n1 234\n", {R"(in.columns=["net price"])"}), "price\"\n1234.0\n");
  EXPECT_EQ(read_text("side length\n1.5\n2\n"), "\"side length\"\n1.5\n2.0\n");
  EXPECT_EQ(read_text("a;b\n1 234;5\n"), "a,b\n1234.0,5.0\n");
}

TEST_F(OtherTools, WordsThatMayBeOneNameOverThousandsAreNeverSplitInSilence) {
  EXPECT_CONTAINS(read_text("Price EUR\n12 345.50\n2 000.25\n"), "eur\"\n12345.5\n2000.25\n");
  EXPECT_CONTAINS(read_text("Price EUR\n950\n1 000\n"), "eur\"\n950.0\n1000.0\n");
  EXPECT_CONTAINS(read_text("Price EUR\n12 345.50\n"), "spaces are taken to separate its columns");
  EXPECT_EQ(read_text("width height\n640 480\n", {"in.separator=' '"}), "width,height\n640.0,480.0\n");
  EXPECT_EQ(read_text("width height\n1920 1080\n"), "width,height\n1920.0,1080.0\n");
}

TEST_F(OtherTools, DecimalCommasBetweenSpacesWithNoHeaderNeedDecimal) {
  const std::string text = "1,5 200\n3,5 400\n", ab = R"(in.columns=["a", "b"])";
  EXPECT_EQ(read_text(text, {ab, "in.decimal=,"}), "a,b\n1.5,200.0\n3.5,400.0\n");
  EXPECT_CONTAINS(read_text(text, {ab}), "'5 200' is read as one number");
}

TEST_F(OtherTools, AHeaderInACommentIsFoundHoweverItSeparatesItsNames) {
  const std::string ab = R"(in.columns=["a", "b"])";
  for (const char* text :
       {"# b,a\n1.5 20\n", "# b a\n1.5,20\n", "# columns: b a\n1.5 20\n", "# b, a\n1.5 20\n", "# b,a\n# s,m\n1.5,20\n",
        "A title\n# b,a\n1.5,20\n", "# a pipe of 5\" width\nb a\n1.5 20\n"}) {
    EXPECT_EQ(read_text(text, {ab}), "a,b\n20.0,1.5\n") << text;
  }
  EXPECT_EQ(read_text("# a,b,c\n100 200 250\n"), "a,b,c\n100.0,200.0,250.0\n");
  EXPECT_EQ(read_text("a b\n\n# first run\n1 2\n"), "a,b\n1.0,2.0\n");
}

TEST_F(OtherTools, CommentsAmongTheRowsGiveNeitherValuesNorADecimalMark) {
  EXPECT_EQ(read_text("t,a\n1,1\n# 2,99\n3,2\n# end\n", {R"(in.columns=["a"])"}), "a\n1.0\n2.0\n");
  EXPECT_CONTAINS(refusal("a;b\n# 1.0;2.5\n1,234;2,345\n"), "may be a decimal mark");
}

TEST_F(OtherTools, AFirstRowOfMissingValuesIsNotTakenForTheHeader) {
  for (const char* text : {"# a\nNA\n1\n", "# a,b\nNA,--\n1,2\n", ",a\nx,NA\ny,1\n"})
    EXPECT_CONTAINS(refusal(text), "line 2: column 'a': 'NA' is not a number");
  EXPECT_EQ(read_text("Sales\nNA,EU\n1,2\n"), "na,eu\n1.0,2.0\n");
}

TEST_F(OtherTools, JsonMembersThatComeOrGoAreNeverPassedOverInSilence) {
  EXPECT_CONTAINS(read_text("{\"a\":1}\n{\"a\":2,\"b\":3}\n", {}, "in.jsonl"), "line 2: 'b' is not in the first line");
  EXPECT_CONTAINS(refusal("{\"a\":1,\"A\":2}\n{\"A\":3}\n", {}, "in.jsonl"), "line 2: there is no 'a'");
}

TEST_F(OtherTools, WhatSavetxtWritesIsRead) {
  const std::string clean = "a,b,c\n3.0,4.0,5.0\n1.5,2.0,2.5\n7.0,7.0,0.125\n";
  EXPECT_EQ(read_case("savetxt.txt", {abc}), clean);
  python(folder,
         "t = np.array([[3, 4, 5], [1.5, 2, 2.5], [7, 7, 0.125]])\n"
         "np.savetxt('named.txt', t, header='Run 7\\na b c', footer='done')\n"
         "np.savetxt('titled.txt', t, fmt='%9.3f', header='the sides of some triangles')\n"
         "np.savetxt('titled.csv', t, delimiter=',', header='some triangles', footer='done')");
  EXPECT_EQ(read("named.txt"), clean);
  for (const char* file : {"named.txt", "titled.txt", "titled.csv"}) EXPECT_EQ(read(file, {abc}), clean) << file;
}

TEST_F(OtherTools, ARowWhoseTextBeginsLikeACommentIsKept) {
  for (const char* text : {"note,a\n# 1,3\nother,4\n", "note,a\n# 1,3\n# 2,4\n"}) {
    EXPECT_EQ(read_text(text, {R"(in.columns=["a"])"}), "a\n3.0\n4.0\n");
    EXPECT_CONTAINS(read_text(text), "a\n3.0\n4.0\nin: ");
  }
}

TEST_F(OtherTools, ARecordWithNoValuesIsPassedOverWithAWarningThatNamesItsLine) {
  EXPECT_CONTAINS(read_case("empty_record.csv"), "x,y\n1.0,2.0\n3.0,4.0\nin: ");
  EXPECT_CONTAINS(read_case("empty_record.csv"), "empty_record.csv: line 3 has no values");
  for (const char* text : {"x\n1\n\"\"\n3\n", "x\n1\n\n", "x y\n1 2\n \n3 4\n", "x\ty\n1\t2\n\t\n"})
    EXPECT_CONTAINS(read_text(text), "line 3 has no values");
  EXPECT_CONTAINS(read_text("x;y\n;\n;\n;\n;\n;\n1;2\n"), "later lines have no values too");
  EXPECT_EQ(read_text("x,y\n1,2\n\n3,4\n\n"), "x,y\n1.0,2.0\n3.0,4.0\n");
}

TEST_F(OtherTools, ANumberedHeaderBringsAWarningUntilHeaderSaysWhatItIs) {
  const std::string rows = "3.0,4.0,5.0\n6.0,8.0,10.0\n";
  EXPECT_CONTAINS(read_case("numbered_header.csv", {abc}), "line 1 is read as a row, but pandas numbers");
  EXPECT_EQ(read_case("numbered_header.csv", {abc, "in.header=true"}), "a,b,c\n" + rows);
  EXPECT_EQ(read_case("numbered_header.csv", {abc, "in.header=false"}), "a,b,c\n0.0,1.0,2.0\n" + rows);
  EXPECT_EQ(read_case("numbered_header.csv", {R"(in.columns=["2"])", "in.header=true"}), "2\n5.0\n10.0\n");
  EXPECT_CONTAINS(refusal("0,1,2\n" + rows), "set `header` to true");
  EXPECT_CONTAINS(refusal("0,1,2\n" + rows, {"in.header=yes"}), "must be true, false or \"auto\"");
  EXPECT_EQ(read_text(",0,1,2\n0,3,4,5\n1,6,8,10\n", {abc}), "a,b,c\n" + rows);
  EXPECT_CONTAINS(read_text("0\n1e-05\n", {R"(in.columns=["a"])"}), "pandas numbers");
}

TEST_F(OtherTools, HexWordsFillRowsWhereverTheLinesEnd) {
  const std::string clean = "a,b,c\n3.0,4.0,5.0\n1.5,2.0,2.5\n";
  EXPECT_EQ(read_case("writememh.hex", {abc, f32}), clean);
  const std::string words = read_file(source_folder() / "tests/components/tables/cases/writememh.hex");
  for (const char* name : {"in.mem", "in.VMEM"}) EXPECT_EQ(read_text(words, {abc, f32}, name), clean);
  EXPECT_EQ(read_case("hash.hex", {abc, f32}), "a,b,c\n3.0,4.0,5.0\n");
  EXPECT_CONTAINS(refusal(words + "40400000\n", {abc, f32}, "in.hex"), "line 8: the last row has 1 of the 3 values");
}

TEST_F(OtherTools, HexLinesThatAreNeitherWordsNorRowsBringAWarning) {
  const Settings bytes{abc, "in.format=u8"};
  const std::string wrapped = read_text("@0 01 02 03 04\n@4 05 06\n", bytes, "in.hex");
  EXPECT_CONTAINS(wrapped, "a,b,c\n1,2,3\n4,5,6\nin: ");
  EXPECT_CONTAINS(wrapped, "line 1 has 4 values and `columns` names 3");
  EXPECT_CONTAINS(read_text("1 2 3\n4\n5\n6\n", bytes, "in.hex"), "line 2 has 1 values");
}

TEST_F(OtherTools, MicrosoftsNansAndInfinitiesAreRead) {
  EXPECT_EQ(read_case("msvc_nan.csv", {f32}), "a,b,c\n3.0,4.0,5.0\n1.0,2.0,nan(0xFFC00000)\n");
  EXPECT_EQ(read_text("a\n1.#INF00\n-1.#INF00e+000\n-1.#IND\n1.#QNAN0\nNAN(IND)\nnan(snan)\n", {f32}),
            "a\ninf\n-inf\nnan(0xFFC00000)\nnan\nnan\nnan(0x7F800001)\n");
  EXPECT_EQ(read_text("{\"a\": -nan(ind)}", {f32}, "in.jsonl"), "a\nnan(0xFFC00000)\n");
  EXPECT_CONTAINS(refusal("a\n1\n1.#INF5\n"), "is not a number");
}

TEST_F(OtherTools, BigEndianArraysAreRead) {
  EXPECT_EQ(read_case("bigendian.npy", {abc}), "a,b,c\n3.0,4.0,5.0\n1.5,2.0,2.5\n7.0,7.0,0.125\n");
  python(folder, "np.save('f.npy', np.asfortranarray(np.array([[1, -2, 300], [4, 5, -600]], '>i2')))");
  EXPECT_EQ(read("f.npy", {abc}), "a,b,c\n1,-2,300\n4,5,-600\n");
}

TEST_F(OtherTools, PaddingAndFieldsThatHoldNoNumbersAreLeftOut) {
  EXPECT_EQ(read_case("aligned.npy"), "k,a,ok,b\n7,1.5,1,3.0\n7,2.0,1,3.0\n");
  python(folder,
         "t = np.zeros(1, [('name', 'U5'), ('a', 'f4'), ('tag', 'S3', 2), ('at', 'M8[s]'), ('z', 'c8'),\n"
         "                 ('in', [('x', 'u2'), ('y', 'f8', 2)]), (('A title', 'b'), 'f8'), ('c', 'i1')])\n"
         "t['a'], t['b'], t['c'] = 3, 4, 5; np.save('mixed.npy', t)\n"
         "t = np.ones(1, {'names': ['a', 'b'], 'formats': ['f4', 'f4'], 'offsets': [0, 20], 'itemsize': 40})\n"
         "np.save('gaps.npy', t); np.save('objects.npy', np.array([None]))");
  EXPECT_EQ(read("mixed.npy", {abc}), "a,b,c\n3.0,4.0,5\n");
  EXPECT_CONTAINS(read("mixed.npy"), "a,b,c\n3.0,4.0,5\nin: ");
  EXPECT_CONTAINS(read("mixed.npy"), "column 'name' holds '<U5', which is no integer or float; it is left out");
  EXPECT_CONTAINS(error_of<InputError>([&] { read("mixed.npy", {R"(in.columns=["z"])"}); }), "holds '<c8'");
  EXPECT_CONTAINS(error_of<InputError>([&] { read("mixed.npy", {R"(in.columns=["a:f32x2"])"}); }),
                  "1 values a row, not 2");
  EXPECT_EQ(read("gaps.npy"), "a,b\n1.0,1.0\n");
  EXPECT_CONTAINS(error_of<InputError>([&] { read("objects.npy", {abc}); }), "Python objects");
}

/// The files in cases/ml_dtypes hold 1.5, -2 and 0.25, or 1, -2 and 7, as ml_dtypes and numpy.save wrote them.
TEST_F(OtherTools, ArraysSavedFromMlDtypesAreRead) {
  const std::string clean = "a,b,c\n1.5,-2.0,0.25\n";
  EXPECT_EQ(read_case("ml_dtypes/bfloat16.npy", {abc}), clean);
  EXPECT_EQ(read_case("ml_dtypes/float8_e5m2.npy", {abc}), clean);
  EXPECT_EQ(read_case("ml_dtypes/float8_e4m3fn.npy", {abc, "in.format=e4m3fn"}), clean);
  EXPECT_EQ(read_case("ml_dtypes/int4.npy", {abc, "in.format=i4"}), "a,b,c\n1,-2,7\n");
  EXPECT_EQ(read_case("ml_dtypes/fields.npy", {R"(in.columns=["a", "b:e2m1fn", "c:e4m3fnuz"])"}), clean);
  EXPECT_CONTAINS(error_of<InputError>([&] { read_case("ml_dtypes/float8_e4m3fn.npy", {abc}); }),
                  "column 'a' holds raw bytes ('<V1'); give their type");
}

}  // namespace
}  // namespace sluice::test
