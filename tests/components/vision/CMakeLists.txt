sluice_test(vision_test BUILDS_MANY files_test.cpp kernels_test.cpp sources_test.cpp LINK sluice_vision)

if(TARGET sluice_opencv)
  sluice_test(vision_opencv_test camera_test.cpp sinks_test.cpp systems_test.cpp threads_test.cpp
    LINK sluice::opencv_libraries)
  add_library(fake_camera MODULE fake_camera.c)
  set_target_properties(fake_camera PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
  add_dependencies(vision_opencv_test sluice_opencv fake_camera)
  sluice_test(video_test ONCE video_test.cpp LINK sluice::opencv_libraries)
  add_dependencies(video_test sluice_cli sluice_opencv)
  # It runs under the sanitizers, and has no use for other drivers.
  set_tests_properties(video_test PROPERTIES LABELS host_suite)
  add_dependencies(suite_programs video_test)
else()
  add_test(NAME vision_opencv_test COMMAND ${CMAKE_COMMAND} -E echo "Skipped vision_opencv_test: SLUICE_OPENCV is off")
  set_tests_properties(vision_opencv_test PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endif()
