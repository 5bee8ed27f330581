sluice_test(kernels_pure_test ONCE ../libraries/opencl_c/outline_test.cpp image_plan_test.cpp sizes_test.cpp
  LINK sluice_opencl_c sluice_plan sluice_system)

# On every driver.
sluice_test(launch_test BUILDS_MANY arguments_test.cpp images_test.cpp interop_test.cpp launch_test.cpp)

sluice_test(kernel_files_test ONCE LONG BUILDS_MANY cases_test.cpp commands_test.cpp refusals_test.cpp)
add_dependencies(kernel_files_test sluice_cli sluice_layer)

find_package(CLBlast QUIET)
if(CLBlast_FOUND)
  add_library(clblast_example MODULE ${PROJECT_SOURCE_DIR}/examples/clblast/row_sums.cpp)
  target_link_libraries(clblast_example PRIVATE sluice clblast)
  set_target_properties(clblast_example PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
  add_dependencies(kernel_files_test clblast_example)
endif()
