sluice_part(sluice_pipeline at_exit.cpp drivers.cpp kernel_manuals.cpp pipeline.cpp warnings.cpp)
target_link_libraries(sluice_pipeline PRIVATE sluice_check sluice_kernel_file sluice_log sluice_run sluice_support)
