# What could differ between drivers.
sluice_test(joint_stream_test stream_test.cpp ../floats/samples.cpp LINK sluice_support)
target_include_directories(joint_stream_test SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})

# It runs under the sanitizers, and has no use for other drivers.
sluice_test(classes_test ONCE SLOW
  cases_test.cpp command_test.cpp errors_test.cpp language_test.cpp law_test.cpp random_test.cpp solutions.cpp
  state_test.cpp ../floats/samples.cpp
  LINK sluice_constraints_meaning nlohmann_json::nlohmann_json)
set_tests_properties(classes_test PROPERTIES LABELS host_suite)
set_target_properties(classes_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(classes_test sluice_cli)
add_dependencies(suite_programs classes_test)
