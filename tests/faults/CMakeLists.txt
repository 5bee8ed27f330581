add_library(sluice_faults SHARED fault_layer.cpp)
target_compile_definitions(sluice_faults PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(sluice_faults SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
set_target_properties(sluice_faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

add_executable(leave_main leave_main.cpp)
target_link_libraries(leave_main PRIVATE sluice)

add_executable(faults_test
  cache_test.cpp calls_test.cpp devices_test.cpp lifetime_test.cpp mali_test.cpp sweep_test.cpp systems.cpp)
target_link_libraries(faults_test PRIVATE sluice_test_support sluice sluice_faults GTest::gtest)
add_dependencies(faults_test leave_main sluice_cli sluice_layer)

# These fake the driver's answers, so they run on the default driver only.
function(fault_test name filter)
  add_test(NAME ${name} COMMAND faults_test --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES LABELS faults TIMEOUT 900 ENVIRONMENT "${ARGN}")
endfunction()

fault_test(faults_test -Sweep*)
fault_test(fault_sweep_vision Sweep.*vision*:SweepOfAFirstStart.*)
fault_test(fault_sweep_heron Sweep*heron*)
# A card's upload path and pinned memory, with every use of SVM checked.
fault_test(fault_sweep_strict_card SweepOfACard.*:Lifetime.A*
  OPENCL_LAYERS=$<TARGET_FILE:sluice_layer> SLUICE_LAYER=discrete,strict)
set_property(TEST fault_sweep_vision fault_sweep_heron fault_sweep_strict_card APPEND PROPERTY LABELS long)
