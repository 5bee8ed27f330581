sluice_test(heron_test SLOW EXHAUSTIVE BUILDS_MANY
  check_test.cpp formula_test.cpp report_test.cpp truth.cpp LINK sluice_heron sluice_mpfr_oracle)
# These two loop over millions of triangles.
set_source_files_properties(check_test.cpp truth.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

sluice_test(heron_campaign_test SLOW EXHAUSTIVE BUILDS_MANY campaign_test.cpp identity_test.cpp merge_test.cpp page_test.cpp
  LINK sluice_mpfr_oracle nlohmann_json::nlohmann_json)
target_sources(heron_campaign_test PRIVATE truth.cpp)
