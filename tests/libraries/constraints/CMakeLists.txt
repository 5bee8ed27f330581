sluice_test(constraints_test ONCE ir_test.cpp tree_test.cpp LINK sluice_constraints_lowering)
