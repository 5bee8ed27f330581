sluice_part(sluice_constraints_tree
  bind.cpp bind_expressions.cpp constants.cpp mistakes.cpp operators.cpp print.cpp types.cpp)
target_link_libraries(sluice_constraints_tree PUBLIC sluice_constraints_syntax)
