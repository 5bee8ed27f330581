add_library(sluice_mpfr_oracle STATIC mpfr_oracle.cpp)
target_link_libraries(sluice_mpfr_oracle PUBLIC sluice sluice_numbers ${MPFR_LIBRARY})
target_compile_options(sluice_mpfr_oracle PRIVATE -O1)

sluice_test(numbers_test SLOW BUILDS_MANY
  arithmetic_test.cpp device_operations.cpp encoding_test.cpp opencl_types_test.cpp text_test.cpp LINK sluice_mpfr_oracle)
sluice_embed(numbers_test operations.cl)
