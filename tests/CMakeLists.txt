# Tests spend their time in the library and the driver, and compile three times faster unoptimised.
add_compile_options(-O0)
if(SLUICE_SANITIZE)
  # Checks on GoogleTest's macros would only slow the build. The library keeps its own.
  add_compile_options(-fno-sanitize=undefined)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# Programs and libraries then have the same options, and can share the precompiled headers.
add_compile_options(-fPIC)
sluice_precompiled(sluice_test_headers ${common_headers} <random> <gtest/gtest.h>)
target_link_libraries(sluice_test_headers PRIVATE GTest::gtest)

# What the tests labelled `suite` need, so that the sanitizers build no more.
add_custom_target(suite_programs)
add_dependencies(suite_programs sluice_cli)

# sluice_test(NAME [ONCE] [SLOW] [LONG] [EXHAUSTIVE] [BUILDS_MANY] SOURCE... [LINK LIBRARY...])
#
# One GoogleTest program, which CTest runs as one test so that its cases share their kernels.
# Without ONCE it gets the label `suite`, and is run again on each driver and under the sanitizers.
# SLOW ones start first, so that the cores end together. LONG ones are left to `scripts/test --long`.
# EXHAUSTIVE says that it has cases with `Exhaustive` in their names, which are left to that too.
# BUILDS_MANY says that most of its kernels are used once, and so are not worth the cost of Sluice's cache.
function(sluice_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "ONCE;SLOW;LONG;EXHAUSTIVE;BUILDS_MANY" "" LINK)
  add_executable(${name} ${test_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE sluice_test_support sluice ${test_LINK} GTest::gtest)
  target_precompile_headers(${name} REUSE_FROM sluice_test_headers)
  # The parts that come after it on the line may be all that needs the library.
  target_link_options(${name} PRIVATE LINKER:--no-as-needed)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  if(test_SLOW)
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
  if(test_BUILDS_MANY)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT SLUICE_CACHE_PROGRAMS=0)
  endif()
  if(NOT test_ONCE)
    set_tests_properties(${name} PROPERTIES LABELS suite)
    add_dependencies(suite_programs ${name})
  endif()
  if(test_LONG)
    set_property(TEST ${name} APPEND PROPERTY LABELS long)
  endif()
  if(test_EXHAUSTIVE)
    add_test(NAME ${name}_exhaustive COMMAND ${name} --gtest_filter=*Exhaustive*)
    set_tests_properties(${name}_exhaustive PROPERTIES LABELS long TIMEOUT 900 ENVIRONMENT SLUICE_CACHE_PROGRAMS=0)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT SLUICE_TEST_BRIEF=1)
  endif()
endfunction()

add_subdirectory(support)
add_subdirectory(adapters)
add_subdirectory(framework)
add_subdirectory(kernels)
add_subdirectory(functions)
add_subdirectory(cli)
add_subdirectory(faults)
add_subdirectory(drivers)
add_subdirectory(layer)
add_subdirectory(components/images)
add_subdirectory(components/vision)
add_subdirectory(components/tables)
add_subdirectory(libraries/numbers)
add_subdirectory(libraries/constraints)
add_subdirectory(components/floats)
add_subdirectory(components/classes)
add_subdirectory(components/heron)
add_subdirectory(components/accuracy)
add_subdirectory(components/vectors)
add_subdirectory(fuzz)
add_subdirectory(templates)
add_subdirectory(packaging)
add_subdirectory(bindings)
add_subdirectory(release1)
