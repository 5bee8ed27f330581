sluice_test(templates_test ONCE SLOW generate_test.cpp new_test.cpp)
add_dependencies(templates_test sluice_cli)
set_tests_properties(templates_test PROPERTIES LABELS long)
