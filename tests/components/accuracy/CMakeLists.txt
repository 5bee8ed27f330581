sluice_test(accuracy_test EXHAUSTIVE BUILDS_MANY check_test.cpp sweep_test.cpp truth.cpp LINK sluice_accuracy sluice_mpfr_oracle)
sluice_test(accuracy_campaign_test ONCE campaign_test.cpp truth.cpp LINK sluice_mpfr_oracle nlohmann_json::nlohmann_json)
add_dependencies(accuracy_campaign_test sluice_cli)
