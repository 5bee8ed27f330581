if(NOT TARGET sluice_mpfr_oracle)
  return()
endif()

add_library(sluice_host_model STATIC host_model.cpp pins.cpp ../components/floats/evaluator.cpp)
target_include_directories(sluice_host_model PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sluice_host_model SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(sluice_host_model PUBLIC sluice fmt::fmt gmpxx gmp)
target_compile_options(sluice_host_model PRIVATE -O1)

sluice_test(release1_test ONCE programs_test.cpp samples_test.cpp stored_test.cpp
  LINK sluice_host_model sluice_constraints nlohmann_json::nlohmann_json)
add_dependencies(release1_test sluice_cli sluice_layer)

# The tests build these against an installed Sluice. Here they are only listed for clang-tidy.
add_library(release1_programs OBJECT EXCLUDE_FROM_ALL
  programs/calls.c programs/components.cpp programs/embedding.cpp programs/layouts.cpp programs/plugin.c)
target_link_libraries(release1_programs PRIVATE sluice)
set_target_properties(release1_programs PROPERTIES UNITY_BUILD OFF)
