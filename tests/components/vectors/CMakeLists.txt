sluice_test(vectors_test ONCE check_test.cpp vectors_test.cpp)
add_dependencies(vectors_test sluice_cli)

sluice_test(hard_classes_test ONCE LONG hard_classes_test.cpp faulty_unit.cpp LINK sluice_mpfr_oracle)
