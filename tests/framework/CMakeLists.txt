sluice_test(framework_pure_test ONCE files_test.cpp ../libraries/support/digest_test.cpp ../libraries/support/quoting_test.cpp
  ../libraries/support/in_order_test.cpp
  describe_test.cpp flow_test.cpp planner_test.cpp system_file_test.cpp work_test.cpp LINK sluice_check sluice_flow sluice_system)

sluice_test(framework_test BUILDS_MANY api_test.cpp components_test.cpp kernel_alone_test.cpp refusals_test.cpp)

sluice_test(locks_test ONCE locks_test.cpp LINK ${CMAKE_DL_LIBS})
set_target_properties(locks_test PROPERTIES ENABLE_EXPORTS ON)

sluice_test(executor_test
  caller_test.cpp embedding_test.cpp executor_test.cpp random_graphs_test.cpp rates_test.cpp LINK rapidcheck)
set_tests_properties(executor_test PROPERTIES LABELS "suite;threads")

add_test(NAME random_graphs_on_two_devices COMMAND executor_test --gtest_filter=RandomGraphs.*)
set_tests_properties(random_graphs_on_two_devices PROPERTIES
  ENVIRONMENT "POCL_DEVICES=pthread pthread;RC_PARAMS=seed=2 max_success=40" TIMEOUT 900)

sluice_test(tools_test ONCE BUILDS_MANY inner_systems_test.cpp monitor_test.cpp tune_test.cpp verify_test.cpp)
