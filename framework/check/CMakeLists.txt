sluice_part(sluice_check configure.cpp connect.cpp create.cpp describe.cpp junctions.cpp lists.cpp paths.cpp platform.cpp
  rates.cpp)
target_link_libraries(sluice_check PUBLIC sluice_component sluice_system PRIVATE sluice_function sluice_log sluice_support)
