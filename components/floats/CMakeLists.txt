sluice_part(sluice_floats stimulus.cpp report/page.cpp report/sample_report.cpp report/tally.cpp)
target_link_libraries(sluice_floats PUBLIC sluice_constraints_kernel sluice_support)
sluice_embed(sluice_floats copy_column.cl report/page.css)
