// Systems as components, and variables.
#include <sluice/tune.hpp>
#include <sluice/verify.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

class InnerSystems : public ::testing::Test {
 protected:
  InnerSystems() {
    folder.write("parts/add.cl", "int add(int value, int amount) { return value + amount; }");
    folder.write("rows.cl", "int rows(int first_index) { return first_index; }");
    folder.write("parts/step.toml", R"(inputs = ["value"]
        outputs = { sum = "second", half_way = "first" }
        vars = { amount = 1, twice = "2 * amount" }
        [components]
        first = { function = "add.cl", inputs = "inputs", amount = "amount" }
        second = { function = "add.cl", inputs = "first", amount = "twice" })");
    folder.write("parts/two.toml", R"(inputs = ["value"]
        outputs = { sum = "b.sum" }
        vars = { base = 10 }
        [components]
        a = { system = "step.toml", inputs = "inputs", amount = "base" }
        b = { system = "step.toml", inputs = "a.sum", amount = "10 * base" })");
  }

  /// `components` follow a source of 0, 1 and 2, a row a frame, from line 4 on.
  System outer(const std::string& components, const std::vector<std::string>& assignments = {}) const {
    System system = System::load(folder.write("outer.toml",
                                              "vars = { amount = 5 }\n[components]\n"
                                              "rows = { function = 'rows.cl', count = 3, batch = 1 }\n" +
                                                  components));
    for (const std::string& assignment : assignments) system.set(assignment);
    return system;
  }

  /// Of the sink "out", frame after frame.
  static std::vector<int> values(const System& system, const std::string& port) {
    std::vector<int> all;
    Pipeline pipeline(system);
    while (const std::optional<Result> result = pipeline.pull("out"))
      all.push_back(result->ports.at(port).values<int>().at(0));
    return all;
  }

  std::string refusal(const std::string& components) const {
    return error_of<InputError>([&] { Pipeline{outer(components)}; });
  }

  Folder folder;
  const std::string nested =
      "two = { system = 'parts/two.toml', inputs = 'rows' }\nout = { type = 'app_sink', inputs = 'two' }";
};

TEST_F(InnerSystems, NestWithTheirOwnVariablesAndFuse) {
  EXPECT_EQ(values(outer(nested), "sum"), (std::vector{330, 331, 332}));
  const PlanDetails details = Pipeline(outer(nested)).plan_details();
  EXPECT_EQ(details.groups.at(0),
            (std::vector<std::string>{"rows", "two.a.first", "two.a.second", "two.b.first", "two.b.second"}));
}

TEST_F(InnerSystems, AreReachedBySetAndByAnOverlay) {
  EXPECT_EQ(values(outer(nested, {"two.base=1"}), "sum").at(0), 33);
  EXPECT_EQ(values(outer(nested, {"two.base=amount + 1", "vars.amount=1"}), "sum").at(0), 66);
  EXPECT_EQ(values(outer(nested, {"two.b.twice=7", "two.a.first.amount=0"}), "sum").at(0), 127);
  EXPECT_EQ(values(outer(nested, {"two.a.second.amount=$amount"}), "sum").at(0), 320);
  EXPECT_CONTAINS(error_of<InputError>([&] { outer(nested).overlay(folder.write("typo.toml", "vars.amout = 1")); }),
                  "did you mean 'amount'?");
  EXPECT_CONTAINS(refusal("log = { type = 'raw_logger', inputs = 'rows', path = '$amount/%d.npy' }"),
                  "stands for a whole value");
  System system = outer(nested);
  system.overlay(
      folder.write("more.toml", "[components.'two.b.first']\namount = 0\n[components.two]\na = { amount = 0 }"));
  Tuning{.local_sizes = {{"two.a.first", {1, 1}}}}.apply_to(system);
  EXPECT_EQ(values(system, "sum").at(0), 200);
  EXPECT_EQ(system.flattened()["two.a.first"].find("work")->value.to_toml(), "{ local = [1, 1] }");
}

TEST_F(InnerSystems, AddUpTheDelaysOnTheirPorts) {
  const System system =
      outer(R"(step = { system = 'parts/step.toml', inputs = { value = { from = 'rows', delay = 1 } } }
      out = { type = 'app_sink', inputs = { now = 'step.half_way', late = { from = 'step.sum', delay = 1 } } })");
  EXPECT_EQ(values(system, "now"), (std::vector{1, 1, 2}));
  EXPECT_EQ(values(system, "late"), (std::vector{0, 3, 3}));
}

TEST_F(InnerSystems, AreVerified) {
  const Verification result = verify(outer(nested), {.only_own_device = true, .only_own_memory = true});
  EXPECT_EQ(result.ports.size(), 5U);
  for (const Verification::Variant& variant : result.variants)
    EXPECT_EQ(variant.verdict, Verification::Verdict::same) << variant.detail;
}

TEST_F(InnerSystems, TakeAPathFromWhereItWasGiven) {
  folder.write("parts/table.csv", "n\n1\n");
  folder.write("table.csv", "n\n2\n3\n");
  folder.write("parts/read.toml", R"(outputs = { n = "table" }
      vars = { file = "table.csv", skipped = 0 }
      components.table = { type = "table_reader", path = "$file", columns = ["n:i32"], first = "skipped" })");
  const auto first_value = [&](const std::string& keys) {
    return values(
               System::parse(
                   "[components]\nout = { type = 'app_sink', inputs = 'read' }\nread = { system = 'parts/read.toml'" +
                       keys + " }",
                   folder / "outer.toml"),
               "n")
        .at(0);
  };
  EXPECT_EQ(first_value(""), 1);
  EXPECT_EQ(first_value(", file = 'table.csv'"), 2);
  EXPECT_EQ(first_value(", file = 'table.csv', skipped = 1"), 3);
}

TEST_F(InnerSystems, HaveErrorsThatNameTheInnerFileAndLine) {
  folder.write("bad.toml", "inputs = ['frame']\n[components.blur]\ntype = 'blur'\ninputs = 'inputs'\nsize = 99");
  EXPECT_CONTAINS(refusal("eye = { system = 'bad.toml', inputs = 'rows' }"),
                  "bad.toml:5: eye.blur.size: must be from 1 to 31");
  EXPECT_CONTAINS(refusal("step = { system = 'parts/step.toml' }"),
                  "outer.toml:4: step.inputs: the input 'value' is not connected");
  EXPECT_CONTAINS(refusal("step = { system = 'parts/step.toml', amout = 2 }"), "did you mean 'amount'?");
  EXPECT_CONTAINS(refusal("step = { system = 'none.toml' }"), "outer.toml:4: step.system: cannot read");
  EXPECT_CONTAINS(refusal("step = { system = 'parts/step.toml', inputs = 'step.total' }"),
                  "step has no output 'total'");
  folder.write("placed.toml", "[platform]\nmemory = 'das'\n[components.a]\ntype = 'discard'");
  EXPECT_CONTAINS(refusal("inner = { system = 'placed.toml' }"),
                  "placed.toml:2: only the outermost system has a [platform]");
  EXPECT_CONTAINS(error_of<InputError>([&] { Pipeline{System::load(folder / "bad.toml")}; }),
                  "bad.toml:1: a system with inputs is a component");
}

TEST_F(InnerSystems, ThatIncludeOrFeedThemselvesAreRefused) {
  folder.write("parts/back.toml", "components.again = { system = '../outer.toml' }");
  EXPECT_CONTAINS(refusal("inner = { system = 'parts/back.toml' }"),
                  "back.toml:1: inner.again.system: a system includes itself");
  folder.write("through.toml",
               "inputs = 'a'\noutputs = { a = 'inputs' }\ncomponents.sink = { type = 'discard', inputs = 'inputs' }");
  EXPECT_CONTAINS(refusal("loop = { system = 'through.toml', inputs = 'loop' }"), "'a' is fed only by itself");
}

}  // namespace
}  // namespace sluice::test
