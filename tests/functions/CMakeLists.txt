sluice_test(fusion_plan_test ONCE fusion_plan_test.cpp LINK sluice_plan)

# On every driver.
sluice_test(functions_test LONG BUILDS_MANY functions_test.cpp random_functions_test.cpp)

sluice_test(function_files_test ONCE BUILDS_MANY function_files_test.cpp)
add_dependencies(function_files_test sluice_cli)
