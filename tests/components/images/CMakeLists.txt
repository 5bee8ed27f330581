sluice_test(image_refusals_test ONCE calibration_test.cpp refusals_test.cpp LINK sluice_calibration)

if(NOT TARGET sluice::opencv_libraries)
  add_test(NAME images_test COMMAND ${CMAKE_COMMAND} -E echo "Skipped images_test: SLUICE_OPENCV is off")
  set_tests_properties(images_test PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  return()
endif()

add_executable(images_test measures_test.cpp operations_test.cpp pictures.cpp stereo_test.cpp)
target_link_libraries(images_test
  PRIVATE sluice_test_support sluice sluice::opencv_libraries opencv_calib3d opencv_features2d nlohmann_json::nlohmann_json
          GTest::gtest)
add_dependencies(suite_programs images_test)

# Each case builds a kernel. So one case of each function runs on every driver, and the other types and sizes once.
add_test(NAME images_test COMMAND images_test --gtest_filter=-Wider*)
add_test(NAME images_wider_test COMMAND images_test --gtest_filter=Wider*)
set_tests_properties(images_test PROPERTIES LABELS suite)
set_tests_properties(images_wider_test PROPERTIES LABELS long COST 100)
set_tests_properties(images_test images_wider_test PROPERTIES TIMEOUT 900 ENVIRONMENT SLUICE_CACHE_PROGRAMS=0)
