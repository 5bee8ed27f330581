sluice_part(sluice_constraints_kernel code.cpp draw_kernel.cpp expression_writer.cpp)
target_link_libraries(sluice_constraints_kernel PUBLIC sluice_constraints_solver)
sluice_embed(sluice_constraints_kernel attempt.cl by_value.cl evenly.cl integers.cl runs.cl samples.cl stream.cl)
