sluice_part(sluice_constraints_elaboration
  afterwards.cpp arrays.cpp class_choice.cpp construction.cpp dists.cpp elaborate.cpp expressions.cpp floats.cpp
  functions.cpp integers.cpp names.cpp objects.cpp selections.cpp sizes.cpp statements.cpp system_calls.cpp
  touched.cpp types.cpp variables.cpp)
target_link_libraries(sluice_constraints_elaboration PUBLIC sluice_constraints_reader sluice_constraints_terms sluice_constraints_tree)
