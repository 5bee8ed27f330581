#include "libraries/numbers/opencl_types.hpp"

#include <gtest/gtest.h>

#include <map>

#include "mpfr_oracle.hpp"

namespace sluice::numbers {
namespace {

using Names = std::map<std::string, std::string>;

TEST(OpenclTypes, HaveTheSizesAndSignsOfTheSpecification) {
  const Names types{{"char", "i8"},  {"uchar", "u8"},  {"short", "i16"}, {"ushort", "u16"},
                    {"int", "i32"},  {"uint", "u32"},  {"long", "i64"},  {"ulong", "u64"},
                    {"half", "f16"}, {"float", "f32"}, {"double", "f64"}};
  for (const auto& [opencl, sluice] : types) {
    EXPECT_EQ(from_opencl_name(opencl), oracle::format_named(sluice));
    EXPECT_EQ(opencl_name(oracle::format_named(sluice)), opencl);
  }
  for (const char* name : {"", "f32", "float4", "size_t"}) EXPECT_FALSE(from_opencl_name(name)) << name;
  for (const char* name : {"u17", "bf16", "f128"}) EXPECT_FALSE(opencl_name(oracle::format_named(name))) << name;
}

TEST(OpenclTypes, StoreIntegersInWholeBytesAndOtherFloatsAsBits) {
  const Names stored{{"u1", "uchar"},  {"i9", "short"},     {"i17", "int"},    {"u33", "ulong"},
                     {"f32", "float"}, {"f64", "double"},   {"f16", "ushort"}, {"bf16", "ushort"},
                     {"tf32", "uint"}, {"e4m3fn", "uchar"}, {"f128", "ulong2"}};
  for (const auto& [sluice, opencl] : stored) EXPECT_EQ(opencl_storage_name(oracle::format_named(sluice)), opencl);
  for (const auto& [sluice, opencl] : Names{{"i8", "uchar"}, {"f32", "uint"}, {"f64", "ulong"}, {"f128", "ulong2"}})
    EXPECT_EQ(opencl_bits_name(oracle::format_named(sluice)), opencl);
}

}  // namespace
}  // namespace sluice::numbers
