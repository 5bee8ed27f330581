#include <bit>
#include <random>
#include <sstream>

#include "libraries/formats/tables/reader.hpp"
#include "libraries/formats/tables/writer.hpp"
#include "tests/support/support.hpp"

namespace sluice::tables {
namespace {

using Values = std::map<std::string, std::vector<double>>;
using enum FileKind;

ElementType type(const char* name) { return ElementType::parse(name).value_or(ElementType{}); }

struct Table {
  std::vector<Column> columns;
  std::vector<Row> rows;
};

Table read(FileKind kind, const std::string& bytes, const ReadOptions& options = {}) {
  std::istringstream in(bytes);
  const auto reader = make_reader(kind, in, options);
  Table table{reader->columns(), std::vector(reader->count_rows(), Row(values_in_row(reader->columns())))};
  for (Row& row : table.rows) EXPECT_TRUE(reader->next(row));
  return table;
}

/// By column, for tables of f64 and integers.
Values values(FileKind kind, const std::string& bytes, const ReadOptions& options = {}) {
  const Table table = read(kind, bytes, options);
  Values result;
  for (const Row& row : table.rows) {
    auto value = row.begin();
    for (const auto& [name, element] : table.columns) {
      for (int i = 0; i < element.channels; ++i) {
        const auto bits = static_cast<std::int64_t>(*value++);
        result[name].push_back(element.scalar.is_float() ? std::bit_cast<double>(bits) : static_cast<double>(bits));
      }
    }
  }
  return result;
}

std::string refusal(FileKind kind, const std::string& bytes, const ReadOptions& options = {}) {
  return test::error_of<InputError>([&] { read(kind, bytes, options); });
}

std::string write(FileKind kind, const Table& table, const std::vector<std::string>& arrays = {}) {
  const auto writer = make_writer(kind, table.columns, arrays);
  std::string bytes = writer->header(table.rows.size());
  for (const Row& row : table.rows) writer->append(bytes, row);
  return bytes;
}

TEST(TableWriter, WritesEachTextFormatAsDocumented) {
  const Table table{{{"n", type("i5")}, {"x_size", type("u32")}, {"x", type("f32x2")}, {"h", type("f16")}},
                    {{~Bits{2}, 1, 0x3DCCCCCD, 0, 0x8000}, {7, 2, 0xFF800000, 0x7FC00000, 0x7C01}}};
  EXPECT_EQ(write(csv, table), "n,x_size,x[0],x[1],h\n-3,1,0.1,0.0,-0.0\n7,2,-inf,nan,nan(0x7C01)\n");
  EXPECT_EQ(write(hex, table), "1D 00000001 3DCCCCCD 00000000 8000\n07 00000002 FF800000 7FC00000 7C01\n");
  EXPECT_EQ(write(jsonl, table, {"x"}),
            "{\"n\":-3,\"x\":[0.1],\"h\":-0.0}\n{\"n\":7,\"x\":[\"-inf\",\"nan\"],\"h\":\"nan(0x7C01)\"}\n");
}

TEST(Tables, AnyBitsReadBackFromEveryFormat) {
  Table table;
  ReadOptions options;
  for (const char* name : {"u1", "i7", "u64", "i64", "e2m1fn", "e4m3fn", "e5m2fnuz", "f16", "bf16", "tf32", "f32",
                           "f32x3", "f64", "e15m70", "f128"}) {
    table.columns.push_back({name, type(name)});
    options.columns.push_back({name, type(name)});
  }
  std::mt19937_64 random(1);
  table.rows.resize(test::small() ? 20 : 400);
  for (Row& row : table.rows) {
    for (const Column& column : table.columns) {
      for (int i = 0; i < column.type.channels; ++i) {
        const Bits bits = Bits{random()} << 64 | random();
        row.push_back(numbers::load(column.type.scalar, reinterpret_cast<const std::byte*>(&bits)));
      }
    }
  }
  for (const FileKind kind : {csv, jsonl, hex, npy}) {
    EXPECT_TRUE(read(kind, write(kind, table), options).rows == table.rows) << static_cast<int>(kind);
  }
}

TEST(Tables, ColumnNamesStayText) {
  Table table{{}, {Row(6, 1)}};
  for (const char* name : {"a,b", "say \"x\"", "two\nlines", "=cmd()", "it's;\\", "größe"}) {
    table.columns.push_back({name, type("u8")});
  }
  EXPECT_EQ(write(csv, table), "\"a,b\",\"say \"\"x\"\"\",\"two\nlines\",'=cmd(),\"it's;\\\",größe\n1,1,1,1,1,1\n");
  for (const FileKind kind : {csv, jsonl, npy}) {
    EXPECT_TRUE(
        std::ranges::equal(read(kind, write(kind, table)).columns, table.columns, {}, &Column::name, &Column::name))
        << static_cast<int>(kind);
  }
}

TEST(Csv, FilesAsPeopleSaveThemGiveTheCleanResult) {
  const Values clean{{"a", {1.5, -3}}, {"b", {1234.25, 20000}}};
  for (const char* text : {
           "a,b\n1.5,1234.25\n-3,20000\n",
           "\xEF\xBB\xBF\"a\",\"b\"\r\n\"1.5\",\"1234.25\"\r\n-3,2e4",
           "A , B\r1.5, 1234.25\r  \r-3.0, 20000\r,\r",
           "a;b;\n1,5;1234,25;\n\u22123;20000;\n",
           "sep=;\na;b\n1,5;1.234,25\n-3;20.000\n",
           "a\tb\n1,5\t1\u00A0234,25\n-3\t20 000\n",
           "a,b\n1.5,\"1,234.25\"\n-3,\"20,000\"\n",
           "Sides, in mm, of 2 triangles\n\na;b\n1.5;1234.25\n-3;20000\n",
           "Sides\nRows,2\na,b\n1.5,1234.25\n-3,20000\n",
           ",b,note,a\n0,1234.25,\"one, and\nmore\",1.5\n1,20000,,-3\n",
           "# a,b\n1.5e+00,1.23425e+03\n-3e+00,2e+04\n",
       }) {
    EXPECT_EQ(values(csv, text), clean) << text;
  }
  EXPECT_EQ(values(csv, "1.5,1234.25\n-3,20000\n", {{{"a"}, {"b"}}}), clean);
  EXPECT_EQ(values(csv, "c,B,A\n0,1234.25,1.5\nn/a,20000,-3\n", {{{"a"}, {"b"}}}), clean);
  EXPECT_EQ(values(csv, "x,X\n1,2\n"), (Values{{"x", {1}}, {"X", {2}}}));
  EXPECT_EQ(read(csv, "a,b\n").columns.size(), 2);
}

TEST(Csv, LinesAndTheirEndsMayFallAcrossBlocks) {
  // Each length moves the line ends of the 100 KiB by one byte.
  for (const std::string name : {"a", "ab", "abc", "abcd", "abcde"}) {
    std::string text = name + "\r\n";
    for (int row = 0; row < 20'000; ++row) text += "123\r\n";
    EXPECT_EQ(values(csv, text).at(name), std::vector<double>(20'000, 123));
    EXPECT_CONTAINS(refusal(csv, text + "x"), "line 20002: ");
  }
}

TEST(Csv, NumbersAreNeverPassedOverInSilence) {
  std::istringstream in("a,note\n1,x\n\nb,note\n2,y\n");
  EXPECT_EQ(make_reader(csv, in, {})->warnings(),
            (std::vector<std::string>{"line 4 is taken for the header, and the numbers above it are left out",
                                      "column 'note' holds no numbers, and is left out"}));
}

TEST(Csv, ACommaThatMayBeEitherMarkIsNotGuessed) {
  const std::string text = "a;b\n1,234;5\n";
  EXPECT_CONTAINS(refusal(csv, text), "line 2: column 'a': '1,234' has a comma that may be a decimal mark");
  EXPECT_EQ(values(csv, text, {.decimal_mark = ','}).at("a")[0], 1.234);
  EXPECT_EQ(values(csv, text, {.decimal_mark = '.'}).at("a")[0], 1234);
}

TEST(Csv, BadFilesAreRefusedWithTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {"1,2\n", "it has no header"},
           {"a,b\nn/a,2\n3,4\n", "line 2: column 'a': 'n/a' is not a number of type f64"},
           {"a,b\nmm,cm\n3,4\n", "line 2: column 'a': 'mm' is not a number"},
           {"a,b\n1,2\n\n3\n", "line 4: column 'b': the value is missing"},
           {"a,b\n1,000.5,2\n", "line 2: there are 3 values for 2 columns"},
           {"a;b\n1,5;2.5\n", "'2.5' lacks the decimal mark of the rest"},
           {"id,a,b\nx,1,2\n\nid,a,b\ny,3,4\n", "line 4: column 'a': 'a' is not a number"},
           {"a,a\n1,2\n", "two columns are named 'a'"},
           {"a,b\n\"1,2\n3,4\n", "line 2: a quote is not closed"},
           {std::string("\xFF\xFE"
                        "a\0",
                        4),
            "save it as UTF-8"},
           {std::string((1 << 20) + 1, 'a'), "over the limit of 1 MiB"},
           {"a" + std::string(20'000, ','), "over the limit of 8192 values"},
       }) {
    EXPECT_CONTAINS(refusal(csv, text), message);
  }
  EXPECT_CONTAINS(refusal(csv, "area\n1\n", {{{"aera"}}}), "did you mean 'area'?");
  EXPECT_CONTAINS(refusal(csv, "n\n256\n", {{{"n", type("u8")}}}), "'256' is not a number of type u8");
}

TEST(Text, AHexIntegerIsAmbiguousForAFloat) {
  EXPECT_CONTAINS(refusal(csv, "a\n0x40400000\n"),
                  "line 2: column 'a': '0x40400000' may be a float's bits or its value");
  EXPECT_CONTAINS(refusal(jsonl, R"({"a": "0x40400000"})", {{{"a"}}}), "may be a float's bits or its value");
  EXPECT_EQ(values(csv, "a\n0x40p0\n0x1.8\n"), (Values{{"a", {64, 1.5}}}));
}

TEST(Hex, WarnsOfALastWordThatMayBeCutOff) {
  const auto warnings = [](const std::string& text) {
    std::istringstream in(text);
    const auto reader = make_reader(hex, in, {{{"area", type("f32")}}});
    reader->count_rows();
    return reader->warnings();
  };
  EXPECT_CONTAINS(warnings("40C00000\n40C0").at(0), "line 2: the file ends in the short word '40C0'");
  for (const char* whole : {"40C00000\n40C00000", "40C00000\n0\n", "40C00000\n0 // zero"})
    EXPECT_TRUE(warnings(whole).empty()) << whole;
}

TEST(Hex, ReadsWhatSimulatorsWrite) {
  const ReadOptions options{{{"n", type("i8")}, {"m", type("u12")}}};
  EXPECT_EQ(values(hex, "// 0x00000000\r\nfF 0_1a /* one\n two */\n\n@2 7\tABC// end", options),
            (Values{{"n", {-1, 7}}, {"m", {0x1A, 0xABC}}}));
  EXPECT_CONTAINS(refusal(hex, "00 000\n00 0x0\n", options), "line 2: column 'm': '0x0' has an unknown (x)");
  EXPECT_CONTAINS(refusal(hex, "ZZ 000\n", options), "line 1: column 'n': 'ZZ' has an unknown (x) or undriven (z)");
  EXPECT_CONTAINS(refusal(hex, "00 1000\n", options), "'1000' is too wide for u12");
  EXPECT_CONTAINS(refusal(hex, "00 1.5\n", options), "'1.5' is not a hex number");
  EXPECT_CONTAINS(refusal(hex, "00\n", options), "line 1: the last row has 1 of the 2 values that `columns` names");
  EXPECT_CONTAINS(refusal(hex, "@4 0 0\n", options), "the address '@4' leaves a gap");
  EXPECT_CONTAINS(refusal(hex, "0 0 /*\n1 1\n", options), "a comment is not closed");
  EXPECT_CONTAINS(refusal(hex, "0 0\n"), "names no columns");
}

TEST(Jsonl, ListsOfUnequalLengthGainASizeAndArePadded) {
  EXPECT_EQ(values(jsonl, R"({"x": [1, "2.5"], "note": {"a": "},"}, "\u00e9": true}

{"é": -Infinity, "x": [], "note": null})"),
            (Values{{"x_size", {2, 0}}, {"x", {1, 2.5, 0, 0}}, {"é", {1, -std::numeric_limits<double>::infinity()}}}));
}

TEST(Jsonl, BadLinesAreNamed) {
  EXPECT_CONTAINS(refusal(jsonl, "{\"a\":1}\n{\"a\":2"), "line 2: expected ','");
  EXPECT_CONTAINS(refusal(jsonl, "[{\"a\":1}]"), "each line holds one JSON object");
  EXPECT_CONTAINS(refusal(jsonl, "{\"a\":1}\n{\"b\":1}"), "line 2: there is no 'a'");
  EXPECT_CONTAINS(refusal(jsonl, "{\"a\":1}\n{\"a\":null}"), "line 2: column 'a': 'null' is not a number");
  EXPECT_CONTAINS(refusal(jsonl, "{\"a\":1}\n{\"a\":[]}"), "line 2: 'a' is a list here and not in the first line");
}

TEST(Npy, DamagedFilesAndWrongTypesAreRefused) {
  const std::string bytes = write(npy, {{{"a", type("f32")}, {"n", type("u8")}}, {{1, 2}, {3, 40}}});
  EXPECT_CONTAINS(refusal(npy, bytes.substr(0, bytes.size() - 1)), "it is cut short: 1 of its 2 rows");
  EXPECT_CONTAINS(refusal(npy, bytes.substr(0, 20)), "it ends inside its header");
  EXPECT_CONTAINS(refusal(npy, bytes, {{{"a", type("f64")}}}), "column 'a' holds f32, not f64");
  EXPECT_CONTAINS(refusal(npy, bytes, {{{"n", type("e2m1fn")}}}), "row 1 has a value too wide for e2m1fn");
}

}  // namespace
}  // namespace sluice::tables
