sluice_part(sluice_constraints_diagrams circuits.cpp diagrams.cpp products.cpp sums.cpp)
target_link_libraries(sluice_constraints_diagrams PUBLIC sluice_constraints_terms)
# A hard file spends its time here.
target_compile_options(sluice_constraints_diagrams PRIVATE $<$<CONFIG:Release>:-O2>)
