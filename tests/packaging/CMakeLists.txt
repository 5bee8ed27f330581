sluice_test(packaging_test ONCE SLOW configure_test.cpp docs_test.cpp install_test.cpp layout_test.cpp)
add_dependencies(packaging_test sluice_cli sluice_layer)
set_tests_properties(packaging_test PROPERTIES LABELS long)
