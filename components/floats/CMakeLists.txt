add_subdirectory(report)

sluice_part(sluice_floats sample.cpp stimulus.cpp)
target_link_libraries(sluice_floats PUBLIC sluice_constraints_kernel sluice_sample_report sluice_support)
sluice_embed(sluice_floats copy_column.cl)
