# sluice_fuzzer(NAME LIBRARY...)
#
# NAME_fuzz.cpp as a libFuzzer program. Without SLUICE_FUZZ it is only listed for clang-tidy.
function(sluice_fuzzer name)
  if(SLUICE_FUZZ)
    add_executable(${name}_fuzz ${name}_fuzz.cpp)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzz OBJECT EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
  endif()
  target_link_libraries(${name}_fuzz PRIVATE sluice ${ARGN})
endfunction()

sluice_fuzzer(constraints sluice_constraints_meaning)
sluice_fuzzer(literal sluice_numbers)
sluice_fuzzer(npy sluice_table_formats)
sluice_fuzzer(report sluice_accuracy sluice_heron)
sluice_fuzzer(table sluice_table_formats)
sluice_fuzzer(system)
