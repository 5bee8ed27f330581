sluice_test(floats_test SLOW BUILDS_MANY
  errors_test.cpp examples_test.cpp language_test.cpp law_test.cpp property_test.cpp sample_command_test.cpp
  sample_test.cpp stimulus_test.cpp stream_test.cpp evaluator.cpp explorer.cpp random_file.cpp samples.cpp
  LINK sluice_constraints_kernel sluice_mpfr_oracle rapidcheck)
sluice_embed(floats_test enumerate.cl)
target_include_directories(floats_test SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
add_dependencies(floats_test sluice_cli)
# The files share most of their headers, and compile in a third of the time as one.
set_target_properties(floats_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
