#include <gtest/gtest.h>

#include "libraries/opencl_c/pointer_use.hpp"
#include "libraries/opencl_c/reach.hpp"
#include "libraries/opencl_c/returns.hpp"

namespace sluice::opencl_c {
namespace {

/// "l" for loads, "s" for stores and "d" for stores by data.
std::string use_of(const std::string& pointer, const std::string& body, const std::string& before = "") {
  const std::string text =
      before + "\nkernel void k(global float* in, global float* out, int n) {\nint i = get_global_id(0);\n" + body +
      "\n}";
  const PointerUse use = pointer_uses(outline_of(text), "k", {"in", "out"}).at(pointer);
  return std::string(use.loads ? "l" : "") + (use.stores ? "s" : "") + (use.stores_by_data ? "d" : "");
}

TEST(PointerUses, PlainLoadsAndStoresAreToldApart) {
  for (const char* body : {"out[i] = in[i];", "*out = 2 * *in;", "(out)[i] = (in[i]);", "(out[i]).x = in[i].y;",
                           "vstore4(vload4(i, in + 1), i, out);", "if (i >= n) return; out[i] = in[i] > 0 ? 1 : 0;",
                           "float v = in[i]; if (v > 1) v = 1; out[i] = v;", "out[i] = 1 & in[i]; // out[i] += in[i]++",
                           "for (int j = 0; j < n; ++j) out[j] = in[j];", "float v = in[i], j = i; out[j] = v;",
                           "write_imagef(out, get_image_dim(in) - i, read_imagef(in, i));"}) {
    EXPECT_EQ(use_of("in", body), "l") << body;
    EXPECT_EQ(use_of("out", body), "s") << body;
  }
}

TEST(PointerUses, EveryWayToWriteCounts) {
  for (const char* body :
       {"in[i] += 1;", "++in[i];", "in[i]--;", "(in[i]) = 1;", "in[i].x.y = 1;", "*(in + i) = 1;", "*in++ = 1;",
        "atomic_inc(&in[i]);", "atomic_inc(&(in[i]));", "f((global int*)&in[i]);", "global float* p = in;",
        "in->x = 1;", "sincos(1, in);", "(n ? in : out)[i] = 1;", "i[in] = 1;", "vstore4(1, i, in + 1);",
        "if (n) *in = 1;", "in[i] \\\n= 1;", "in[i][0] = 1;"}) {
    EXPECT_NE(use_of("in", body).find('s'), std::string::npos) << body;
  }
}

TEST(PointerUses, StoresThatDataDecidesAreFound) {
  for (const char* body :
       {"if (in[i] > 0) out[i] = 1;", "if (in[i] > 0) n = 1; else out[i] = 1;", "out[(int)in[i]] = 1;",
        "float v = in[i]; int j = v; out[j] = 1;", "if (in[i] > 0) return; out[i] = 1;",
        "if (in[i] > 0) i = 0; out[i] = 1;", "in[i] > 0 && (out[i] = 1);", "int j; frexp(in[i], &j); out[j] = 1;",
        "for (int j = 0; j < n; ++j) { if (in[j] > 0) break; out[j] = 1; }", "while (in[i] > 0) ++i; out[i] = 1;",
        "do { out[i++] = 1; } while (in[i] > 0);", "switch ((int)in[i]) { case 1: out[i] = 1; }",
        "int2 p; p.x = in[i]; out[p.x] = 1;", "int a[1]; fill(a, in); out[a[0]] = 1;",
        "for (int j = 0; j < n; ++j) { out[i] = 1; i = in[j]; }", "if (in[i] > 0) goto end; out[i] = 1; end:;",
        "if (in[i] > 0)\n#if A\nn = 1;\n#else\nout[i] = 1;\n#endif"}) {
    EXPECT_EQ(use_of("out", body), "sd") << body;
  }
}

TEST(PointerUses, MacrosAndFunctionsAreFollowed) {
  EXPECT_EQ(use_of("in", "out[i] = AT(in, i);", "#define AT(p, j) ((p)[j])"), "l");
  EXPECT_EQ(use_of("in", "SET(in[i]);", "#define PUT(x) x = 1\n#define SET PUT"), "s");
  EXPECT_EQ(use_of("in", "CLEAR;", "#define JOIN(a, b) a##b\n#define CLEAR JOIN(i, n)[i] = 0"), "s");
  EXPECT_EQ(use_of("in", "USE(in[i]);", "#if A\n#define USE(x) (void)x;\n#else\n#define USE(x) x = 0\n#endif"), "ls");
  EXPECT_EQ(use_of("in", "out[i] = get(i, in);", "float get(int j, global float* p) { return p[j]; }"), "l");
  EXPECT_EQ(use_of("in", "put(i, in);", "void put(int j, global float* p) { p[j] = 0; }"), "lsd");
}

TEST(PointerUses, WhatCannotBeSeenMayDoAnything) {
  EXPECT_EQ(use_of("in", "out[i] = in[i];", "#include <vendor.h>"), "lsd");
  EXPECT_EQ(use_of("in", "#if A\nif (n) {\n#else\nif (i) {\n#endif\nout[i] = in[i]; }"), "lsd");
  EXPECT_EQ(use_of("in", std::string(5000, '{') + std::string(5000, '}')), "lsd");
  std::string doubling = "#define M0 0\n";
  for (int i = 1; i <= 40; ++i)
    doubling += "#define M" + std::to_string(i) + " M" + std::to_string(i - 1) + " M" + std::to_string(i - 1) + "\n";
  EXPECT_EQ(use_of("in", "n = M40;", doubling), "lsd");
}

TEST(PointerUses, AnItemsOwnElementIsOnlyClaimedWhenSure) {
  const auto is_own = [](const std::string& body) {
    return pointer_uses(outline_of("kernel void k(global int* p, int n) {" + body + "}"), "k", {"p"})
        .at("p")
        .touches_own_element;
  };
  EXPECT_TRUE(is_own("p[get_global_id(0)] = 1;"));
  EXPECT_TRUE(is_own("const int i = get_global_id(0); n = p[i];"));
  for (const char* body :
       {"int i = get_global_id(0); if (i < n) p[i] = 1;", "int i = get_global_id(0); i %= n; p[i] = 1;",
        "int i = get_global_id(0); if (i >= n) return; p[i] = 1;", "int i = get_global_id(0) / 2; p[i] = 1;",
        "uchar i = get_global_id(0); p[i] = 1;", "int i = get_global_id(0); n = i < n ? p[i] : 0;"}) {
    EXPECT_FALSE(is_own(body)) << body;
  }
}

TEST(Reaches, CoverCalledFunctionsAndNoSiblings) {
  const Outline outline = outline_of(R"cl(
      #define SYNC barrier(CLK_LOCAL_MEM_FENCE)
      void wait(void) { SYNC; }
      __attribute__((reqd_work_group_size(1, 1, 1))) kernel void waits(void) { wait(); get_global_id(1); }
      kernel void runs(void) { /* barrier(0); */ printf("barrier(0)"); get_global_id(0); })cl");
  EXPECT_TRUE(Reach(outline, "waits").waits_for_group());
  EXPECT_FALSE(Reach(outline, "waits").is_flat());
  EXPECT_FALSE(Reach(outline, "runs").waits_for_group());
  EXPECT_TRUE(Reach(outline, "runs").is_flat());
  EXPECT_TRUE(Reach(outline, "unknown").waits_for_group());
}

TEST(Outlines, AnyPartOfAProgramIsReadWithoutACrash) {
  const std::string text =
      "#define F(a, ...) #a a##__VA_ARGS__ \\\n /* c */ 'x' \"\\\"\"\ntypedef struct { int a; } s;\n"
      "kernel void k(global s* p) { do x: if (F(p, 1)) case 1: p[0].a++; else; while (&*p); }";
  for (std::size_t first = 0; first < text.size(); ++first) {
    for (std::size_t size = 0; first + size <= text.size(); size += 3) {
      const std::string part = text.substr(first, size);
      ASSERT_EQ(pointer_uses(outline_of("kernel void k(int* p) {" + part + "}"), "k", {"p"}).size(), 1U);
      ASSERT_EQ(pointer_uses(outline_of(part), "k", {"p"}).size(), 1U);
    }
  }
}

TEST(Returns, AreMissedOnlyWhereAPathPlainlyHasNone) {
  const auto can_end = [](const std::string& body) {
    return can_end_without_return(outline_of("int f(int a) {" + body + "}").functions.at("f").at(0));
  };
  for (const char* body :
       {"", "a = 1;", "if (a) return 1;", "if (a) return 1; else if (a < 0) { return 2; }",
        "if (a) a = 2; else return 1;", "for (int i = 0; i < a; ++i) return i;", "while (a) { return 1; }",
        "do { --a; } while (a);", "switch (a) { case 0: return 1; case 1: return 2; }"})
    EXPECT_TRUE(can_end(body)) << body;
  for (const char* body :
       {"int b[] = {1, 2}; return b[a];", "if (a) return 1; else if (a < 0) return 2; else { return 3; }",
        "{ return 1; };", "for (;;) if (--a) return 1;", "while (true) { return 1; }", "do { return a; } while (0);",
        "if (1) return 1;", "switch (a) { case 0: return 1; default: return 2; }", "goto end; end: return 1;",
        "\n#ifdef A\nreturn 1;\n#else\nif (a) return 2;\n#endif\n"})
    EXPECT_FALSE(can_end(body)) << body;
}

}  // namespace
}  // namespace sluice::opencl_c
