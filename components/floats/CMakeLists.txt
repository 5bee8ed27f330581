add_subdirectory(file)
add_subdirectory(report)

sluice_part(sluice_floats joint_draw.cpp sample.cpp stepwise_draw.cpp stimulus.cpp)
target_link_libraries(sluice_floats PUBLIC sluice_constraint_file sluice_sample_report sluice_support)
sluice_embed(sluice_floats copy_column.cl gather.cl)
