sluice_part(sluice_constraints_ir compute.cpp graph.cpp keys.cpp number.cpp print.cpp simplify.cpp)
target_link_libraries(sluice_constraints_ir PUBLIC sluice_constraints_syntax)
