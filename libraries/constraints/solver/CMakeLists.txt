sluice_part(sluice_constraints_solver analysis.cpp derived_rules.cpp draws.cpp look_ahead.cpp options.cpp
  pieces.cpp program.cpp strides.cpp trends.cpp)
target_link_libraries(sluice_constraints_solver PUBLIC sluice_constraints_lowering)
