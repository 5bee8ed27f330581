add_library(sluice_mpfr_oracle STATIC mpfr_oracle.cpp mpfr_rounded.cpp)
target_link_libraries(sluice_mpfr_oracle PUBLIC sluice sluice_numbers ${MPFR_LIBRARY})
target_compile_options(sluice_mpfr_oracle PRIVATE -O1)

add_library(sluice_rounded_cases STATIC rounded_cases.cpp)
target_link_libraries(sluice_rounded_cases PUBLIC sluice_test_support sluice_mpfr_oracle GTest::gtest)
target_compile_options(sluice_rounded_cases PRIVATE -O1)
sluice_embed(sluice_rounded_cases rounded_cases.cl)

sluice_test(numbers_test SLOW EXHAUSTIVE BUILDS_MANY
  arithmetic_test.cpp device_operations.cpp encoding_test.cpp opencl_types_test.cpp text_test.cpp LINK sluice_mpfr_oracle)
sluice_embed(numbers_test operations.cl)

sluice_test(rounded_test BUILDS_MANY rounded_test.cpp LINK sluice_rounded_cases)
sluice_test(rounded_exhaustive_test ONCE LONG BUILDS_MANY rounded_exhaustive_test.cpp LINK sluice_rounded_cases)
