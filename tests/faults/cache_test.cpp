// The program cache may save time, and may never change a result.
#include <fstream>
#include <functional>

#include "tests/faults/systems.hpp"

namespace sluice::test {
namespace {

class ProgramCache : public OverFaultLayer {
 protected:
  ProgramCache() {
    folder.write(
        "add.cl",
        "kernel void add(global const int* in, global int* out) { out[get_global_id(0)] = in[get_global_id(0)] + 1; }");
  }

  int apply_to_41(const std::string& kernel = "add.cl") const {
    const Ports in{{"in", Array::of(std::vector{41}, Shape::batch(1))}};
    return apply_once({{"kernel", folder / kernel}}, in).at("out").values<int>().at(0);
  }

  /// Whether a run, which has to be right, compiled from source.
  bool compiles(const faults::Script& script = {}) const {
    faults::start(script);
    EXPECT_EQ(apply_to_41(), 42);
    return faults::calls().contains("clCreateProgramWithSource");
  }

  std::vector<fs::path> entries() const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(cache / "sluice")) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
    return files;
  }

  Folder folder, cache;
  CacheFolder in_use{cache.path()};
};

TEST_F(ProgramCache, ReplacesTornAndAlteredEntries) {
  const std::function<void(std::string&)> damages[] = {
      [](std::string& bytes) { bytes.clear(); },
      [](std::string& bytes) { bytes.resize(bytes.size() / 2); },
      [](std::string& bytes) { bytes.pop_back(); },
      [](std::string& bytes) { bytes.front() ^= 1; },
      [](std::string& bytes) { bytes[bytes.size() / 2] ^= 1; },
      [](std::string& bytes) { bytes.back() ^= 1; },
  };
  EXPECT_TRUE(compiles());
  for (const auto& damage : damages) {
    for (const fs::path& entry : entries()) {
      std::string bytes = read_file(entry);
      damage(bytes);
      std::ofstream(entry, std::ios::binary) << bytes;
    }
    EXPECT_TRUE(compiles()) << "damage " << &damage - damages;
    EXPECT_FALSE(calls_like({"WithBinary"}).contains("clCreateProgramWithBinary")) << "the driver saw a damaged binary";
    EXPECT_FALSE(compiles());
  }
}

TEST_F(ProgramCache, IsNotUsedByANewDriverVersion) {
  EXPECT_TRUE(compiles({.driver_version = "1.0"}));
  EXPECT_FALSE(compiles({.driver_version = "1.0"}));
  EXPECT_TRUE(compiles({.driver_version = "1.1"}));
}

TEST_F(ProgramCache, IsNotUsedByANewDeviceVersion) {
  EXPECT_TRUE(compiles({.device_version = "OpenCL 3.0 v1.r32p1"}));
  EXPECT_FALSE(compiles({.device_version = "OpenCL 3.0 v1.r32p1"}));
  EXPECT_TRUE(compiles({.device_version = "OpenCL 3.0 v1.r38p1"}));
}

TEST_F(ProgramCache, CompilesWhenTheDriverRefusesItsOwnBinary) {
  EXPECT_TRUE(compiles());
  EXPECT_TRUE(compiles({.fault = faults::Fault{faults::Fault::call, "clCreateProgramWithBinary", 1, true}}));
}

TEST_F(ProgramCache, SeesAnEditToANestedInclude) {
  folder.write("step.cl",
               "#include \"outer.h\"\n"
               "kernel void step_up(global const int* in, global int* out) { out[0] = in[0] + STEP; }");
  folder.write("outer.h", "#include \"inner.h\"\n");
  const fs::path inner = folder.write("inner.h", "#define STEP 2\n");
  EXPECT_EQ(apply_to_41("step.cl"), 43);
  const auto time = fs::last_write_time(inner);
  fs::last_write_time(folder.write("inner.h", "#define STEP 3\n"), time);
  EXPECT_EQ(apply_to_41("step.cl"), 44);
}

class IncludedHeader : public ProgramCache {
 protected:
  /// Runs a kernel that takes STEP from v.h, edits that header, and runs it again. Returns the second run's warnings.
  std::string expect_edit_seen(const std::string& include, const fs::path& header = "v.h") const {
    folder.write("k/step.cl", include + "\nkernel void step_up(global int* out) { *out = STEP; }");
    folder.write("k/system.toml", R"([components]
step = { kernel = "step.cl", count = 1 }
out = { type = "table_writer", inputs = "step", path = "-" })");
    Outcome outcome;
    for (const std::string step : {"2", "3"}) {
      folder.write(header, "#define STEP " + step + "\n");
      outcome = shell("POCL_CACHE_DIR=" + quote(in_use.shared / "pocl/kcache") + " sluice run k/system.toml --json",
                      folder.path());
      EXPECT_EQ(outcome.out, "out\n" + step + "\n") << include << outcome.err;
    }
    return outcome.err;
  }
};

TEST_F(IncludedHeader, IsSeenAfterAnEditInAngleBracketsOrBehindAMacro) {
  EXPECT_FALSE(contains(expect_edit_seen("#include <v.h>", "k/v.h"), "sluice: warning"));
  fs::remove(folder / "k/v.h");
  EXPECT_FALSE(contains(expect_edit_seen("#include <v.h>"), "sluice: warning"));
  EXPECT_FALSE(contains(expect_edit_seen("#define HEADER \"v.h\"\n#include HEADER"), "sluice: warning"));
}

TEST_F(IncludedHeader, IsSeenAfterAnEditEvenIfOnlyTheCompilerCanNameIt) {
  EXPECT_CONTAINS(expect_edit_seen("#define QUOTED(name) #name\n#include QUOTED(v.h)"), "step.cl:2: only the compiler");
  expect_edit_seen("#if 1\n#define HEADER <v.h>\n#else\n#define HEADER <w.h>\n#endif\n#include HEADER");
  EXPECT_CONTAINS(expect_edit_seen("%:include \"v.h\""), "step.cl:1: only the compiler");
}

TEST_F(IncludedHeader, IsFoundAmongCommentsAndStringsThatLookLikeThem) {
  for (const char* include : {"/* a */ # /* b */ include \"v.h\" /* c\n */", "/* a\n b */ #include \"v.h\"",
                              "#define GLOB \"folder/*\"\n#include \"v.h\"", "/* #include H */ #include <v.h>"}) {
    EXPECT_FALSE(contains(expect_edit_seen(include, "k/v.h"), "sluice: warning")) << include;
  }
}

TEST_F(IncludedHeader, InQuotesIsFoundInTheCurrentFolderToo) {
  folder.write("library/outer.h", "#include \"v.h\"\n");
  expect_edit_seen("#include <library/outer.h>");
}

TEST_F(IncludedHeader, ThatDependsOnTheCurrentFolderBringsAWarning) {
  folder.write("k/v.h", "#define STEP 9\n");
  EXPECT_CONTAINS(expect_edit_seen("#include <v.h>"), "v.h is taken from the current folder");
}

// Permissions do not bind root, who often runs the tests, so these are places where nobody can write.
TEST_F(ProgramCache, IsDoneWithoutWhereItCannotBeWritten) {
  for (const fs::path& place : {fs::path("/proc/self"), folder.write("a file", "")}) {
    const CacheFolder unwritable(place);
    EXPECT_TRUE(compiles());
    EXPECT_TRUE(compiles());
  }
}

TEST_F(ProgramCache, SurvivesEightWritersAtOnce) {
  EXPECT_TRUE(compiles());
  const std::size_t entry_count = entries().size();
  fs::remove_all(cache / "sluice");
  folder.write("in.csv", "in\n41\n");
  folder.write("system.toml", R"([components]
in = { type = "table_reader", path = "in.csv", format = "i32" }
add = { kernel = "add.cl", inputs = "in" }
out = { type = "table_writer", inputs = "add", path = "-" }
)");
  // PoCL keeps a cache of its own, which stays warm so that the writers arrive together.
  const Outcome outcome =
      shell("export POCL_CACHE_DIR=" + quote(in_use.shared / "pocl/kcache") +
                "; for i in {1..8}; do sluice run $PWD/system.toml >$i.txt & done; wait; cat ?.txt | grep -cx 42",
            folder.path());
  EXPECT_EQ(outcome.out, "8\n") << outcome.err;
  EXPECT_EQ(entries().size(), entry_count);
  EXPECT_FALSE(compiles());
}

}  // namespace
}  // namespace sluice::test
