sluice_test(cli_test ONCE
  commands_test.cpp endings_test.cpp log_test.cpp resume_test.cpp shards_test.cpp verify_test.cpp)
add_dependencies(cli_test sluice_cli)
