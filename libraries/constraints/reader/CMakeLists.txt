sluice_part(sluice_constraints_reader
  constraint_parser.cpp cursor.cpp diagnostics.cpp expression_parser.cpp function_parser.cpp literals.cpp
  preprocessor.cpp scope_parser.cpp tokens.cpp type_parser.cpp)
target_link_libraries(sluice_constraints_reader PUBLIC sluice_constraints_syntax)
