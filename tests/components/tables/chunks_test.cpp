// Tables long enough to be cut into chunks for several threads.
#include <fmt/format.h>

#include <random>
#include <sstream>

#include "libraries/formats/tables/reader.hpp"
#include "tests/components/tables/copy_table.hpp"

namespace sluice::test {
namespace {

/// A header, and then line `n` holds n and n + 0.5, but for those in `replaced`.
std::string long_csv(const std::map<int, std::string>& replaced, const std::string& line_end = "\n") {
  std::string text = "n,x" + line_end;
  for (int line = 2; line <= 60'000; ++line) {
    text += (replaced.contains(line) ? replaced.at(line) : fmt::format("{0},{0}.5", line)) + line_end;
  }
  return text;
}

TEST(TableChunks, AnyNumberOfThreadsWritesPythonsTextAndReadsItsBits) {
  const Folder folder;
  python(folder, R"(
random, n = np.random.default_rng(1), 20000
def column(kind):
    bits = random.integers(0, 256, n * np.dtype(kind).itemsize, 'u1').view(kind)
    edges = np.array([0, 1e-4, 1, 2.0**24, 2.0**53, 1e16], kind)
    edges = np.r_[edges, np.nextafter(edges, np.array(-1, kind)), np.nextafter(edges, np.array(1e30, kind)), np.inf]
    values = np.r_[edges, bits[:n // 2], random.normal(size=n) * 10.0**random.integers(-6, 18, n)][:n].astype(kind)
    return np.where(np.isnan(values), np.array(np.nan, kind), values)
columns = [column('f4'), column('f8'), random.normal(size=n).astype('f2'), random.integers(-2**63, 2**63, n)]
t = np.rec.fromarrays(columns, names='s,d,h,n')
np.save('in.npy', t)
shortest = lambda x: repr(float(np.format_float_scientific(x)))
def exact(x):
    if 0 < abs(float(x)) < 1e-4:
        return np.format_float_scientific(float(x), precision=40, unique=False, trim='-')
    return np.format_float_positional(float(x), precision=40, unique=False, trim='0')
open('expected.csv', 'w').write('s,d,h,n\n' + ''.join(
    f'{shortest(s)},{float(d)!r},{exact(h)},{i}\n' for s, d, h, i in zip(*columns))))");
  for (const std::string threads : {"1", "5"}) {
    copy_table(folder, "in.npy", "out.csv", {"out.threads=" + threads});
    EXPECT_TRUE(folder.read("out.csv") == folder.read("expected.csv")) << threads;
    copy_table(folder, "expected.csv", threads + ".npy",
               {R"(in.columns=["s:f32", "d", "h:f16", "n:i64"])", "in.batch=7001", "in.threads=" + threads});
  }
  EXPECT_EQ(python(folder, "print([np.load(f'{n}.npy').tobytes() == np.load('in.npy').tobytes() for n in (1, 5)])"),
            "[True, True]\n");
}

TEST(TableChunks, TheFirstBadLineIsNamedWhateverFollowsIt) {
  const Folder folder;
  const std::map<std::string, std::string> causes{{"1,1e", "column 'x': '1e' is not a number"},
                                                  {"1,", "column 'x': the value is missing"},
                                                  {"1,2,3", "there are 3 values for 2 columns"},
                                                  {"1,0x40", "column 'x': '0x40' may be a float's bits"},
                                                  {"65536,1", "column 'n': '65536' is not a number of type u16"}};
  for (const auto& [line, cause] : causes) {
    folder.write("in.csv", long_csv({{30'000, line}, {45'000, "later,1"}, {45'001, "\"quoted\",1"}}, "\r\n"));
    const auto copy = [&] { copy_table(folder, "in.csv", "out.npy", {"in.columns=['n:u16', 'x']", "in.threads=4"}); };
    EXPECT_CONTAINS(error_of<InputError>(copy), "in.csv: line 30000: " + cause);
  }
}

TEST(TableChunks, OddLinesAmongPlainOnesKeepTheirPlacesAndWarnings) {
  const Folder folder;
  folder.write("in.csv", long_csv({{20'000, "20 000,20000.5"},
                                   {25'000, "\"25000\",25000.5,"},
                                   {30'000, "30000,30000.5\r,\r# a comment"},
                                   {50'000, " 50000 , 5.00005E4"}}));
  const std::string warnings = copy_table(folder, "in.csv", "out.csv", {"in.columns=['n:u16', 'x']", "in.threads=4"});
  EXPECT_TRUE(folder.read("out.csv") == long_csv({}));
  EXPECT_CONTAINS(warnings, "line 20000: '20 000' is read as one number");
  EXPECT_CONTAINS(warnings, "line 30001 has no values");
  copy_table(folder, "in.csv", "out.csv", {"in.format=f32", "in.first=55000", "in.count=1"});
  EXPECT_EQ(folder.read("out.csv"), "n,x\n55002.0,55002.5\n");
}

/// All that a reader says of a file: its values or its error, and its warnings. Reader::next() never goes the quick
/// way.
std::string outcome_of(const std::string& text, const tables::ReadOptions& options, bool row_by_row) try {
  std::istringstream in(text);
  const auto reader = tables::make_reader(tables::FileKind::csv, in, options);
  std::vector<std::uint64_t> values(2 * text.size());
  tables::Strips<std::byte> strips;
  tables::add_strips(strips, {numbers::f64_type, 2}, reinterpret_cast<std::byte*>(values.data()));
  const std::uint64_t counted = row_by_row ? reader->Reader::count_rows() : reader->count_rows();
  std::uint64_t rows = 0;
  if (row_by_row) {
    for (tables::Row row(2); reader->next(row); ++rows) tables::store_row(strips, rows, row);
  } else {
    reader->check({0, counted});
    EXPECT_NO_THROW(rows = reader->read(counted, strips));
  }
  return fmt::format("{} {} {} {}", counted, rows, fmt::join(values, " "), fmt::join(reader->warnings(), "\n"));
} catch (const InputError& error) {
  return error.what();
}

TEST(TableChunks, DamagedFilesAreReadOrRefusedJustAsRowByRow) {
  using namespace std::string_view_literals;
  constexpr std::string_view letters = "0159.,;|-+eEx# \t\r\n\"\0n"sv;
  std::mt19937 random(1);
  for (int round = 0; round < (small() ? 100 : 3000); ++round) {
    const char separator = ",; \t"[random() % 4], mark = separator != ',' && random() % 2 == 0 ? ',' : '.';
    const char* line_end = random() % 2 == 0 ? "\n" : "\r\n";
    std::string text = fmt::format("a{0}unread{0}b{1}", separator, line_end);
    const std::size_t header = text.size();
    for (int row = 0; row < 20; ++row) text += fmt::format("-1{1}25e-3{0}7{0}1234{2}", separator, mark, line_end);
    for (int i = 0; i <= round % 2; ++i) {
      text.replace(header + random() % (text.size() - header), random() % 3, 1, letters[random() % letters.size()]);
    }
    const tables::ReadOptions options{.columns = {{"b"}, {"a"}}};
    ASSERT_EQ(outcome_of(text, options, false), outcome_of(text, options, true)) << text;
  }
}

}  // namespace
}  // namespace sluice::test
