add_library(sluice_host_model STATIC host_model.cpp pins.cpp ../components/floats/evaluator.cpp)
target_include_directories(sluice_host_model PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sluice_host_model SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(sluice_host_model PUBLIC sluice fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY})
target_compile_options(sluice_host_model PRIVATE -O1)

sluice_test(release1_test ONCE SLOW EXHAUSTIVE BUILDS_MANY programs_test.cpp samples_test.cpp stored_test.cpp
  LINK sluice_host_model sluice_constraints_kernel nlohmann_json::nlohmann_json)
add_dependencies(release1_test sluice_cli sluice_layer)

# `scripts/test --constants`: the solver again, with each of its constants moved by a variable of the environment.
set(tuning libraries/constraints/ir/tuning.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${tuning})
file(READ ${PROJECT_SOURCE_DIR}/${tuning} fixed)
string(REGEX REPLACE "inline constexpr ([^ ]+) ([a-z_]+) = ([^;]+);" [[inline const \1 \2 = (\3) + shift_of("\2");]]
  shifted "${fixed}")
file(CONFIGURE OUTPUT shifted/${tuning} @ONLY CONTENT "#include \"tests/release1/shift.hpp\"\n@shifted@")
file(GLOB solver CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/libraries/constraints/*/*.cpp)
list(FILTER solver INCLUDE REGEX "/constraints/(syntax|tree|lowering|ir|solver)/")
add_executable(changed_pins EXCLUDE_FROM_ALL changed_pins.cpp ${solver})
target_include_directories(changed_pins BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shifted)
target_link_libraries(changed_pins PRIVATE sluice_host_model sluice_numbers)
target_compile_options(changed_pins PRIVATE -O1)
set_target_properties(changed_pins PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The tests build these against an installed Sluice. Here they are only listed for clang-tidy.
add_library(release1_programs OBJECT EXCLUDE_FROM_ALL
  programs/calls.c programs/components.cpp programs/embedding.cpp programs/layouts.cpp programs/plugin.c)
target_link_libraries(release1_programs PRIVATE sluice)
set_target_properties(release1_programs PROPERTIES UNITY_BUILD OFF)
