sluice_part(sluice_opencl_c data_flow.cpp declarations.cpp macros.cpp outline.cpp pointer_use.cpp reach.cpp returns.cpp
  statements.cpp subscripts.cpp tokens.cpp)
