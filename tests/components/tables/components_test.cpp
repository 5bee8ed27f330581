#include "tests/components/tables/copy_table.hpp"

namespace sluice::test {
namespace {

TEST(TableComponents, AnyBatchSizeRangeOrShardGivesItsRows) {
  const Folder folder;
  folder.write("in.CSV", "n\n0\n1\n2\n3\n4\n5\n");
  copy_table(folder, "in.CSV", "all.npy", {"in.format=u8", "in.batch=4"});
  for (const char* file : {"in.CSV", "all.npy"}) {
    copy_table(folder, file, "part.hex", {"in.format=u8", "in.first=2", "in.count=3", "in.batch=2"});
    EXPECT_EQ(folder.read("part.hex"), "02\n03\n04\n");
    copy_table(folder, file, "half.hex", {"in.format=u8"}, {1, 2});
    EXPECT_EQ(folder.read("half.1-of-2.hex"), "03\n04\n05\n");
  }
  EXPECT_CONTAINS(error_of<InputError>([&] { copy_table(folder, "all.npy", "x.csv", {"in.count=7"}); }),
                  "it has 6 rows");
}

TEST(TableComponents, AShardOfTextParsesOnlyItsOwnRows) {
  const Folder folder;
  for (const auto& [file, text] : std::map<std::string, std::string>{
           {"in.csv", "n,note\nbad,\n1,\"two\nlines\"\n,\n2,\n3,\nbad,\n5,\n"},
           {"in.hex", "xx\n1 2\n3 // 3\nxx\n5\n"},
           {"in.jsonl", "{\"n\":-1}\n{\"n\":1}\n\n{\"n\":2}\n{\"n\":3}\n{bad\n{\"n\":5}\n"}}) {
    folder.write(file, text);
    const auto copy_third = [&, from = file](std::uint64_t index) {
      copy_table(folder, from, "out.csv", {R"(in.columns=["n:u8"])"}, {index, 3});
    };
    copy_third(1);
    EXPECT_EQ(folder.read("out.1-of-3.csv"), "n\n2\n3\n") << file;
    for (const int index : {0, 2}) EXPECT_CONTAINS(error_of<InputError>([&] { copy_third(index); }), file + ": line ");
  }
}

TEST(TableComponents, AConstantTableIsCheckedWholeInEveryShard) {
  const Folder folder;
  System system;
  system.add("rows", "table_reader").set("path", folder.write("rows.csv", "a\n1\n2\n"));
  system.add("fixed", "table_reader").set("path", folder.write("fixed.csv", "b\n1\nbad\n")).set("constant", true);
  EXPECT_CONTAINS(error_of<InputError>([&] { Pipeline(system, {.shard = {0, 2}}); }), "fixed.csv: line 3");
}

TEST(TableComponents, ATableWithNoRowsKeepsItsHeader) {
  const Folder folder;
  folder.write("in.csv", "a,b\n");
  copy_table(folder, "in.csv", "out.csv");
  EXPECT_EQ(folder.read("out.csv"), "a,b\n");
}

TEST(TableComponents, NumpyAndPythonLoadWhatIsWritten) {
  const Folder folder;
  folder.write("in.csv", "h,b,n,x[0],x[1],é\n0.5,1,-2,0.1,inf,1\n-0.0,-2,3,1e-320,7,2\n");
  const std::string columns = R"(in.columns=["h:f16", "b:bf16", "n:i17", "x:f64", "é:f128"])";
  copy_table(folder, "in.csv", "out.npy", {columns, "in.batch=1"});
  copy_table(folder, "in.csv", "out.jsonl", {columns});
  EXPECT_EQ(
      python(folder,
             "t = np.load('out.npy')\n"
             "print(t['h'].dtype, *(t[k].tolist() for k in 'hbnx'), t['é'][1].tobytes()[::-1].hex())"),
      "float16 [0.5, -0.0] [16256, 49152] [-2, 3] [[0.1, inf], [1e-320, 7.0]] 40000000000000000000000000000000\n");
  EXPECT_EQ(python(folder, "print([json.loads(line)['x'] for line in open('out.jsonl')])"),
            "[[0.1, 'inf'], [1e-320, 7.0]]\n");
}

TEST(TableComponents, ReadsWhatNumpySaves) {
  const Folder folder;
  python(folder,
         "t = np.arange(400000, dtype='f4').reshape(-1, 2)\n"
         "np.save('c.npy', t); np.save('f.npy', np.asfortranarray(t))\n"
         "np.save('s.npy', np.rec.fromarrays(t.T, names='b,a')[['b', 'a']])");
  for (const char* file : {"c.npy", "f.npy", "s.npy"}) {
    copy_table(folder, file, "out.csv", {R"(in.columns=["b", "a"])", "in.first=199998"});
    EXPECT_EQ(folder.read("out.csv"), "b,a\n399996.0,399997.0\n399998.0,399999.0\n") << file;
  }
  copy_table(folder, "f.npy", "out.npy", {R"(in.columns=["b", "a"])"});
  EXPECT_EQ(python(folder, "print((np.load('out.npy').view('f4') == np.arange(400000)).all())"), "True\n");
}

TEST(TableComponents, AFailedRunLeavesTheEarlierFileAndKeepsItsRowsBesideIt) {
  const Folder folder;
  folder.write("in.csv", "x_size,x[0],x[1]\n1,1,0\n3,1,2\n");
  folder.write("out.jsonl", "earlier");
  EXPECT_CONTAINS(error_of([&] {
                    copy_table(folder, "in.csv", "out.jsonl", {"in.format=u8", "in.batch=1", "out.arrays=['x']"});
                  }),
                  "'x_size' is 3, but 'x' holds 2 values");
  EXPECT_EQ(folder.read("out.jsonl"), "earlier");
  EXPECT_EQ(folder.read("out.partial.jsonl"), "{\"x\":[1]}\n");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 3);
}

TEST(TableComponents, BadPathsAndLateBadRowsAreRefusedBeforeAnyOutput) {
  const Folder folder;
  folder.write("in.csv", "a\n1\n2\nthree\n");
  folder.write("good.csv", "a\n1\n");
  const auto refusal = [&](const char* from, const char* to) {
    return error_of<InputError>([&] { copy_table(folder, from, to, {"in.batch=1"}); });
  };
  EXPECT_CONTAINS(refusal("in.csv", "new/out.csv"), "in.csv: line 4: column 'a': 'three' is not a number");
  EXPECT_CONTAINS(refusal("absent.csv", "new/out.csv"), "absent.csv: No such file");
  EXPECT_CONTAINS(refusal("good.csv", "new/out.xlsx"), "its ending should be .csv, .jsonl, .hex or .npy");
  EXPECT_FALSE(fs::exists(folder / "new"));
  EXPECT_CONTAINS(error_of([&] { copy_table(folder, "good.csv", "/dev/full"); }), "No space left on device");
}

}  // namespace
}  // namespace sluice::test
